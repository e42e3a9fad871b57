import type { Entry } from "./entry.js";
import { normalize } from "./normalize.js";
import { alike, features, haveOtherSubjects, type Likeness } from "./similarity.js";
import { CJK_LETTERS } from "./text.js";

/** Two live entries so alike that one probably outdates the other. */
export interface Resemblance {
  older: Entry;
  newer: Entry;
}

const LEAST_SCORE = 0.33;
const CLOSE = 0.7;
const NEARLY_THE_SAME = 0.87;
const UNIT = new RegExp(`[${CJK_LETTERS}]|[^\\s${CJK_LETTERS}]+`, "g");

/** A statement in words. Commands, tables and lists of paths or links resemble each other by nature. */
const isStatement = ({ text, section }: Entry): boolean =>
  section !== "summary" &&
  text.length <= 400 &&
  !/^(?:```|~~~|\||\[[^\]]*\]\(|\**`[^`]*`\**\s*(?:[-—–:：(（]|$))|[:：]\**$|^[^`]{0,30}[:：] ?`[^`]* [^`]*`|\n\s*(?:[-*+]|\d+\.) /.test(
    text,
  );

/** Unlike words, these keep punctuation and filler, which show that two sentences have one frame. */
const splitAtSpaces = (text: string): string[] => normalize(text).match(UNIT) ?? [];
const readLabel = (text: string): string | undefined => /^([^:]{1,30}):(?!\/\/|\d)/.exec(normalize(text))?.[1];

/** One sentence with another choice in the middle: "Use tabs for indentation", "Use spaces for indentation". */
function isSameFrame(a: string, b: string): boolean {
  const [x, y] = [splitAtSpaces(a), splitAtSpaces(b)];
  const before = x.findIndex((unit, at) => unit !== y[at]);
  const after = x.toReversed().findIndex((unit, at) => unit !== y.at(-1 - at));
  return before > 0 && after > 1 && before + after >= 0.6 * Math.max(x.length, y.length);
}

const BEFORE_A_VALUE = /^(?:is|are|uses?|with|to|after|in|on|at|via|through|[用是为到存期])$/;

/** One sentence with another ending: "Tests run with Jest", "Tests run with Vitest". */
function hasOtherValue(a: string, b: string): boolean {
  const [x, y] = [splitAtSpaces(a), splitAtSpaces(b)];
  const same = x.findIndex((unit, at) => unit !== y[at]);
  const isOrder = /^(?:never|don't|do|avoid|add|see|use|不|禁)$/.test(x[0] ?? "");
  const introduces = BEFORE_A_VALUE.test(x[same - 1] ?? "") || [x, y].every((units) => /^v?\d/.test(units[same] ?? ""));
  return same >= 3 && same < y.length && !isOrder && introduces && Math.max(x.length, y.length) - same <= 3;
}

function isClose({ left, right, shared, score }: Likeness<Entry, Entry>): boolean {
  // Two headings, or two labels, give two contexts in which the same words say different things.
  const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);
  if (differ(left.group, right.group) || differ(readLabel(left.text), readLabel(right.text)))
    return score >= NEARLY_THE_SAME;
  if (haveOtherSubjects(left.text, right.text)) return false;
  if (hasOtherValue(left.text, right.text)) return true;
  if (score >= CLOSE) return shared >= 3 || (shared === 2 && score >= 0.8);
  return (
    shared >= 2 &&
    left.section === "conventions" &&
    right.section === "conventions" &&
    isSameFrame(left.text, right.text)
  );
}

/** For a write of a fact or two, a search for their words spares taking every entry apart. */
function filterBySharedWords(entries: readonly Entry[], news: readonly Entry[]): readonly Entry[] {
  if (news.length > 2) return entries;
  const words = news.flatMap(({ text }) => [...features(text)]);
  return entries.filter(({ text }) => {
    const lower = text.toLowerCase();
    return words.reduce((count, word) => count + Number(lower.includes(word)), 0) >= Math.max(1, words.length / 8);
  });
}

/** The pairs among `entries` in which the newer is one of `news`, by default any. It only ever suggests. */
export function resemblances(entries: readonly Entry[], news: readonly Entry[] = entries): Resemblance[] {
  const position = new Map(entries.map(({ id }, index) => [id, index]));
  const isNew = new Set(news === entries ? [] : news.map(({ id }) => id));
  const age = ({ id, date }: Entry): string =>
    `${Number(isNew.has(id))}${date ?? "0"} ${String(position.get(id)).padStart(6, "0")}`;
  const pairs = alike(
    filterBySharedWords(entries, news).filter(isStatement),
    news.filter(isStatement),
    LEAST_SCORE,
  ).filter((pair) => pair.left.id !== pair.right.id && isClose(pair));
  const relatives = new Map<string, number>();
  for (const { right } of pairs) relatives.set(right.id, (relatives.get(right.id) ?? 0) + 1);
  return pairs
    .filter(({ left, right, score }) => {
      // Four of a kind are a series, such as steps or modules, not a decision that changed.
      const isSeries = Math.max(relatives.get(left.id) ?? 0, relatives.get(right.id) ?? 0) > 2 && score < 1;
      return age(left) < age(right) && !isSeries && normalize(left.text) !== normalize(right.text);
    })
    .map(({ left, right }) => ({ older: left, newer: right }));
}
