import { CJK_LETTERS } from "./text.js";

const OPTIONAL_SPACE = new RegExp(` (?=[${CJK_LETTERS},;:!?()])|(?<=[${CJK_LETTERS},;:!?()]) `, "g");

/** Folds what typing varies: case, spacing, quotes, full-width forms, nested bullets, a final full stop. Ids rest on it. */
export function normalize(text: string): string {
  return foldWideForms(text)
    .toLowerCase()
    .replace(/"/g, "'")
    .replace(/\n[ \t]*[*+•] /g, "\n- ")
    .replace(/\s+/g, " ")
    .replace(OPTIONAL_SPACE, "")
    .trim()
    .replace(/(?<=[^\s.])\.$/, "");
}

function foldWideForms(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text;
  return text
    .normalize("NFC")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[‘’“”„「」『』]/g, "'")
    .replace(/。/g, ".")
    .replace(/、/g, ",");
}

/** What stands between backticks. A wrapped line inside a span is a space, as Markdown reads it. */
export function codeSpans(text: string): string[] {
  const spans = text.split(/`+/).filter((_, at, parts) => at % 2 === 1 && at < parts.length - 1);
  return text.includes("```") ? spans : spans.map((span) => span.replace(/\n */g, " "));
}

/** Equal for two spellings of one entry: the normalised text, and its code to the letter if normalising would alter that. */
export function textKey(text: string): string {
  const code = codeSpans(text);
  return [normalize(text), ...(code.some((span) => normalize(span) !== span) ? code : [])].join("\n");
}

const IDENTIFIER = /^-|_|\w[A-Z]|\w[./]\w/;

/** The code spans of `text`, and its flags, identifiers and paths, in which case matters. */
const codeIn = (text: string): string[] => [
  ...codeSpans(text),
  ...(text.match(/[\w-]+(?:[./]\w+)*/g) ?? []).filter((word) => IDENTIFIER.test(word)),
];

/** Equal for two texts that differ only in the capitals, spacing or punctuation of their prose. */
export const factKey = (text: string): string => [normalize(text), ...codeIn(text)].join("\n");
