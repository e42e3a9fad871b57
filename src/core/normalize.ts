import { CJK_LETTERS } from "./text.js";

const OPTIONAL_SPACE = new RegExp(` (?:(?=[${CJK_LETTERS},;:!?()])|(?<=[${CJK_LETTERS},;:!?()] ))`, "g");

/** Folds what typing varies: case, spacing, quotes, full-width forms, nested bullets, a final full stop. Ids rest on it. */
export function normalize(text: string): string {
  return foldWideForms(text)
    .toLowerCase()
    .replace(/"/g, "'")
    .replace(/\n[ \t]*[*+•] /g, "\n- ")
    .replace(/\s\s+|[^\S ]/g, " ")
    .replace(OPTIONAL_SPACE, "")
    .trim()
    .replace(/\.$(?<=[^\s.]\.)/, "");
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

/** Normalising keeps these in their order, whatever it does between them. */
const LETTERS = `a-z\\d${CJK_LETTERS}`;
const MOST_LETTERS = 120;

/** A Markdown file as `findSpellings` searches it. An entry's comment may end its first line, so comments are dropped. */
export const foldSource = (source: string): string =>
  foldWideForms(source)
    .toLowerCase()
    .replace(/<!--.*/g, "");

/** Matches every folded source that holds an entry which normalises as `text` does, and few others. */
export function findSpellings(text: string): RegExp {
  const start = (normalize(text).split("<!--", 1)[0] as string).slice(0, MOST_LETTERS);
  return new RegExp((start.match(new RegExp(`[a-z\\d]+|[${CJK_LETTERS}]`, "g")) ?? []).join(`[^${LETTERS}]*`));
}

/** What stands between backticks. A wrapped line inside a span is a space, as Markdown reads it. */
export function codeSpans(text: string): string[] {
  const spans = text.split(/`+/).filter((_, at, parts) => at % 2 === 1 && at < parts.length - 1);
  return text.includes("```") ? spans : spans.map((span) => span.replace(/\n */g, " "));
}

/** Most spans are a name or a path, of which one look tells. */
const isAltered = (span: string): boolean =>
  /[A-Z]/.test(span) || (!/^[\w./:-]*\w$/.test(span) && normalize(span) !== span);

/** `normalized`, and the code of its `text` to the letter if normalising has altered that. */
export function withExactCode(normalized: string, text: string): string {
  const code = text.includes("`") ? codeSpans(text) : undefined;
  return code?.some(isAltered) ? `${normalized}\n${code.join("\n")}` : normalized;
}

/** Equal for two spellings of one entry. */
export const textKey = (text: string): string => withExactCode(normalize(text), text);

const WORD_OR_LONE_QUOTE = /[\w-]+(?:[./]\w+)*|(?<!\S)["'](?!\S)/g;
const IS_SPELT_ON_PURPOSE = /^[-"']|[_./]|[A-Z]/;

/** Finer than `textKey`, which ids fix: names, flags and paths count to the letter also without backticks. */
export function factKey(text: string): string {
  const words = text.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()).match(WORD_OR_LONE_QUOTE) ?? [];
  return [normalize(text), ...codeSpans(text), ...words.filter((word) => IS_SPELT_ON_PURPOSE.test(word))].join("\n");
}
