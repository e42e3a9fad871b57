// Windows PowerShell 5 pipes text to a program as ASCII, with a question mark for each other character.
import { MemoryError } from "../core/errors.js";
import { say } from "../messages/format.js";

/** Code spans, the keys and short values of JSON, and patterns such as `????-??-??.md`. */
const NOT_PROSE = /`[^`\n]+`|"\w+"\s*[:,]|(?<!\?)\?+(?=[-_/]|\.\w)|(?<=\S[-_/.])\?+/g;
/** Marks that stand for words, since they neither end a question ("why???") nor are an operator (`a ?? b`). */
const STANDS_FOR_WORDS = /(?<![\w)?])\?{3}|\?{3}\w|\?{7}|(?:^\W{0,8}|")\?|\s\?\?\W{0,8}$/;

function looksLost(line: string, isOnlyLine: boolean): boolean {
  const prose = line.replace(NOT_PROSE, "");
  const marks = prose.split("?").length - 1;
  const words = prose.split(/\s+/).filter((word) => /[a-z]/i.test(word)).length;
  // Among other lines, two marks at the start are more likely the output of `git status`.
  const startsText = prose.includes('"?') || (isOnlyLine && prose.startsWith("?"));
  // A sentence about question marks is mostly words.
  return marks >= (startsText ? 2 : 4) && marks >= 1.5 * words && STANDS_FOR_WORDS.test(prose);
}

/** @throws {MemoryError} `encoding` if piped text has question marks in the place of its words. */
export function refuseLostText(piped: string): void {
  // Any other character that has arrived shows that the pipe kept them all.
  if (!piped.includes("??") || /[^\0-\x7f\ufeff]/.test(piped)) return;
  const lines = piped.trim().split("\n");
  if (lines.some((line) => line.includes("??") && looksLost(line, lines.length === 1)))
    throw new MemoryError("encoding", say.lostText());
}
