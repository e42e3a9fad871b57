import { catalogue } from "./catalogue.js";
import { zh } from "./zh/git-setup.js";

const en = {
  badLefthook: "This lefthook config has an error, or a shape that cannot be edited.",
  addByHand: "See what `lefthook validate` says, or add {key} by hand (docs/git.md).",
  deleteByHand: "See what `lefthook validate` says, or delete {key} by hand (docs/git.md).",
  hookInTheWay:
    "An earlier hook is already kept here, and another has taken its place.\nDelete whichever of it and {path} is out of date, then try again.",
  noHooks:
    "Hooks are switched off: core.hooksPath is {hooks}, which is no folder.\nRun `git config core.hooksPath .git/hooks`, then try again.",
  link: "This is a link that leaves the work tree, so it is neither read nor written.\nReplace the link with a real file.",
  hookKept: "The earlier hook is kept as {aside}, and runs after the check.",
  hookKeptOff: "The earlier hook is kept as {aside}, and stays switched off, as it is not executable.",
  sharedHooks: "core.hooksPath is outside this repository, so this holds for every repository that shares it.",
  preCommitTool:
    "`pre-commit install` rewrites the hook. To keep the check, list it in .pre-commit-config.yaml (docs/git.md).",
  notOnPath:
    "claude-mem-md is not on your PATH. Until it is, commits go unchecked and git merges the memory line by line.",
  steps: {
    "pre-commit check": "pre-commit check",
    "merge driver": "merge driver",
    "merge attributes": "merge attributes",
    "change files": "change files for pull requests",
  },
  suggestChangeFiles:
    "A forge's merge button runs no merge driver. If you use pull requests, run `claude-mem setup git --pull-requests` (docs/pull-requests.md).",
  foldLater:
    "Run `claude-mem resolve --fold` on the default branch now and then, or let a job do it (docs/pull-requests.md).",
  foldsNext: "The change files that exist still apply. The next write, or `claude-mem resolve --fold`, folds them.",
  pullRequests:
    "with git: write to change files, which never conflict in a pull request (--remove turns only this off)",
  pullRequestsForGit: "--pull-requests goes with `setup git`.",
  step: "{file}: {what} {state}",
  added: "added",
  removed: "removed",
  wouldAdd: "would be added",
  wouldRemove: "would be removed",
  unchanged: "unchanged",
  commitNext: "Commit what `git status` now shows. Each clone runs `claude-mem setup git` once.",
} as const;

export const say = catalogue(en, zh);
