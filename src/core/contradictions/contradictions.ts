// Pairs of entries of which one is probably false. They are only ever pointed out.
import { groupBy } from "../collections.js";
import { type Entry, shortId } from "../entry.js";
import { normalize } from "../normalize.js";
import { mayOverlap } from "../path-overlap.js";
import { findDisagreements } from "./disagreements.js";
import type { Compared, Pair } from "./pairs.js";
import { findResemblances } from "./resemblances.js";

interface Link {
  left: Entry;
  right: Entry;
  /** It counts even if one of its entries is one of a series. */
  isSure?: boolean;
}

/** An entry with more links is one of a series, such as steps or modules, and not a decision that changed. */
const MOST_LINKS = 2;
const LONGEST_STATEMENT = 400;

const isStatement = ({ section, text }: Entry): boolean =>
  section !== "summary" && text.length <= LONGEST_STATEMENT && !text.includes("```") && !text.startsWith("|");

const toPair = ({ left, right }: Link): Pair => (left.id < right.id ? [left.id, right.id] : [right.id, left.id]);

/** Entries that are there beside the one that they replaced, as after a `restore`. */
function findSuccessions(entries: readonly Entry[], subjects: readonly Entry[]): Link[] {
  const [ids, replaced] = [groupBy(subjects, ({ id }) => id), groupBy(subjects, ({ replaces }) => replaces)];
  const links: Link[] = [];
  for (const left of entries) {
    if (left.section === "summary" || !(left.replaces || replaced.has(left.id))) continue;
    const others = [...(ids.get(left.replaces ?? "") ?? []), ...(replaced.get(left.id) ?? [])];
    for (const right of others) links.push({ left, right, isSure: true });
  }
  return links;
}

/** Versions of one entry that different branches made. */
function findRivals(entries: readonly Entry[], subjects: readonly Entry[]): Link[] {
  const marked = groupBy(subjects, ({ rival }) => rival);
  return entries.flatMap((left) => {
    const others = (left.rival && marked.get(left.rival)) || [];
    return others.filter(({ id }) => id !== left.id).map((right) => ({ left, right, isSure: true }));
  });
}

/** What links one of `subjects` to one of `entries`, once for each pair. Each link depends on its two entries alone. */
function findLinks(entries: readonly Entry[], subjects: readonly Entry[]): Link[] {
  if (subjects.length === 0) return [];
  const [statements, own] = [entries.filter(isStatement), subjects.filter(isStatement)];
  const disagreements = findDisagreements(statements, own)
    .filter(({ left, right }) => !left.group || !right.group || left.group === right.group)
    .map(({ left, right, isCorrection }) => ({ left, right, isSure: isCorrection }));
  const resemblances = findResemblances(statements, own).map((pair) => ({ ...pair, isSure: pair.score === 1 }));
  const links = new Map(findRivals(entries, subjects).map((link) => [toPair(link).join(), link]));
  for (const link of [...findSuccessions(entries, subjects), ...disagreements, ...resemblances]) {
    const { left, right } = link;
    const key = toPair(link).join();
    if (links.get(key)?.isSure || !mayOverlap(left.paths, right.paths)) continue;
    if (normalize(left.text) !== normalize(right.text)) links.set(key, link);
  }
  return [...links.values()];
}

const listEnds = (links: readonly Link[]): Entry[] => links.flatMap(({ left, right }) => [left, right]);

function dropSeries(links: readonly Link[], counted: readonly Link[] = links): Link[] {
  const ends = groupBy(listEnds(counted), ({ id }) => id);
  const isAlone = ({ id }: Entry): boolean => (ends.get(id)?.length ?? 0) <= MOST_LINKS;
  return links.filter(({ left, right, isSure }) => isSure || (isAlone(left) && isAlone(right)));
}

/** The pairs of one of `subjects`, which need not be live, and one of `entries`. */
export function findPairs(entries: readonly Entry[], subjects: readonly Entry[] = entries): Pair[] {
  const links = dropSeries(findLinks(entries, subjects));
  if (subjects === entries) return links.map(toPair);
  // The other end may be one of a series too.
  return dropSeries(links, findLinks(entries, [...new Set(listEnds(links))])).map(toPair);
}

const isUnchanged = (entry: Entry, earlier?: Entry): boolean =>
  entry.text === earlier?.text &&
  entry.group === earlier.group &&
  entry.replaces === earlier.replaces &&
  entry.rival === earlier.rival &&
  (entry.paths === earlier.paths || entry.paths.join() === earlier.paths.join());

/** The pairs among `entries`. Only what has come or gone since `earlier`, and what that is linked to, is compared. */
export function updatePairs(entries: readonly Entry[], earlier?: Compared): Omit<Compared, "entries"> {
  if (!earlier?.linked) {
    const links = findLinks(entries, entries);
    return { pairs: dropSeries(links).map(toPair), linked: [...new Set(links.flatMap(toPair))] };
  }
  const gone = new Map(earlier.entries.map((entry) => [entry.id, entry]));
  const fresh: Entry[] = [];
  for (const entry of entries) {
    if (isUnchanged(entry, gone.get(entry.id))) gone.delete(entry.id);
    else fresh.push(entry);
  }
  const goneLinked = earlier.linked.flatMap((id) => gone.get(id) ?? []);
  const [freshLinks, goneLinks] = [findLinks(entries, fresh), findLinks(entries, goneLinked)];
  // A new link can only make a series of an old pair, and a lost one can make a pair of what was a series.
  const paired = new Set(earlier.pairs.flat());
  const affected = [
    ...listEnds(dropSeries(freshLinks)),
    ...listEnds(freshLinks).filter(({ id }) => paired.has(id)),
    ...listEnds(goneLinks),
  ];
  const ids = new Set(affected.map(({ id }) => id));
  const subjects = entries.filter(({ id }) => ids.has(id));
  for (const { id } of gone.values()) ids.add(id);
  const pairs = [...earlier.pairs.filter((pair) => !pair.some((id) => ids.has(id))), ...findPairs(entries, subjects)];
  const linked = [...earlier.linked.filter((id) => !gone.has(id)), ...freshLinks.flatMap(toPair), ...pairs.flat()];
  return { pairs, linked: [...new Set(linked)] };
}

/** For a confirmation of `entry`: the entries that it was found to hold beside, though they seem to contradict it. */
export function listCoexisting(entry: Entry, entries: readonly Entry[]): string | undefined {
  const others = findPairs(entries, [entry]).flatMap((pair) => pair.filter((id) => id !== entry.id));
  return others.map(shortId).sort().join("+") || undefined;
}
