import { catalogue } from "./catalogue.js";
import { zh } from "./zh/changes.js";

const en = {
  badHeading:
    "This is not under a heading that names a section and one of: {actions}.\nWrite the heading as in `## Conventions (added)`.",
  badName: "This file is not applied, since its name is not a number, a hyphen and ASCII words, as in 0012-my-note.md.",
  folded: "Folded {count|change file|change files} into the memory and the archive.",
  tidied: "Deleted {count|change file|change files} that had been folded before.",
  otherText:
    "Text outside the entries, or their order, changed in {file} itself, which other branches may conflict with.",
  foldNow: "{count|change file is|change files are} not folded. On the default branch, run: claude-mem resolve --fold",
  rival:
    'This and {place} are rival versions of one entry. Run `claude-mem remove` on the wrong one: {ids}. If both hold, give {"op":"confirm","id":"{id}"} to `claude-mem apply`.',
  unmatched:
    'This updates an entry that was also reworded or deleted by hand, so it may have a rival version. Run `claude-mem remove` on the wrong one. If this one holds, give {"op":"confirm","id":"{id}"} to `claude-mem apply`.',
  duplicate: "This repeats {place}. Run `claude-mem remove {id}`.",
  contradiction:
    'This may outdate {place}. If so, run `claude-mem remove {id}`. If both hold, give {"op":"confirm","id":"{id}"} to `claude-mem apply`.',
} as const;

export const say = catalogue(en, zh);
