// Tells a correction of code from what a chat window or terminal does to a text, for two texts with one loose key.

import { decodeEntities, looseKey, removeInvisible } from "../core/loose-key.js";
import { printable } from "../core/text.js";
import { fenceOf } from "../format/lines.js";
import type { Echo } from "./echo.js";

/** What has happened to a whole paste, which explains more differences than one entry alone would. */
export interface Paste {
  /** It was copied as rendered text, so stars and backslashes outside code may have been read as markup. */
  isRendered: boolean;
  /** It has backslashes in front of its punctuation. */
  isEscaped: boolean;
  /** Its entries came back to the letter, so a changed capital or symbol is meant. */
  isFaithful: boolean;
}

/** Unlike `codeSpans`, on which ids rest, this pairs runs of one length and skips an escaped backtick. */
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`)([\s\S]{1,2000}?)(?<!`)\1(?!`)/g;
const EMPHASIS = [
  /(?<![*/\\])(\*{2,3})(?=[^\s*/])([\s\S]{1,500}?)(?<=\S)\1(?![*/])/g,
  /(?<![\w*/\\.])(?!__[a-z_]+__)(\*|_{1,3})(?=[^\s*_/])([\s\S]{1,500}?)(?<=[^\s/])\1(?![\w*/]|\.\w)/g,
];
/** Escapes that Markdown editors add. `\.` and `\\` are more often a pattern or a path. */
const USUAL_ESCAPE = /\\(?=[_*[\]#<>|~+!=`&-])|(?<=\d)\\(?=[.)])/g;
const ANY_ESCAPE = /\\([!-/:-@[-`{-~])/g;
const BARE_WORD = /[\w./\\*|$=@:~^+%[\]-]+/g;
const LOOKS_LIKE_CODE = /[_\\*|$=@/]|^-+[a-zA-Z]|^--$|\w--\w|\w[A-Z]|\w\.\w|\[\d+\]/;

export function describePaste(stored: readonly Echo[], given: readonly Echo[]): Paste {
  const hasMarkup = ({ text }: Echo): boolean => /`|\*\*[^\s/]/.test(text);
  const hasEscapes = ({ text }: Echo): boolean => text.includes("\\") && /\\\*\\\*|\\`|\w\\_/.test(withoutCode(text));
  const texts = new Map(stored.map(({ text }) => [looseKey(text), text]));
  const pairs = given.map(({ text }) => [texts.get(looseKey(text)) ?? "", text] as const).filter(([old]) => old);
  const drifted = pairs.filter((pair) => !isRewrapped(...pair) && !isCorrection(...pair));
  return {
    isFaithful: drifted.length === 0 || pairs.filter((pair) => isRewrapped(...pair)).length > drifted.length,
    isRendered: stored.some(hasMarkup) && !given.some(hasMarkup),
    isEscaped: given.some(hasEscapes) && !stored.some(hasEscapes),
  };
}

/** Words in mid-sentence, and symbols that stand alone. */
const WORD_OR_SYMBOL = /(?<=[\p{L}\d,，'"][ ("']{0,2})(?<![a-z])[a-z]+|(?<![!-~])[!-/:-@[-`{-~](?![!-~])/giu;
/** The texts start alike, and differ in a capital in mid-sentence or in a lone symbol. */
function isCorrection(stored: string, given: string): boolean {
  const [old = [], now = []] = [stored, given].map((text) => plain(text).match(WORD_OR_SYMBOL) ?? []);
  return stored[0] === given[0] && old.length === now.length && old.some((part, at) => part !== now[at]);
}

/** The code and identifiers of each text stand in the other, to the letter. */
export function isSameSpelling(stored: string, given: string, { isRendered, isEscaped, isFaithful }: Paste): boolean {
  if (stored === given) return true;
  if (isFaithful && isCorrection(stored, given)) return false;
  const old = plain(stored);
  const pasted = plain(given).replace(/(?<=[^?]\.|[。!！？]) ?(?:\[\^?\d\d?\]){1,9}$/gm, "");
  const forms = isEscaped ? [pasted, pasted.replace(ANY_ESCAPE, "$1")] : [pasted];
  return forms.some(
    (now) => holdsCodeOf(now, old, isRendered) && holdsCodeOf(old, now, isRendered) && isNestedAlike(old, now),
  );
}

/** The texts differ only in where their lines break. */
export function isRewrapped(stored: string, given: string): boolean {
  if (stored === given) return true;
  const [old, now] = [squeeze(stored), squeeze(given)];
  return old.letters === now.letters && haveSameGaps(old, now, 0, true) && isNestedAlike(stored, given);
}

const plain = (text: string): string =>
  decodeEntities(removeInvisible(printable(text)))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/…/g, "...")
    // A context block escapes its own markers, and a table the bars in its cells.
    .replace(/\\(?=\[\/?memory\])/gi, "")
    .replace(/^[ \t]*\|.*/gm, (row) => row.replaceAll("\\|", "|"));

/** The lines of a text's code blocks, and the rest of it. */
function splitCode(text: string): { code: string[]; prose: string } {
  const [code, prose]: [string[], string[]] = [[], []];
  let open: string | undefined;
  for (const line of text.split("\n")) {
    const mark = fenceOf(line)?.mark;
    if (!open) {
      open = mark;
      prose.push(mark ? "\n" : line);
    } else if (mark?.startsWith(open)) open = undefined;
    else if (line.trim()) code.push(line);
  }
  return { code, prose: prose.join("\n") };
}

const withoutCode = (text: string): string => splitCode(text).prose.replace(CODE_SPAN, "…");
const inlineCode = (text: string): string[] =>
  Array.from(splitCode(text).prose.matchAll(CODE_SPAN), ([, , code = ""]) => code);

const withoutMarkup = (text: string): string =>
  EMPHASIS.reduce((result, pattern) => result.replace(pattern, "$2"), text.replace(USUAL_ESCAPE, ""));

/** Typography makes a long dash of one hyphen or of two. */
const withDashes = (text: string): string[] => [
  ...new Set([text, text.replace(/[–—]/g, "--"), text.replace(/[–—]/g, "-")]),
];

const asRendered = (text: string): string => text.replace(/\*|__|\\/g, "");

/** The words outside backticks that look like code: flags, paths, identifiers and operators. */
function bareCode(text: string): string[] {
  const isTable = /^[ \t]*\||^[ :-]+\|[ :|-]+$/m.test(text);
  const prose = withoutCode(text)
    .replace(/<!--(?:(?!<!--|-->).)*-->/g, " ")
    .replace(/^[ \t]*(?:[-*+][ \t]|[ :|*_-]+$)/gm, "");
  const words = withoutMarkup(prose).match(BARE_WORD) ?? [];
  return words
    .flatMap((word) => (isTable ? word.split("|") : [word]))
    .map((word) => word.replace(/^:|[.:]{1,3}$/g, ""))
    .filter((word) => LOOKS_LIKE_CODE.test(word));
}

function holdsCodeOf(holder: string, text: string, isRendered: boolean): boolean {
  // Rendering collapses runs of spaces.
  const countsSpaces = holder.includes("`");
  const forms = withDashes(holder);
  const unquoted = forms.map((form) => form.replaceAll("`", ""));
  const unmarked = [...unquoted, ...unquoted.map(withoutMarkup)];
  const [spans, bare] = [inlineCode(text), bareCode(text)];
  // Where no backticks were lost, a span is looked for among the spans, since prose may have the same word.
  const held = inlineCode(holder);
  const hasSameSpans = held.length === spans.length && looseKey(held.join("")) === looseKey(spans.join(""));
  const spanForms = hasSameSpans ? withDashes(held.join("`")) : [...forms, ...unmarked];
  return (
    holdsInOrder(forms, splitCode(text).code, countsSpaces) &&
    holdsInOrder(spanForms, spans, countsSpaces) &&
    (holdsInOrder(unmarked, bare, false) ||
      (isRendered && holdsInOrder(unmarked.map(asRendered), bare.map(asRendered), false)))
  );
}

/** Each of `pieces` is in one of the `forms` of a text, after the piece before it. */
function holdsInOrder(forms: readonly string[], pieces: readonly string[], countsSpaces: boolean): boolean {
  if (pieces.length === 0) return true;
  const readers = [...new Set(forms)].map((form) => ({ text: squeeze(form), from: 0 }));
  return pieces.map(squeeze).every((piece) => {
    let isFound = false;
    for (const reader of readers) {
      const at = reader.text.letters.indexOf(piece.letters, reader.from);
      if (at < 0 || !haveSameGaps(piece, reader.text, at, countsSpaces)) continue;
      reader.from = at + piece.letters.length;
      isFound = true;
    }
    return isFound;
  });
}

/** A text without its spaces, and the spaces that stood before each of its letters. */
interface Squeezed {
  letters: string;
  gaps: string[];
}

const squeeze = (text: string): Squeezed => ({ letters: text.replace(/\s/g, ""), gaps: text.split(/\S/).slice(0, -1) });

/** A line break may stand for any gap, or for none. */
const haveSameGaps = (piece: Squeezed, text: Squeezed, at: number, countsSpaces: boolean): boolean =>
  piece.gaps.every((gap, index) => {
    const other = text.gaps[at + index] ?? "";
    if (index === 0 || gap === other || `${gap}${other}`.includes("\n")) return true;
    return gap !== "" && other !== "" && (!countsSpaces || `${gap}${other}`.includes("\t"));
  });

/** The lines of a code block step in and out at the same places. A terminal may change by how much. */
function isNestedAlike(stored: string, given: string): boolean {
  const stepsOf = (text: string): number[] => {
    const depths = splitCode(text).code.map((line) => line.replaceAll("\t", "    ").search(/\S/));
    return depths.map((depth, row) => Math.sign(depth - (depths[row - 1] ?? depth)));
  };
  const [old, now] = [stepsOf(stored), stepsOf(given)];
  return old.length !== now.length || old.every((step, row) => step === now[row]);
}
