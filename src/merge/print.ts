import { MemoryError } from "../core/errors.js";
import { byteOrderMark, lineEnding } from "../format/lines.js";
import { contentKey, retrySetApart, SEPARATOR, sameEntries } from "../format/splice.js";
import { say } from "../messages/merge.js";
import type { Placed } from "./arrange.js";
import type { MergedEntry } from "./merge-entries.js";
import { mapSides, pickChanged, type Sides } from "./three-way.js";
import type { Parsed } from "./units.js";

export interface MergedFile {
  source: string;
  /** Entries that both sides edited. Each has markers around it. */
  conflicts: number;
  /** As read back, with our text for a conflict. */
  entries: Parsed["entries"];
  /** The short ids of each two entries that the merge has brought together, and that may contradict each other. */
  contradictions?: string[][];
}

export const mergeLineEndings = ({ base, ours, theirs }: Sides<string>): string =>
  pickChanged(mapSides({ base, ours: ours || base || theirs, theirs: theirs || base || ours }, lineEnding));

/** Prints the merged file, and reads it back to check it. Splicing will not do, since no one file is its original. */
export function printMerged(
  documents: Sides<Parsed>,
  { placed, tail }: { placed: readonly Placed[]; tail: string },
  merged: readonly MergedEntry[],
  parse: (source: string) => Parsed,
): MergedFile {
  const sources = mapSides(documents, ({ source }) => source);
  const eol = mergeLineEndings(sources);
  const lacksEnding = pickChanged(mapSides(sources, (source) => /[^\r\n]$/.test(source)));
  const ended = (text: string): string => (/[\r\n]$/.test(text) ? text : text + eol);
  // Without markers, a conflict shows our text.
  const print = (markers: boolean, setApart: boolean): string => {
    const units = placed.map((unit, at) => {
      const gap = gapBetween(placed[at - 1], unit, eol, setApart);
      if (!markers || unit.conflictingText === undefined) return gap + ended(unit.text);
      return gap + ["<<<<<<< ours", unit.text, "=======", unit.conflictingText, ">>>>>>> theirs"].map(ended).join("");
    });
    const body = pickChanged(mapSides(sources, byteOrderMark)) + units.join("") + tail;
    return lacksEnding ? body.replace(/\r?\n$/, "") : body;
  };
  const expected = merged.map(({ entry }) => entry);
  const conflicts = merged.filter(({ isConflict }) => isConflict).length;
  const printed = retrySetApart((setApart) => {
    const source = print(false, setApart);
    const { entries, findings } = parse(source);
    const isRight = findings.length === 0 && sameEntries(expected, entries, contentKey);
    return isRight ? { source: conflicts > 0 ? print(true, setApart) : source, entries } : undefined;
  });
  if (!printed) throw new MemoryError("unmergeable", say.unmergeable());
  return { ...printed, conflicts };
}

/** `setApart` separates entries that no side had next to each other. */
function gapBetween(above: Placed | undefined, unit: Placed, eol: string, setApart: boolean): string {
  const { base, ours, theirs } = unit.versions;
  const [baseGap, ourGap, theirGap] = [base, ours, theirs].map((version) =>
    version && version.above?.key === above?.key && version.above?.run === above?.run && version.run === unit.run
      ? version.gap
      : undefined,
  );
  const known = pickChanged({ base: baseGap, ours: ourGap ?? theirGap, theirs: theirGap ?? ourGap });
  if (!above) return known ?? "";
  const isIndented = /^[ \t]/.test(unit.text) || /^[ \t]/.test(above.text);
  if (setApart && !unit.depth && !above.depth && (known === undefined || isIndented)) return SEPARATOR.join(eol) + eol;
  if (known !== undefined) return setApart && unit.run !== "line" && unit.run !== "item" ? known || eol : known;
  if (!unit.run || unit.run !== above.run) return eol;
  // A list stays as tight or as loose as it was.
  const own = [ours, theirs].find((version) => version?.above?.run === unit.run);
  return own?.gap ?? "";
}
