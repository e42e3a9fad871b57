import { type Freshness, oldestFirst, WORKING_SECTIONS } from "../core/ageing.js";
import { type Entry, isImported } from "../core/entry.js";
import { isHardRule } from "../core/hard-rule.js";
import { withoutExclusions } from "../core/paths.js";
import { SECTIONS, type Section } from "../core/section.js";

export interface Priorities extends Freshness {
  /** Entries with `paths` reach the model anyway, when it opens their files. */
  canWait?: boolean;
}

/** So many entries of each section come before the rest of any other. */
const SHARE = 3;
const PINNED_WEIGHT = 8;
const IMPORTED_RULE_WEIGHT = 4;

/** The kinds of unpinned entry, the most needed first. */
const KINDS = [
  "rule",
  "learned",
  "importedRule",
  "ruleForFiles",
  "learnedForFiles",
  "imported",
  "importedForFiles",
] as const;
type Kind = (typeof KINDS)[number];

function classify(entry: Entry, canWait: boolean): Kind {
  const isForFiles = canWait && withoutExclusions(entry.paths).length > 0;
  if (isForFiles && isImported(entry)) return "importedForFiles";
  const isRule = entry.section !== "progress" && isHardRule(entry.text);
  if (isImported(entry)) return isRule ? "importedRule" : "imported";
  if (isForFiles) return isRule ? "ruleForFiles" : "learnedForFiles";
  return isRule ? "rule" : "learned";
}

/** What a block keeps when room runs out, the last to leave first. */
export function byImportance(entries: readonly Entry[], personal: readonly Entry[], priorities: Priorities): Entry[] {
  const all = [...entries, ...personal];
  const kinds = new Map(all.map((entry) => [entry, classify(entry, priorities.canWait === true)]));
  const rank = (entry: Entry): number => KINDS.indexOf(kinds.get(entry) as Kind);
  const order = (section: Section): Entry[] => {
    if (WORKING_SECTIONS.includes(section))
      return oldestFirst(entries, section, priorities)
        .reverse()
        .sort((a, b) => Number(isImported(a)) - Number(isImported(b)));
    // People write what matters most at the top.
    const own = entries.filter((entry) => entry.section === section && !entry.pinned);
    return (section === "conventions" ? newestFirst(own) : own).sort((a, b) => rank(a) - rank(b));
  };
  const queues = [...SECTIONS.map(order), newestFirst(personal.filter(({ pinned }) => !pinned))];
  const shares = queues.map((queue) => queue.splice(0, queue[0]?.section === "summary" ? Infinity : SHARE));
  const rest = (kind: Kind): Entry[][] => queues.map((queue) => queue.filter((entry) => kinds.get(entry) === kind));
  const pinned = all.filter(({ pinned }) => pinned);
  return [
    ...takeTurns([pinned, ...shares], PINNED_WEIGHT),
    ...takeTurns(rest("rule")),
    ...progressLast([
      // A long file of rules must not crowd out what was learned, nor the other way round.
      ...takeTurns([rest("importedRule").flat(), ...rest("learned")], IMPORTED_RULE_WEIGHT),
      // A file that is written without being read brings its rules too late.
      ...takeTurns(rest("ruleForFiles")),
      ...takeTurns(rest("learnedForFiles")),
    ]),
    ...takeTurns(rest("imported")),
    ...takeTurns(rest("importedForFiles")),
  ];
}

/** Sorts the entries that pass `test` among their own places. The others stay where they are. */
function sortAmong(
  entries: Entry[],
  test: (entry: Entry) => boolean,
  compare: (a: Entry, b: Entry) => number,
): Entry[] {
  const sorted = entries.filter(test).sort(compare);
  let next = 0;
  return entries.map((entry) => (test(entry) ? (sorted[next++] as Entry) : entry));
}

/** New entries are appended, so the file's order would cut the latest decisions first. */
const newestFirst = (entries: Entry[]): Entry[] =>
  sortAmong(
    entries,
    ({ date }) => date !== null,
    (a, b) => Date.parse(b.date as string) - Date.parse(a.date as string),
  );

/** A decision or a pitfall that a model lacks does more harm than a note of progress. */
const progressLast = (entries: Entry[]): Entry[] =>
  sortAmong(
    entries,
    (entry) => !isImported(entry),
    (a, b) => Number(a.section === "progress") - Number(b.section === "progress"),
  );

/** What an entry costs besides its text. */
const LINE_BYTES = 24;

/** Merges queues so that, wherever the result is cut, each has had the same room, and the first `weight` times as much. */
function takeTurns(queues: readonly Entry[][], weight = 1): Entry[] {
  const turns = queues.flatMap((queue, at) => {
    let used = 0;
    return queue.map((entry) => {
      used += (Buffer.byteLength(entry.text) + LINE_BYTES) / (at === 0 ? weight : 1);
      return { entry, used };
    });
  });
  return turns.sort((a, b) => a.used - b.used).map(({ entry }) => entry);
}
