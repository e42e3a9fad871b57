// Tells a correction of code from what a chat window or terminal does to a text, for two texts with one loose key.
import { looseKey } from "../core/loose-key.js";
import { printable } from "../core/text.js";

/** What has happened to a whole paste, which explains more differences than one entry alone would. */
export interface Paste {
  /** It was copied as rendered text, so stars and backslashes outside code may have been read as markup. */
  isRendered: boolean;
  /** It has backslashes in front of its punctuation. */
  isEscaped: boolean;
}

const FENCED = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)(?:^[ \t]*\1|(?![\s\S]))/gm;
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

export function describePaste(stored: readonly string[], given: readonly string[]): Paste {
  const hasMarkup = (text: string): boolean => /`|\*\*[^\s/]/.test(text);
  const hasEscapes = (text: string): boolean => text.includes("\\") && /\\\*\\\*|\\`|\w\\_/.test(withoutCode(text));
  return {
    isRendered: stored.some(hasMarkup) && !given.some(hasMarkup),
    isEscaped: given.some(hasEscapes) && !stored.some(hasEscapes),
  };
}

/** The code and identifiers of each text stand in the other, to the letter. */
export function isSameSpelling(stored: string, given: string, { isRendered, isEscaped }: Paste): boolean {
  if (stored === given) return true;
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
  printable(text)
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/\u00a0/g, " ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/…/g, "...")
    .replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&")
    // A context block escapes its own markers, and a table the bars in its cells.
    .replace(/\\(?=\[\/?memory\])/gi, "")
    .replace(/^[ \t]*\|.*/gm, (row) => row.replaceAll("\\|", "|"));

const withoutCode = (text: string): string => text.replace(FENCED, "\n").replace(CODE_SPAN, "…");

const fencedLines = (text: string): string[] =>
  [...text.matchAll(FENCED)].flatMap(([, , code = ""]) => code.split("\n")).filter((line) => line.trim());

const codeSpans = (text: string): string[] =>
  [...text.replace(FENCED, "\n").matchAll(CODE_SPAN)].map(([, , code = ""]) => code);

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
  const [spans, bare] = [codeSpans(text), bareCode(text)];
  // Where no backticks were lost, a span is looked for among the spans, since prose may have the same word.
  const held = codeSpans(holder);
  const spanForms =
    held.length === spans.length && looseKey(held.join("")) === looseKey(spans.join(""))
      ? withDashes(held.join("`"))
      : [...forms, ...unmarked];
  return (
    holdsInOrder(forms, fencedLines(text), countsSpaces) &&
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

function squeeze(text: string): Squeezed {
  return { letters: text.replace(/\s/g, ""), gaps: text.split(/\S/).slice(0, -1) };
}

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
    const depths = fencedLines(text).map((line) => line.replaceAll("\t", "    ").search(/\S/));
    return depths.map((depth, row) => Math.sign(depth - (depths[row - 1] ?? depth)));
  };
  const [old, now] = [stepsOf(stored), stepsOf(given)];
  return old.length !== now.length || old.every((step, row) => step === now[row]);
}
