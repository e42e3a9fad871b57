// An entry's anchors are the lines of its files that share most of its words, the rare ones counting more.
import { addTo } from "../../core/collections.js";
import { CJK_LETTERS } from "../../core/text.js";

export interface Anchor {
  file: string;
  line: string;
  /** The entry's words that it has. */
  terms: string[];
  weight: number;
  /** How many lines of the entry's files have all of those. */
  peers: number;
}

/** The content of files, by path. */
export type Texts = ReadonlyMap<string, string>;

const MAX_ANCHORS = 3;
const FEW_LINES = 3;
const MAX_TERMS = 80;
/** A longer line is probably generated, and would match any entry. */
const LONGEST_LINE = 400;
const STOP_WORDS = new Set(
  `the and for are was were with that this from into not but its has have had any all can may must should will when then
  than only also use uses used using via per each our you your they them their there which while because never always
  does don now still just instead rather before after out such one other both an as at be by do if in is it no of on or so to up we`.split(
    /\s+/,
  ),
);
const CJK_RUN = new RegExp(`[${CJK_LETTERS}]{2,}`, "g");

/** What may follow the numbers of a version. */
const PRERELEASE = String.raw`(?:(?:a|b|rc|RC|-(?:alpha|beta|rc)\.?)\d+\b)?`;
const WORD = new RegExp(String.raw`\bv\d+\b(?!\.\d)|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+(?:(?:\.\d+)+${PRERELEASE})?`, "g");

export const isValue = (term: string): boolean => /^v?\d/.test(term);

/** Numbers, identifiers whole and in parts, the stems of words, and pairs of Chinese characters. */
export function findTerms(text: string): string[] {
  const words = text.match(WORD) ?? [];
  const stems = words
    .map((word) => word.toLowerCase())
    .filter((word) => isValue(word) || (word.length > 1 && !STOP_WORDS.has(word)))
    .map((word) => word.replace(/(?<=[a-z]{4})(?:ing|ies|ed|es|e|y)$|(?<=[a-z]{2}[^s])s$/, ""));
  const identifiers = [
    ...(text.match(/[\w-]+/g) ?? []),
    ...(text.match(/[\w.-]+/g) ?? []).map((word) => word.replace(/\.$/, "")),
  ].filter((word) => /[a-z][A-Z]|\w[_-]\w|\w[a-z]\.[a-z]|^[A-Za-z]{2,}\d+$/.test(word));
  const pairs = (text.match(CJK_RUN) ?? []).flatMap((run) => Array.from(run.slice(1), (last, at) => run[at] + last));
  return [...new Set([...identifiers.map((word) => word.toLowerCase()), ...stems, ...pairs])].slice(0, MAX_TERMS);
}

/** Whether `term`, whose letters are at `at`, is a word there, or a part of an identifier. */
function standsAt(content: string, term: string, at: number): boolean {
  const [start, end] = [content.slice(Math.max(0, at - 1), at + 1), at + term.length];
  if (isValue(term)) {
    // 1.2 is also written v1.2, but 3 is seldom v3.
    const isVersion = term.includes(".") && /^\W?v$/.test(content.slice(Math.max(0, at - 2), at));
    // 4.3 also names 4.3.11.
    const goesOn = /^\d+\.\d+$/.test(term) ? /^_?\d/ : /^[._]?\d/;
    return (isVersion || !/^[\w.][v\d]/.test(start)) && !goesOn.test(content.slice(end, end + 2));
  }
  if (/^(?:[A-Za-z][a-z]|[A-Z][A-Z])$/.test(start) && at > 0) return false;
  return term.length > 3 || !/^(?:[a-rt-z]|s[a-z])/.test(content.slice(end, end + 2));
}

type Line = Pick<Anchor, "file" | "line" | "terms">;

/** The lines that have any of `terms`. */
function matchLines(terms: readonly string[], texts: Texts): Line[] {
  return [...texts].flatMap(([file, content]) => {
    // "İ" is two characters in lower case, which would shift every later offset.
    const lower = content.replaceAll("İ", "I").toLowerCase();
    const byEnd = new Map<number, string[]>();
    for (const term of terms) {
      let at = lower.indexOf(term);
      while (at >= 0) {
        if (standsAt(content, term, at)) {
          const end = lower.indexOf("\n", at);
          at = end < 0 ? lower.length : end;
          addTo(byEnd, at, term);
        }
        at = lower.indexOf(term, at + 1);
      }
    }
    return Array.from(byEnd)
      .sort(([a], [b]) => a - b)
      .map(([end, terms]) => ({ file, terms, line: content.slice(content.lastIndexOf("\n", end - 1) + 1, end).trim() }))
      .filter(({ line }) => line.length <= LONGEST_LINE);
  });
}

const findPeers = (lines: readonly Line[], terms: readonly string[]): Line[] =>
  lines.filter((line) => terms.every((term) => line.terms.includes(term)));

/** The lines that have one of the entry's words as a whole value, as few others do. The rarest come first. */
function findSetters(lines: readonly Line[]): Line[] {
  const byValue = new Map<string, Line[]>();
  for (const own of lines)
    for (const value of new Set(listValues(own.line).flatMap(listSpellings)))
      if (value.length > 2 && own.terms.includes(value)) addTo(byValue, value, own);
  const rare = [...byValue.values()].filter(({ length }) => length <= FEW_LINES);
  return [...new Set(rare.sort((a, b) => a.length - b.length).flat())];
}

