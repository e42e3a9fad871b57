// What a claim rested on at its baseline. This never changes, so it is worked out once.
import type { Name } from "../../core/code-names.js";
import type { Anchor } from "./anchors.js";

export interface Grounds {
  /** The baseline, or the commit just after it that brought the claim's code. HEAD, if the claim is not committed. */
  commit: string;
  /** No future commit can change `commit`, so the grounds may be reused. */
  isSettled: boolean;
  /** The files that it is about, under their names then and since. */
  files: string[];
  /** Its names that the source had, each with some of the files that had it. */
  names: FoundName[];
  /** The names that a claim without a baseline has, and the source has not had. */
  unseen?: Name[];
  /** Its text says which file it is about. */
  namesItsFile?: boolean;
  anchors: Anchor[];
  /** A line of a document rests on a file that it names, or else on the values that it states. */
  line?: "file" | "values";
}

interface FoundName extends Name {
  files: string[];
  /** Those files are the claim's own. */
  isOwn?: boolean;
  /** If the source lost it before the baseline, a commit that still had it. */
  seenIn?: string;
}

/** A name in more files than this does not tell which code a claim is about. */
export const FEW_FILES = 3;
