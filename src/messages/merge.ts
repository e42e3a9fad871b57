import { catalogue } from "./catalogue.js";
import { zh } from "./zh/merge.js";

const en = {
  unmergeable: "Merged entry by entry, the text would be read differently.\nMerge this file by hand.",
  noVersions:
    "The file has conflict markers, but git no longer holds the versions in conflict.\nIf you have not committed, run `git checkout --merge -- {file}` and try again. Otherwise delete the markers by hand.",
  deleted:
    "One side deleted the memory, and the other changed it.\nKeep it with `git add`, or delete it with `git rm`.",
  editedSince:
    "This file was edited after the conflict, and merging again would undo that.\nFinish by hand and run `git add {file}`, or start over with `git checkout --merge -- {file}`.",
} as const;

export const say = catalogue(en, zh);
