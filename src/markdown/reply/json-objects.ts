import { jsonrepair } from "jsonrepair";
import { MAX_NESTING } from "../../memory/limits.js";
import { CJK_LETTERS } from "../../memory/text.js";
import { tooDeep } from "../nesting.js";
import type { Region } from "./regions.js";

export interface JsonObject {
  source: string;
  line: number;
  /** Its closing brace is there. */
  isWhole: boolean;
  /** Where it starts and ends in the region's text. */
  start: number;
  end: number;
}

/** Longer than any operation; the repairing parser takes quadratic time. */
const LONGEST_REPAIR = 20_000;
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", "“": "”“", "”": "”", "‘": "’" };
const WRAP = new RegExp(`([${CJK_LETTERS}，。；：、])?\\n[ \\t]*([${CJK_LETTERS}，。；：、])?`, "g");

/** Everything in a region that starts like a JSON object. One pass, whatever the text. */
export function findObjects({ lines, offset }: Region): JsonObject[] {
  const text = lines.join("\n");
  const opening = /\{\s{0,200}(?:["“”'‘]|(?:op|action|section|id|text)\s*:|$)/g;
  const objects: JsonObject[] = [];
  let [line, counted] = [offset + 1, 0];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    for (; counted < match.index; counted++) if (text[counted] === "\n") line++;
    const { end, isWhole } = objectEnd(text, match.index, line);
    objects.push({ source: text.slice(match.index, end), line, isWhole, start: match.index, end });
    opening.lastIndex = end;
  }
  return objects;
}

function objectEnd(text: string, start: number, line: number): { end: number; isWhole: boolean } {
  const interruption = /\n(?:\s{0,200}(?:```|~~~)[^`\n]*(?:\n|$)|\n\S|\{["“])/y;
  let depth = 0;
  let closers: string | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text[at] as string;
    interruption.lastIndex = at;
    const continuesArray = depth > 1 && !closers && text[at + 1] === "{";
    if (character === "\n" && !continuesArray && interruption.test(text)) return { end: at, isWhole: false };
    if (closers) {
      if (character === "\\") at++;
      // A quote that the model forgot to escape is followed by more words.
      else if (closers.includes(character) && /^\s*(?:[,:}\]，：]|$)/.test(text.slice(at + 1, at + 40)))
        closers = undefined;
    } else if (character === "{" || character === "[") {
      if (++depth > MAX_NESTING) throw tooDeep(line);
    } else if (character === "}" || character === "]") {
      if (--depth === 0) return { end: at + 1, isWhole: true };
    } else closers = CLOSERS[character];
  }
  return { end: text.length, isWhole: false };
}

/** The value of a whole object, forgiving wrapped lines, curly quotes and trailing commas. Nothing if it has none. */
export function parseObject(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return source.length > LONGEST_REPAIR ? undefined : parseRepaired(source);
  }
}

function parseRepaired(source: string): unknown {
  // A terminal wraps Chinese anywhere, and other text at a space.
  const unwrapped = source
    .replace(/\n[ \t]*\/\/.*/g, "")
    .replace(WRAP, (_, before = "", after = "") => before + (before && after ? "" : " ") + after);
  const punctuated = unwrapped.replace(
    /(["”])\s*([：，])\s*(?=["“[]\w*["”]?)/g,
    (whole, quote: string, mark: string, at: number) => {
      const isSyntax =
        /["“](?:op|action|section|id|text|content|tags)$/.test(unwrapped.slice(Math.max(0, at - 9), at)) ||
        /^["“][a-z]+["”]\s*[:：]/.test(unwrapped.slice(at + whole.length, at + whole.length + 14));
      return isSyntax ? quote + (mark === "：" ? ":" : ",") : whole;
    },
  );
  try {
    return JSON.parse(jsonrepair(punctuated));
  } catch {
    return undefined;
  }
}
