// Windows PowerShell 5 pipes text to a program as ASCII, with a question mark for each other character.
import { MemoryError } from "../core/errors.js";
import { say } from "../messages/format.js";

/** Code spans, the keys and short values of JSON, and patterns such as `????-??-??.md`. */
const NOT_PROSE = /`[^`\n]+`|"\w+"\s*[:,]|(?<!\?)\?+(?=[-_/]|\.\w)|(?<=\S[-_/.])\?+/g;
/** Marks that stand for words, since they neither end a question ("why???") nor are an operator (`a ?? b`). */
const STANDS_FOR_WORDS = /(?<![\w)?])\?{3}|\?{3}\w|\?{7}|(?:^\W{0,8}|")\?|\s\?\?\W{0,8}$/;

/** Four marks that end no question are a lost word, unless the line is about such marks. */
const LOST_WORD = /(?<![\w)?!])\?{4}/;
const ABOUT_MARKS = /question marks?|latin-?1|utf-?8|charset|encoding|code ?page|garbl|mojibake|wildcard|\bglob/i;
/** A fence with a program or its output, and not with operations or a rewrite. */
const CODE_FENCE = /^ *(`{3,}|~{3,})(?!`|~|memory|json|md|markdown)\w[\s\S]*?(?:^ *\1|(?![\s\S]))/gm;

const hasLostWord = (line: string): boolean => LOST_WORD.test(line.replace(NOT_PROSE, "x")) && !ABOUT_MARKS.test(line);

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
  const isMostlyLost = lines.some((line) => line.includes("??") && looksLost(line, lines.length === 1));
  if (isMostlyLost || piped.replace(CODE_FENCE, "").split("\n").some(hasLostWord))
    throw new MemoryError("encoding", say.lostText());
}
