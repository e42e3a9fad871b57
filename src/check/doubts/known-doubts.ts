import type { Entry } from "../../core/entry.js";
import type { GitState } from "../../store/git-state.js";
import type { PlacedDoubt } from "./doubt.js";

/** All of an entry that its doubts depend on. */
export type Stated = Pick<Entry, "text" | "paths" | "date" | "confirmed" | "baseline">;

/** The doubts that were found, by the key of an entry. */
export type Answers = [string, PlacedDoubt[]][];

export const keyOfEntry = ({ text, paths, date, confirmed = "", baseline = "" }: Stated): string =>
  `${text}\0${paths.join("\0")}\0${date}\0${confirmed}\0${baseline}`;

/** The name and key of the cache for each kind of answer. */
export const listCaches = ({ head, index }: GitState): Record<"committed" | "staged", [string, string]> => ({
  committed: ["doubts", head],
  staged: ["doubts-staged", `${head} ${index}`],
});
