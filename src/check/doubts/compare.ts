// Compares the names and anchors that claims had at their baselines with the code as it is.

import { isSource, keyOfName, makeNameTest, type Name } from "../../core/code-names.js";
import { noteStep } from "../../store/run-git.js";
import { type Anchor, makeLineTest, measureLosses, type Texts } from "./anchors.js";
import type { Doubt } from "./doubt.js";
import { FEW_FILES, type Grounds } from "./grounds.js";
import { type Search, traceLosses } from "./losses.js";
import { findMovedName, locateOwnNames } from "./moved-names.js";
import { isMemoryFile } from "./own-files.js";
import type { Comparison, Place } from "./places.js";
import { findHolders } from "./source.js";
import type { Target } from "./target.js";

/** The share of its anchors' weight that a claim must have lost to be in doubt. */
const CHANGED_SHARE = 0.35;
/** The same for a line of a document… */
const CHANGED_LINE_SHARE = 0.75;
/** …of whose words a lost anchor must also have had this many. */
const CHANGED_LINE_TERMS = 3;

export function startComparison(grounds: Grounds): Comparison {
  const names = grounds.names.map((name) => [keyOfName(name), { files: name.files, seenIn: name.seenIn }]);
  const anchors = grounds.anchors.map((anchor) => [anchorKey(anchor), { files: [anchor.file] }]);
  return { grounds, places: Object.fromEntries([...names, ...anchors]), commit: grounds.commit };
}

const anchorKey = ({ line }: Anchor): string => `line ${line}`;

export const listFiles = ({ grounds, places }: Omit<Comparison, "commit">): string[] => [
  ...new Set([...grounds.files, ...Object.values(places).flatMap(({ files }) => files)]),
];

/** The code still has one of the claim's anchors, in its own files or where that has moved. */
export const hasAnchorLeft = ({ grounds, places }: Omit<Comparison, "commit">): boolean =>
  grounds.anchors.some((anchor) => !places[anchorKey(anchor)]?.seenIn);

/** The `stale-name` and `code-changed` doubts of each. */
export function compare(target: Target, comparisons: readonly Comparison[]): Doubt[][] {
  const loadFiles = (): void => target.blobs.load(comparisons.flatMap(listFiles).map(target.blobOf));
  loadFiles();
  const lostNames = locateNames(target, comparisons);
  const lostAnchors = comparisons.flatMap((comparison) => locateAnchors(target, comparison));
  trace(target, [...lostNames, ...lostAnchors]);
  // Tracing may have led to other files.
  loadFiles();
  locateOwnNames(target, comparisons);
  return comparisons.map((comparison) => toDoubts(target, comparison));
}

/** Nothing for a file that is there and cannot be read. */
const textOf = ({ blobs, blobOf }: Target, file: string): string | undefined => blobs.textOf(blobOf(file));

function listAnchorTexts(target: Target, { grounds, places }: Comparison): Texts {
  const moved = grounds.anchors.flatMap((anchor) => places[anchorKey(anchor)]?.files ?? []);
  return new Map([...grounds.files, ...moved].map((file) => [file, textOf(target, file) ?? ""]));
}

/** Notes under `key` which of `files` pass `test`, and tells whether any does. */
function locate(target: Target, comparison: Comparison, key: string, files: string[], test: Search["test"]): boolean {
  const { places, commit } = comparison;
  const holding = files.filter((file) => {
    const text = textOf(target, file);
    return text === undefined || test(text, file);
  });
  const place = places[key] as Place;
  places[key] = holding.length > 0 ? { files: holding } : { ...place, seenIn: place.seenIn ?? commit };
  return holding.length > 0;
}

/** Brings the places of the names up to date, and gives those whose loss has yet to be traced. */
function locateNames(target: Target, comparisons: readonly Comparison[]): Lost[] {
  const missing: { name: Name; place: Place }[] = [];
  for (const comparison of comparisons) {
    for (const name of comparison.grounds.names) {
      const key = keyOfName(name);
      const isFound = locate(target, comparison, key, comparison.places[key]?.files ?? [], makeNameTest(name));
      const place = comparison.places[key] as Place;
      if (!isFound && place.lostIn === undefined) missing.push({ name, place });
    }
  }
  if (missing.length === 0) return [];
  const names = missing.map(({ name }) => name);
  const holders = findHolders(target.blobs, target.listSource(), names);
  const lost: Lost[] = [];
  for (const { name, place } of missing) {
    const files = holders.get(keyOfName(name))?.map(({ path }) => path) ?? findNamesakes(target, name);
    if (files) Object.assign(place, { files: files.slice(0, FEW_FILES), seenIn: undefined });
    // A name that has moved to another package of the repository is not gone.
    else lost.push({ place, test: makeNameTest(name), mayHold: isSource });
  }
  return lost;
}

