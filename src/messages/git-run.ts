import { catalogue } from "./catalogue.js";
import { zh } from "./zh/git-run.js";

const en = {
  notFound: "git was not found.\nInstall git, or put it on your PATH.",
  failed: "git {command} failed: {cause}\nSee that `git status` works here, then try again.",
  noRepository: "This folder is not in a git repository.\nRun it in one, or run `git init` first.",
  lacksObject: "git lacks the object {id}.\nRun `git fsck`.",
  slowHistory: "The history takes long to read.\nRun `claude-mem check` to read it once.",
} as const;

export const say = catalogue(en, zh);
