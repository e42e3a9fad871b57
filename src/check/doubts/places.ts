import type { Grounds } from "./grounds.js";

/** Where a name or an anchor is, or was last. */
export interface Place {
  files: string[];
  /** If it is missing, a commit that still had it. */
  seenIn?: string;
  /** The commit that took it away, once that has been looked for. Empty if that is only staged. */
  lostIn?: string;
  /** That commit put it in a new file. */
  isSplit?: boolean;
}

/** By a name's key, or an anchor's line. */
export type Places = Record<string, Place>;

export interface Comparison {
  grounds: Grounds;
  /** As of `commit`. Comparing brings them up to date. */
  places: Places;
  commit: string;
}
