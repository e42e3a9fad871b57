import { SECTIONS, type Section } from "../core/section.js";
import { dayNumber, findPostings, RETIRED, SECTION_BITS, type Segment } from "./segment.js";
import { tagTerm } from "./terms.js";

export interface Filters {
  section?: Section;
  tag?: string;
  /** A day, as YYYY-MM-DD. Undated entries match neither. */
  since?: string;
  until?: string;
  /** Includes replaced and removed entries. */
  all?: boolean;
  /** With `all`, leaves the others out. */
  retiredOnly?: boolean;
}

/** The entries of each segment that pass the filters, as a test on their numbers. */
export function makeFilter(
  segments: readonly Segment[],
  filters: Filters,
): (segment: number, number: number) => boolean {
  const { section, tag, since, until, all, retiredOnly } = filters;
  const postings = tag === undefined ? undefined : findPostings(segments, tagTerm(tag));
  const tagged = postings?.map((list) => new Set(list.map((posting) => posting >> 8)));
  const wanted = section ? SECTIONS.indexOf(section) : -1;
  const [first, last] = [since ? dayNumber(since) : until ? 1 : -Infinity, until ? dayNumber(until) : Infinity];
  const columns = segments.map(({ read }) => ({ traits: read("traits"), days: read("days") }));
  return (segment, number) => {
    const { traits, days } = columns[segment] as (typeof columns)[number];
    const [trait, day] = [traits[number] as number, days[number] as number];
    if ((!all && trait & RETIRED) || (wanted >= 0 && (trait & SECTION_BITS) !== wanted)) return false;
    if (retiredOnly && !(trait & RETIRED)) return false;
    return day >= first && day <= last && (tagged?.[segment]?.has(number) ?? true);
  };
}
