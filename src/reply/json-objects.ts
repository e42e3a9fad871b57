import { attempt } from "../core/errors.js";
import { MAX_NESTING } from "../core/limits.js";
import { removeInvisible } from "../core/loose-key.js";
import { CJK_LETTERS } from "../core/text.js";
import { escapeBackslashes } from "./backslashes.js";
import type { Stretch } from "./split-reply.js";

// General JSON repairers drop backslashes and finish cut-off text. A memory must get the model's words or nothing, so
// this mends only the syntax around strings.

export interface FoundObject {
  source: string;
  line: number;
  /** Nothing unless it can be read. */
  value?: unknown;
  /** Why it cannot be read, unless its syntax is just wrong. */
  failure?: "cut-off" | "too-deep";
  /** What was read otherwise than strict JSON has it. */
  mended?: "backslashes" | "syntax";
  /** Where it starts and ends in the stretch's text. */
  start: number;
  end: number;
}

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", "“": "”“", "”": "”", "‘": "’" };
const PUNCTUATION: Record<string, string> = { "，": ",", "：": ":", "\\": "", "\u3000": " " };
/** What may follow a string. Any other quote is one that the model forgot to escape. */
const AFTER = {
  key: /\s*[:：]/y,
  item: /\s*(?:[,，]|\\?\]|$)/y,
  value: /\s*(?:[,，]\s*(?:\/\/.*\s*)?(?:\}|$|["“”'‘][^"“”'‘’\n]{0,80}["“”'’]\s*[:：]|\w+\s*:)|\}|\/\/|$)/y,
};
/** A fence, a new paragraph or a new object: whatever was open there was left unfinished. */
const INTERRUPTION = /\n(?:\s{0,200}(?:```|~~~)[^`\n]*(?:\n|$)|\n\S|\{["“])/y;
/** The backslash that ends a folder's path, as in "D:\out\", escapes no quote. */
const PATH_END = /\\(?="(?:\},?(?:\n|$)|, ?"\w+":))(?<=[A-Za-z]:\\(?:[^\\"\n][^"\n]{0,260}[^\\]\\)?)/y;
const WRAP = new RegExp(`([${CJK_LETTERS}，。；：、])?\\n[ \\t]*([${CJK_LETTERS}，。；：、])?`, "g");

function isAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

type Reading = Pick<FoundObject, "end" | "value" | "failure" | "mended">;

/** Everything in a stretch that starts like a JSON object. Linear, whatever the text. */
export function findObjects({ lines, offset }: Stretch): FoundObject[] {
  const text = lines.join("\n");
  const opening = /\{\s{0,200}(?:["“”'‘]|(?:op|action|section|id|text)\s*:|$)/g;
  const objects: FoundObject[] = [];
  let [line, counted] = [offset + 1, 0];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    for (; counted < start; counted++) if (text[counted] === "\n") line++;
    const reading = readStrictly(text, start) ?? readLeniently(text, start);
    objects.push({ ...reading, source: text.slice(start, reading.end), line, start });
    opening.lastIndex = reading.end;
  }
  return objects;
}

export const parseOrNothing = (json: string): unknown => attempt((): unknown => JSON.parse(json));

/** The object at `start`, if it is valid JSON once its paths are escaped. */
function readStrictly(text: string, start: number): Reading | undefined {
  let [json, depth] = ["", 0];
  for (let at = start; at < text.length && depth <= MAX_NESTING; at++) {
    const character = text[at] as string;
    if (character === '"') {
      const first = at + 1;
      for (at = first; at < text.length && text[at] !== '"' && text[at] !== "\n"; at++) if (text[at] === "\\") at++;
      if (text[at] !== '"') return undefined;
      json += `"${escapeBackslashes(text.slice(first, at))}"`;
      continue;
    }
    if (!/[\w \t\n{}[\]:,.+-]/.test(character)) return undefined;
    json += character;
    if (character === "{" || character === "[") depth++;
    if (character === "}" || character === "]") depth--;
    if (depth > 0) continue;
    const [value, end] = [parseOrNothing(json), at + 1];
    return value ? { end, value, mended: json.length > end - start ? "backslashes" : undefined } : undefined;
  }
  return undefined;
}

function readLeniently(text: string, start: number): Reading {
  const open: string[] = [];
  let failure: Reading["failure"];
  let [json, between, isKey] = ["", "", false];
  for (let at = start; at < text.length; at++) {
    const character = PUNCTUATION[text[at] as string] ?? (text[at] as string);
    const inArray = open.at(-1) === "[";
    if (character === "\n" && !(inArray && text[at + 1] === "{") && isAt(INTERRUPTION, text, at))
      return { end: at, failure: "cut-off" };
    if (character in CLOSERS) {
      const end = stringEnd(text, at, AFTER[inArray ? "item" : isKey ? "key" : "value"]);
      if (text[end] === undefined || text[end] === "\n") return { end, failure: "cut-off" };
      [json, between] = [json + strictSyntax(between) + strictString(text.slice(at + 1, end)), ""];
      at = end;
      continue;
    }
    between += character;
    if (character === "/" && text[at + 1] === "/") {
      between = between.slice(0, -1);
      while (at + 1 < text.length && text[at + 1] !== "\n") at++;
    } else if (character === "{" || character === "[") {
      open.push(character);
      if (open.length > MAX_NESTING) failure = "too-deep";
    } else if ((character === "}" || character === "]") && open.pop() && open.length === 0) {
      if (failure) return { end: at + 1, failure };
      return { end: at + 1, value: parseOrNothing(json + strictSyntax(between)), mended: "syntax" };
    }
    if ("{,:".includes(character) && character) isKey = character !== ":";
  }
  return { end: text.length, failure: failure ?? "cut-off" };
}

/** Where the string that opens at `start` closes, or is interrupted. */
function stringEnd(text: string, start: number, after: RegExp): number {
  const closers = CLOSERS[text[start] as string] as string;
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at] as string;
    if (character === "\\") {
      if (!isAt(PATH_END, text, at)) at++;
    } else if (
      character === "\n" ? isAt(INTERRUPTION, text, at) : closers.includes(character) && isAt(after, text, at + 1)
    )
      return at;
  }
  return text.length;
}

const strictSyntax = (between: string): string =>
  removeInvisible(between)
    .replace(/,\s*(?=[}\]])/g, "")
    .replace(/\b([a-z]+)\s*:/gi, '"$1":');

function strictString(inside: string): string {
  if (!/["\\\n\t]/.test(inside)) return `"${inside}"`;
  // A terminal wraps Chinese anywhere, and other text at a space.
  const unwrapped = inside.replace(WRAP, (_, before = "", after = "") => before + (before && after ? "" : " ") + after);
  const mended = escapeBackslashes(unwrapped).replace(/\\.|["\t]/gs, (piece) => {
    if (piece.length === 1) return JSON.stringify(piece).slice(1, -1);
    return piece === "\\'" ? "'" : piece;
  });
  return `"${mended}"`;
}
