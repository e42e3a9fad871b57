import { groupBy } from "../collections.js";
import type { Entry } from "../entry.js";
import { normalize } from "../normalize.js";
import { alike, features, haveOtherSubjects, type Likeness, MOST_COMPARED, stem } from "../similarity.js";
import { CJK_LETTERS, hasCjk } from "../text.js";

const LEAST_SCORE = 0.33;
const CLOSE = 0.7;
const NEARLY_THE_SAME = 0.87;
const UNIT = new RegExp(`[${CJK_LETTERS}]|[^\\s${CJK_LETTERS}]+`, "g");

/** A statement in words. Commands, tables and lists of paths or links resemble each other by nature. */
const isInWords = ({ text }: Entry): boolean =>
  !/^(?:```|~~~|\||\[[^\]]*\]\(|\**`[^`]*`\**\s*(?:[-—–:：(（]|$))|[:：]\**$|^[^`]{0,30}[:：] ?`[^`]* [^`]*`|\n\s*(?:[-*+]|\d+\.) /.test(
    text,
  );

const readLabel = (normalized: string): string | undefined => /^([^:]{1,30}):(?!\/\/|\d)/.exec(normalized)?.[1];

interface Frame {
  label?: string;
  /** Unlike words, these keep punctuation and filler, which show that two sentences have one frame. */
  units: string[];
}

/** An entry is compared with several others. */
const framesByEntry = new WeakMap<Entry, Frame>();

function findFrame(entry: Entry): Frame {
  const known = framesByEntry.get(entry);
  if (known) return known;
  const normalized = normalize(entry.text);
  const frame = { label: readLabel(normalized), units: normalized.match(UNIT) ?? [] };
  framesByEntry.set(entry, frame);
  return frame;
}

/** One sentence with another choice in the middle: "Use tabs for indentation", "Use spaces for indentation". */
function isSameFrame(x: readonly string[], y: readonly string[]): boolean {
  const before = x.findIndex((unit, at) => unit !== y[at]);
  const after = x.toReversed().findIndex((unit, at) => unit !== y.at(-1 - at));
  return before > 0 && after > 1 && before + after >= 0.6 * Math.max(x.length, y.length);
}

const BEFORE_A_VALUE = /^(?:is|are|uses?|with|to|after|in|on|at|via|through|[用是为到存期])$/;

/** One sentence with another ending: "Tests run with Jest", "Tests run with Vitest". */
function hasOtherValue(x: readonly string[], y: readonly string[]): boolean {
  const same = x.findIndex((unit, at) => unit !== y[at]);
  if (same < 3 || same >= y.length || Math.max(x.length, y.length) - same > 3) return false;
  const isOrder = /^(?:never|don't|do|avoid|add|see|use|不|禁)$/.test(x[0] ?? "");
  const introduces = BEFORE_A_VALUE.test(x[same - 1] ?? "") || [x, y].every((units) => /^v?\d/.test(units[same] ?? ""));
  return !isOrder && introduces;
}

const WORK = new Set(
  "fix add drop remov delet updat bump mov renam introduc implement improv prepar sync releas refactor 修复 新增 添加 重构".split(
    " ",
  ),
);
const STATING = new Set("is are uses must should always never".split(" "));

/** Two pieces of work may be much alike, and both were done. A commit's subject, with its area in front, is one. */
function isRecordOfWork(text: string): boolean {
  const label = readLabel(normalize(text));
  const words = (
    normalize(text)
      .slice(label ? label.length + 1 : 0)
      .split(". ", 1)[0] as string
  ).split(" ");
  const [first = ""] = words;
  if (words.some((word) => STATING.has(word) || word.includes("是") || word.includes("用"))) return false;
  const hasArea = label !== undefined && !hasCjk(label) && text.startsWith(label);
  return (
    (hasArea && words.length > (first === "use" ? 4 : 2)) ||
    (!first.endsWith("s") && WORK.has(stem(first))) ||
    WORK.has(first.slice(0, 2))
  );
}

/** Of two such records, one outdates the other only by taking it back. */
function areOtherWork(a: string, b: string): boolean {
  const isRevert = (text: string): boolean => text.toLowerCase().startsWith("revert");
  return (isRecordOfWork(a) || isRecordOfWork(b)) && isRevert(a) === isRevert(b);
}

function isClose({ left, right, shared, score }: Likeness<Entry, Entry>): boolean {
  // Two headings, or two labels, give two contexts in which the same words say different things.
  const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);
  const a = findFrame(left);
  const b = findFrame(right);
  if (differ(left.group, right.group) || differ(a.label, b.label)) return score >= NEARLY_THE_SAME;
  const areRules = left.section === "conventions" && right.section === "conventions";
  const isAlike =
    score >= CLOSE
      ? shared >= 3 || (shared === 2 && score >= 0.8)
      : shared >= 2 && areRules && isSameFrame(a.units, b.units);
  return (isAlike || hasOtherValue(a.units, b.units)) && !haveOtherSubjects(left.text, right.text);
}

/** For a write of a fact or two, a search for their words spares taking every entry apart. */
function filterBySharedWords(entries: readonly Entry[], subjects: readonly Entry[]): readonly Entry[] {
  if (subjects.length > 2) return entries;
  const lists = subjects.map(({ text }) => [...features(text)]);
  return entries.filter((entry) => {
    const lower = entry.text.toLowerCase();
    return lists.some((words, at) => {
      let shared = 0;
      for (const word of words) if (lower.includes(word)) shared++;
      // Close texts share a third of their words, or all but their last few.
      return entry !== subjects[at] && shared >= Math.max(1, Math.min(Math.floor(words.length / 3), words.length - 4));
    });
  });
}

/** The pairs of one of `subjects` and one of `entries` that are so alike that one probably outdates the other. */
export function findResemblances(entries: readonly Entry[], subjects: readonly Entry[]): Likeness<Entry, Entry>[] {
  const others = filterBySharedWords(entries, subjects).filter(isInWords);
  if (others.length === 0) return [];
  const pairs = alike(others, subjects.filter(isInWords), LEAST_SCORE);
  return [...groupBy(pairs, ({ right }) => right).values()]
    .flatMap((own) => own.filter(({ left, right }) => left.id !== right.id).slice(0, MOST_COMPARED))
    .filter((pair) => isClose(pair) && !areOtherWork(pair.left.text, pair.right.text));
}
