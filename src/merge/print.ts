import type { Placed } from "./arrange.js";
import { changed } from "./three-way.js";

export interface PrintOptions {
  eol: string;
  /** Without markers, a conflict shows our text. */
  markers: boolean;
  /** Puts an empty comment between entries that no side had next to each other, so that they cannot run together. */
  setApart: boolean;
}

export function printUnits(placed: readonly Placed[], { eol, markers, setApart }: PrintOptions): string {
  const ended = (text: string): string => (/[\r\n]$/.test(text) ? text : text + eol);
  return placed
    .map((unit, at) => {
      const gap = gapBetween(placed[at - 1], unit, eol, setApart);
      if (!markers || unit.rival === undefined) return gap + ended(unit.text);
      return gap + ["<<<<<<< ours", unit.text, "=======", unit.rival, ">>>>>>> theirs"].map(ended).join("");
    })
    .join("");
}

function gapBetween(above: Placed | undefined, unit: Placed, eol: string, setApart: boolean): string {
  const { base, ours, theirs } = unit.versions;
  const [baseGap, ourGap, theirGap] = [base, ours, theirs].map((version) =>
    version && version.above?.key === above?.key && version.above?.run === above?.run && version.run === unit.run
      ? version.gap
      : undefined,
  );
  const known = changed({ base: baseGap, ours: ourGap ?? theirGap, theirs: theirGap ?? ourGap });
  if (!above) return known ?? "";
  const isIndented = /^[ \t]/.test(unit.text) || /^[ \t]/.test(above.text);
  if (setApart && !unit.depth && !above.depth && (known === undefined || isIndented))
    return `${eol}<!-- -->${eol}${eol}`;
  if (known !== undefined) return setApart && unit.run !== "line" && unit.run !== "item" ? known || eol : known;
  if (!unit.run || unit.run !== above.run) return eol;
  // A list stays as tight or as loose as it was.
  const own = [ours, theirs].find((version) => version?.above?.run === unit.run);
  return own?.gap ?? "";
}
