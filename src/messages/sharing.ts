import { catalogue } from "./catalogue.js";
import { zh } from "./zh/sharing.js";

const en = {
  ignored:
    "git ignores {file}, so it is never committed and no other clone gets it.\nTake out or narrow the rule `{rule}` in {source}, then commit the files.",
  ignoredSettings:
    "git ignores {file}, so teammates get none of this set-up.\nTo share it, run `git add -f {file}`, or narrow the rule `{rule}` in {source}.",
  untracked:
    "This commit leaves out {count|untracked file|untracked files} of the memory; to share, use `git add`: {files}{more}",
  private: "git ignores all of {folder} ({source}), so the memory stays in this checkout.",
  noDriver:
    ".gitattributes names the merge driver, but this clone lacks it, so git merges the memory line by line.\nRun `claude-mem setup git` once in this clone.",
  sparse: "This sparse checkout hides {file}, which the repository has.\nRun `{command}` at the top of the checkout.",
} as const;

export const say = catalogue(en, zh);