/** The same for the anchors of one claim. */
function locateAnchors(target: Target, comparison: Comparison): Lost[] {
  noteStep();
  const { grounds, places } = comparison;
  const files = [...listAnchorTexts(target, comparison).keys()];
  for (const anchor of grounds.anchors) {
    const key = anchorKey(anchor);
    const test = makeLineTest(anchor);
    const isInPlace = locate(target, comparison, key, places[key]?.files ?? [], test);
    if (!isInPlace) locate(target, comparison, key, files, test);
  }
  return findLostAnchors(comparison, listAnchorTexts(target, comparison)).flatMap((anchor) => {
    const place = places[anchorKey(anchor)] as Place;
    const mayHold = (path: string): boolean => !isMemoryFile(path) && isSource(path) === isSource(anchor.file);
    return place.lostIn === undefined ? { place, test: makeLineTest(anchor), mayHold } : [];
  });
}

function toDoubts(target: Target, comparison: Comparison): Doubt[] {
  const { grounds, places } = comparison;
  const toDoubt = (code: Doubt["code"], key: string, name?: string): Doubt[] => {
    const { files: [file = ""] = [], lostIn } = places[key] ?? {};
    if (lostIn === undefined) return [];
    const shown = name ?? (file.startsWith(target.project) ? file.slice(target.project.length) : file);
    return [{ code, name: shown, file, commit: lostIn || null, subject: "", baseline: grounds.commit }];
  };
  const gone = grounds.names.flatMap(({ start, end, seenIn: baseline = grounds.commit, ...name }) =>
    toDoubt("stale-name", keyOfName(name), name.text).map((doubt) => ({ ...doubt, baseline, start, end })),
  );
  const lost = findLostAnchors(comparison, listAnchorTexts(target, comparison));
  const changed = [...lost.map(anchorKey), findMovedName(comparison) ?? []].flat();
  return [...gone, ...changed.flatMap((key) => toDoubt("code-changed", key)).slice(0, 1)];
}

/** A word is not gone while a file or folder has it as its name, even if no code mentions it. */
function findNamesakes(target: Target, { kind, text }: Name): string[] | undefined {
  const isNamesake = (path: string): boolean => path.includes(text) && path.split(/[/.]/).includes(text);
  const found =
    kind === "word" && target.listSource().find(({ path }) => isNamesake(path.slice(target.project.length)));
  return found ? [found.path] : undefined;
}

/** The anchors that are lost, the most telling first, if they are enough to put the claim in doubt. */
function findLostAnchors({ grounds: { anchors, line }, places }: Comparison, texts: Texts): Anchor[] {
  const missing = anchors.filter((anchor) => places[anchorKey(anchor)]?.seenIn);
  if (missing.length === 0) return [];
  const losses = measureLosses(missing, texts)
    .map((loss, at) => ({ ...loss, anchor: missing[at] as Anchor }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => Number(b.lostValue) - Number(a.lostValue) || b.share - a.share);
  const lostWeight = losses.reduce((sum, { share, anchor }) => sum + share * anchor.weight, 0);
  const weight = anchors.reduce((sum, anchor) => sum + anchor.weight, 0);
  const isEnough = line
    ? line === "file" &&
      lostWeight >= CHANGED_LINE_SHARE * weight &&
      losses.some(({ anchor }) => anchor.terms.length >= CHANGED_LINE_TERMS)
    : lostWeight >= CHANGED_SHARE * weight;
  const isDoubtful = losses[0]?.lostValue || (lostWeight > 0 && isEnough);
  return isDoubtful ? losses.map(({ anchor }) => anchor) : [];
}

type Lost = Pick<Search, "test" | "mayHold"> & { place: Place };

/** Notes in each place where the thing has moved to, or else the commit that took it from the last of its files. */
function trace(target: Target, lost: readonly Lost[]): void {
  const { history } = target;
  const searches = lost.map(({ place, ...rest }) =>
    place.files.map((file) => ({ ...rest, file, commit: place.seenIn ?? "" })),
  );
  const fates = traceLosses(target, searches.flat());
  for (const [at, { place }] of lost.entries()) {
    const position = (commit?: string): number => (commit === undefined ? Infinity : history.position(commit));
    const [last] = (searches[at] ?? [])
      .flatMap((search) => fates.get(search) ?? [])
      .sort((a, b) => position(b.lostIn) - position(a.lostIn) || 0);
    if (!last) continue;
    Object.assign(place, { files: [last.file], lostIn: last.lostIn });
    if (last.lostIn === undefined) place.seenIn = undefined;
  }
}
