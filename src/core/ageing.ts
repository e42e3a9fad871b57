import { daysBefore } from "./dates.js";
import type { Entry } from "./entry.js";
import { isHardRule } from "./hard-rule.js";
import { withoutExclusions } from "./paths.js";
import type { Section } from "./section.js";

/** The newest entries of a working section always stay, so that the assistant knows where things stand. */
const SPARED = 3;
/** An undated entry is neither the oldest nor the newest. */
const UNDATED_AGE_DAYS = 14;

export const WORKING_SECTIONS: readonly Section[] = ["progress", "issues"];

export interface Freshness {
  today: string;
  /** Ids recalled lately, which go after the others. */
  used?: ReadonlySet<string>;
  /** Ids just written or restored, which go last. */
  fresh?: ReadonlySet<string>;
}

/** The unpinned entries of `section`, the first to leave first. */
export function oldestFirst(entries: readonly Entry[], section: Section, { today, used, fresh }: Freshness): Entry[] {
  const undated = `${daysBefore(today, UNDATED_AGE_DAYS)}+`;
  const rank = ({ id, date, text }: Entry): string =>
    // A line that introduces the ones below it outlasts them, and a log's lines start with their own dates.
    `${fresh?.has(id) ? 2 : used?.has(id) || /[:：]$/.test(text) ? 1 : 0}${date ?? /^\W*(\d{4}-\d\d-\d\d)/.exec(text)?.[1] ?? undated}`;
  const own = entries.filter((entry) => entry.section === section && !entry.pinned);
  const typed = own.filter(({ date }) => !date);
  // People write their most important rules first.
  if (section === "conventions") typed.reverse();
  const ranked = [...own.filter(({ date }) => date), ...typed].map((entry) => ({ entry, rank: rank(entry) }));
  return ranked.sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank))).map(({ entry }) => entry);
}

/** The working entries that may make room, in the order in which they do. */
export const expendable = (entries: readonly Entry[], freshness: Freshness): Entry[] =>
  WORKING_SECTIONS.flatMap((section) => oldestFirst(entries, section, freshness).slice(0, -SPARED));

/** Unpinned imported entries in the order in which they leave: all the rest, and only then the hard rules. */
export function orderImported(entries: readonly Entry[], freshness: Freshness): { mild: Entry[]; hard: Entry[] } {
  const inSection = (section: Section): Entry[] => oldestFirst(entries, section, freshness);
  // An introduction starts with what matters most.
  const overview = inSection("overview").reverse();
  const all = [
    ...["summary" as const, ...WORKING_SECTIONS].flatMap(inSection),
    ...overview.slice(0, -SPARED),
    ...inSection("conventions"),
    ...overview.slice(-SPARED),
  ];
  // What has paths is recalled with its files.
  const hasFiles = ({ paths }: Entry): boolean => withoutExclusions(paths).length > 0;
  const ordered = [...all.filter(hasFiles), ...all.filter((entry) => !hasFiles(entry))];
  const hard = new Set(ordered.filter(({ text }) => isHardRule(text)));
  return { mild: ordered.filter((entry) => !hard.has(entry)), hard: [...hard] };
}

/** The smallest count up to `most` for which `fits` holds, or `most`. */
export function fewest(most: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