export function findAnchors(terms: readonly string[], texts: Texts): Anchor[] {
  const lines = matchLines(terms, texts);
  const counts = new Map<string, number>();
  for (const line of lines) for (const term of line.terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const rarity = (term: string): number => Math.log(1 + 100 / (counts.get(term) as number));
  const sharing = lines.filter((line) => line.terms.length > 1);
  // A Chinese entry may share only a number or a name with its code.
  const isTelling = ({ terms: [term = ""] }: Line): boolean => term.length > 1 && (counts.get(term) as number) <= 2;
  const weighed = (sharing.length > 0 ? sharing : lines.filter(isTelling)).map((line) => ({
    ...line,
    weight: line.terms.reduce((sum, term) => sum + rarity(term), 0),
  }));
  const best = [...new Map(weighed.toReversed().map((line) => [line.line, line])).values()]
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_ANCHORS);
  // The line that sets a value may share no other word with the entry. It has no weight: only another value counts.
  const setters = findSetters(lines)
    .filter((own) => !best.some(({ line }) => line === own.line))
    .slice(0, MAX_ANCHORS)
    .map((line) => ({ ...line, weight: 0 }));
  return [...best, ...setters].map((line) => ({ ...line, peers: findPeers(lines, line.terms).length }));
}

/** Words and operators, without the spacing, quotes and commas that a formatter changes. */
const toTokens = (code: string): string[] => code.match(/[\w\u00c0-\u1fff\u3040-\ud7ff]+|[<>=!&|+-]/g) ?? [];

/** Tells whether a file has the anchor's line, however it is laid out. */
export function makeLineTest({ line }: Pick<Anchor, "line">): (content: string) => boolean {
  const tokens = toTokens(line).map((token) => token.replace(/[|+]/g, "\\$&"));
  const pattern = new RegExp(
    `(?<!\\w)${tokens.join("[^\\w\\u00c0-\\u1fff\\u3040-\\ud7ff<>=!&|+-]{0,200}")}(?!\\w|\\.\\d)`,
  );
  return (content) => pattern.test(content);
}

const LITERAL = new RegExp(
  String.raw`"[^"\n]*"|'[^'\n]*'|(?<![\w.])v?\d+(?:[._]\d+)*${PRERELEASE}|\b(?:true|false)\b`,
  "gi",
);

/** A quoted key, as in JSON, is no value. */
const unquoteKeys = (line: string): string => line.replace(/(?<=^\s{0,80}|[{,] ?)(["'])([\w@/.:-]+)\1(?=:)/g, "$2");
const listValues = (line: string): string[] => unquoteKeys(line).match(LITERAL) ?? [];
const toTerm = (value: string): string => value.replace(/^["']?v(?=\d+\.\d)|["']/g, "").toLowerCase();

/** The terms by which an entry may state a value: a version also without its last number. */
function listSpellings(value: string): string[] {
  const term = toTerm(value);
  return [term, ...(/^\d+\.\d+(?=\.\d)/.exec(term) ?? [])];
}

/** A line without its values, and a word by which to find it quickly. */
function toFrame(line: string): { shape: string; word: string } {
  const tokens = toTokens(unquoteKeys(line).replace(LITERAL, " 0 "));
  return { shape: tokens.join(" "), word: tokens.find((token) => /^[a-z]/i.test(token)) ?? "" };
}

/** Whether one of `texts` has `line` with another value in place of one that the entry states. */
function hasOtherValue({ line, terms }: Anchor, texts: Texts): boolean {
  const literals = listValues(line);
  const isStated = (literal: string): boolean => listSpellings(literal).some((term) => terms.includes(term));
  const { shape, word } = toFrame(line);
  if (!word || !literals.some(isStated)) return false;
  const isSuccessor = (now: string): boolean => {
    if (now.length > LONGEST_LINE || !now.includes(word) || toFrame(now).shape !== shape) return false;
    const values = listValues(now);
    const lost = new Set(literals.filter((literal) => !values.includes(literal)));
    // With two of its values changed, it is more likely another row of a table.
    return lost.size === 1 && [...lost].some((value) => isStated(value) && !findTerms(now).includes(toTerm(value)));
  };
  return [...texts.values()].some((content) => content.split("\n").some(isSuccessor));
}

export interface Loss {
  /** From 0 to 1. */
  share: number;
  lostValue: boolean;
}

/** What a line loses by an edit that leaves the entry's words in it. Such edits alone raise no doubt. */
const REWORDED_SHARE = 0.3;

/** How much of each of the `missing` anchors is lost. */
export function measureLosses(missing: readonly Anchor[], texts: Texts): Loss[] {
  const lines = matchLines([...new Set(missing.flatMap(({ terms }) => terms))], texts);
  return missing.map((anchor) => {
    const kept = findPeers(lines, anchor.terms);
    if (kept.length < anchor.peers) return { share: 1, lostValue: hasOtherValue(anchor, texts) };
    const tokens = toTokens(anchor.line);
    const hasOnlyGrown = ({ line }: Line): boolean => {
      const now = new Set(toTokens(line));
      return tokens.every((token) => now.has(token));
    };
    return { share: kept.some(hasOnlyGrown) ? 0 : REWORDED_SHARE, lostValue: false };
  });
}
