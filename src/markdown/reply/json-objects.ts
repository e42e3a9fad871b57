import { attempt } from "../../errors.js";
import { MAX_NESTING } from "../../memory/limits.js";
import { CJK_LETTERS } from "../../memory/text.js";
import { tooDeep } from "../nesting.js";
import type { Region } from "./regions.js";

// General JSON repairers drop backslashes and finish cut-off text. A memory must get the model's words or nothing, so
// this mends only the syntax around strings.

export interface JsonObject {
  source: string;
  line: number;
  /** Its closing brace is there. */
  isWhole: boolean;
  /** Nothing unless it is whole and can be read. */
  value?: unknown;
  /** Where it starts and ends in the region's text. */
  start: number;
  end: number;
}

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", "“": "”“", "”": "”", "‘": "’" };
const PUNCTUATION: Record<string, string> = { "，": ",", "：": ":", "\\": "" };
/** What may follow a string. Any other quote is one that the model forgot to escape. */
const AFTER = {
  key: /\s*[:：]/y,
  item: /\s*(?:[,，]|\\?\]|$)/y,
  value: /\s*(?:[,，]\s*(?:\/\/.*\s*)?(?:\}|$|["“”'‘][^"“”'‘’\n]{0,80}["“”'’]\s*[:：]|\w+\s*:)|\}|\/\/|$)/y,
};
/** A fence, a new paragraph or a new object: whatever was open there was left unfinished. */
const INTERRUPTION = /\n(?:\s{0,200}(?:```|~~~)[^`\n]*(?:\n|$)|\n\S|\{["“])/y;
const WRAP = new RegExp(`([${CJK_LETTERS}，。；：、])?\\n[ \\t]*([${CJK_LETTERS}，。；：、])?`, "g");

function isAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Everything in a region that starts like a JSON object. One pass, whatever the text. */
export function findObjects({ lines, offset }: Region): JsonObject[] {
  const text = lines.join("\n");
  const opening = /\{\s{0,200}(?:["“”'‘]|(?:op|action|section|id|text)\s*:|$)/g;
  const objects: JsonObject[] = [];
  let [line, counted] = [offset + 1, 0];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    for (; counted < match.index; counted++) if (text[counted] === "\n") line++;
    const { end, json } = readObject(text, match.index, line);
    const value = json === undefined ? undefined : attempt((): unknown => JSON.parse(json));
    objects.push({
      source: text.slice(match.index, end),
      line,
      isWhole: json !== undefined,
      value,
      start: match.index,
      end,
    });
    opening.lastIndex = end;
  }
  return objects;
}

/** The object at `start` as strict JSON, unless it never closes. */
function readObject(text: string, start: number, line: number): { end: number; json?: string } {
  const open: string[] = [];
  let [json, between, isKey] = ["", "", false];
  for (let at = start; at < text.length; at++) {
    const character = PUNCTUATION[text[at] as string] ?? (text[at] as string);
    const inArray = open.at(-1) === "[";
    if (character === "\n" && !(inArray && text[at + 1] === "{") && isAt(INTERRUPTION, text, at)) return { end: at };
    if (character in CLOSERS) {
      const end = stringEnd(text, at, AFTER[inArray ? "item" : isKey ? "key" : "value"]);
      if (text[end] === undefined || text[end] === "\n") return { end };
      [json, between] = [json + strictSyntax(between) + strictString(text.slice(at + 1, end)), ""];
      at = end;
      continue;
    }
    between += character;
    if (character === "/" && text[at + 1] === "/") {
      between = between.slice(0, -1);
      while (at + 1 < text.length && text[at + 1] !== "\n") at++;
    } else if (character === "{" || character === "[") {
      if (open.push(character) > MAX_NESTING) throw tooDeep(line);
    } else if ((character === "}" || character === "]") && open.pop() && open.length === 0)
      return { end: at + 1, json: json + strictSyntax(between) };
    if ("{,:".includes(character) && character) isKey = character !== ":";
  }
  return { end: text.length };
}

/** Where the string that opens at `start` closes, or is interrupted. */
function stringEnd(text: string, start: number, after: RegExp): number {
  const closers = CLOSERS[text[start] as string] as string;
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at] as string;
    if (character === "\\") at++;
    else if (
      character === "\n" ? isAt(INTERRUPTION, text, at) : closers.includes(character) && isAt(after, text, at + 1)
    )
      return at;
  }
  return text.length;
}

const strictSyntax = (between: string): string =>
  between.length < 2 ? between : between.replace(/,\s*(?=[}\]])/g, "").replace(/\b([a-z]+)\s*:/gi, '"$1":');

function strictString(inside: string): string {
  if (!/["\\\n\t]/.test(inside)) return `"${inside}"`;
  // A terminal wraps Chinese anywhere, and other text at a space.
  const unwrapped = inside.replace(WRAP, (_, before = "", after = "") => before + (before && after ? "" : " ") + after);
  // One backslash that is no escape, as in C:\app\new or \d+, shows that none was meant as one.
  const isRaw = /\\[^"'\\/bfnrtu]|\\u(?![0-9a-fA-F]{4})/.test(unwrapped.replaceAll("\\\\", ""));
  const mended = unwrapped.replace(/\\.|["\t]/g, (piece) => {
    if (piece.length === 1) return JSON.stringify(piece).slice(1, -1);
    return piece === "\\'" ? "'" : isRaw && !/["\\]/.test(piece.charAt(1)) ? `\\${piece}` : piece;
  });
  return `"${mended}"`;
}
