import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-merge.js";

const en = {
  resolve: {
    about:
      "Settle a git conflict in the memory, entry by entry\nStages each file that merges cleanly. `setup git` makes git do this by itself.",
    conflicts: "both sides edited {count|entry|entries}. Keep the right text, delete the markers, and run `git add`.",
    fold: "write the change files into memory.md and the archive, and delete them",
    merged: "merged and staged",
    wouldMerge: "would be merged and staged",
    noConflict: "The memory has no conflict.",
  },
  contradiction:
    "{file}: the merge brings together entries that may contradict each other: {ids}. See them: claude-mem check",
  driver: {
    about:
      "Merge three versions of a memory file, entry by entry\ngit runs this once `setup git` has installed it. The result replaces <ours>.",
    base: "the common ancestor",
    ours: "the current version",
    theirs: "the other branch's version",
    path: "the file's path in the repository",
    dryRun: "print the result, and write nothing",
    conflicts: "{file}: both sides edited {count|entry|entries}. Keep the right text and delete the markers.",
    byLines: "{file} is merged line by line instead:\n{error}",
  },
} as const;

export const say = localized(catalogue(en, zh));
