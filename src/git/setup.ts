import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import which from "which";
import { MemoryError } from "../core/errors.js";
import { isInside } from "../core/store.js";
import { byteOrderMark, lineEnding, rawLines } from "../format/lines.js";
import { isMessage, type Message } from "../messages/catalogue.js";
import { say } from "../messages/git-setup.js";
import { inheritOwner } from "../store/owner.js";
import { git, isYesOrNo, requireWorkTree } from "../store/run-git.js";
import { findLefthookConfig, lefthookEditor } from "./lefthook.js";
import { HOOK, installHook, removeHook, withCheck, withoutCheck } from "./pre-commit.js";
import { changeFilesStep, suggestChangeFiles } from "./pull-requests.js";
import { editTracked, type Step } from "./step.js";

export interface GitSetupOptions {
  remove?: boolean;
  dryRun?: boolean;
  /** Also turns change files on. With `remove`, it turns only those off. */
  pullRequests?: boolean;
}

interface GitSetup {
  changed: boolean;
  dryRun: boolean;
  steps: { what: Step["what"]; file: string; changed: boolean }[];
  notices: Message[];
}

const DRIVER_SECTION = "merge.claude-mem";
// A driver that cannot start leaves only our side, without markers; so git's own merge stands in for it.
const DRIVER =
  "if claude-mem-md --version >/dev/null 2>&1; then claude-mem-md merge-driver %O %A %B %P; else git merge-file -L ours -L base -L theirs %A %O %B; fi";
const ATTRIBUTES = ["**/.claude-mem/memory.md merge=claude-mem", "**/.claude-mem/archive/*.md merge=claude-mem"];

/** Installs or removes the pre-commit check and the merge driver in the repository that holds `folder`. */
export async function setupGit(folder: string, options: GitSetupOptions): Promise<GitSetup> {
  const { remove = false, dryRun = false, pullRequests } = options;
  const top = requireWorkTree(folder);
  const gitPath = (name: string): string => resolve(top, git(top, ["rev-parse", "--git-path", name]));
  const [hooks, config] = [gitPath("hooks"), gitPath("config")];
  const steps = pullRequests ? [changeFilesStep(top, folder, remove)] : [];
  if (!pullRequests || !remove)
    steps.unshift(
      ...(await hookSteps(top, hooks, remove)),
      driverStep(top, config, remove),
      editTracked(top, "merge attributes", join(top, ".gitattributes"), remove ? withoutAttributes : withAttributes),
    );
  if (!dryRun) for (const { apply } of steps) apply?.();

  const isShared = !isInside(top, hooks) && !isInside(dirname(config), hooks);
  const notices = [
    ...steps.map(({ notice }) => notice),
    isShared && say.sharedHooks(),
    !remove && existsSync(join(top, ".pre-commit-config.yaml")) && say.preCommitTool(),
    !remove && !which.sync("claude-mem-md", { nothrow: true }) && say.notOnPath(),
    !remove && !pullRequests && suggestChangeFiles(top, folder),
  ];
  const label = (path: string): string => (isInside(top, path) ? relative(top, path) : path);
  const results = steps.map(({ what, path, apply }) => ({ what, file: label(path), changed: apply !== undefined }));
  return { changed: steps.some(({ apply }) => apply), dryRun, steps: results, notices: notices.filter(isMessage) };
}

/** husky and lefthook regenerate git's hook, so the check goes in their own files; and in git's until they are installed. */
async function hookSteps(top: string, hooks: string, remove: boolean): Promise<Step[]> {
  const steps: Step[] = [];
  const runsHusky = basename(hooks) === "_" && (basename(dirname(hooks)) === ".husky" || existsSync(join(hooks, "h")));
  const husky = runsHusky ? dirname(hooks) : join(top, ".husky");
  if (husky !== hooks && existsSync(husky))
    steps.push(editTracked(top, "pre-commit check", join(husky, HOOK), remove ? withoutCheck : withCheck));
  const lefthook = findLefthookConfig(top);
  if (lefthook) steps.push(editTracked(top, "pre-commit check", lefthook, await lefthookEditor(lefthook, remove)));

  const isFolder = statSync(hooks, { throwIfNoEntry: false })?.isDirectory() ?? true;
  if (remove) {
    // The check may have gone into git's own folder before a manager took over.
    const own = resolve(top, git(top, ["rev-parse", "--git-common-dir"]), "hooks");
    const removals = [...new Set(isFolder ? [hooks, own] : [own])].map(removeHook);
    return [...steps, ...removals.filter(({ apply }) => apply)];
  }
  if (!isFolder) throw new MemoryError("no-hooks", say.noHooks({ hooks }));
  const hook = join(hooks, HOOK);
  const runsLefthook = lefthook && existsSync(hook) && /lefthook"? run/.test(readFileSync(hook, "utf8"));
  return (runsHusky && existsSync(husky)) || runsLefthook ? steps : [...steps, installHook(hooks)];
}

function driverStep(top: string, path: string, remove: boolean): Step {
  const key = `${DRIVER_SECTION}.driver`;
  const step = { what: "merge driver", path } as const;
  if (git(top, ["config", "--local", "--get", key], { accept: isYesOrNo }) === (remove ? "" : DRIVER)) return step;
  const change = remove ? ["--remove-section", DRIVER_SECTION] : ["--replace-all", key, DRIVER];
  const apply = (): void => {
    git(top, ["config", "--local", ...change]);
    // git writes the file anew.
    inheritOwner(path);
  };
  return { ...step, apply };
}

function withAttributes(text: string): string {
  const present = rawLines(text).map((line) => line.trim());
  const missing = ATTRIBUTES.filter((line) => !present.includes(line));
  const eol = lineEnding(text);
  if (missing.length === 0) return text;
  // A file without a final line ending stays so, which lets --remove restore its bytes.
  return /[^\n]$/.test(text) ? text + eol + missing.join(eol) : text + missing.join(eol) + eol;
}

function withoutAttributes(text: string): string {
  const rest = rawLines(text).filter((line) => !ATTRIBUTES.includes(line.trim()));
  const joined = byteOrderMark(text) + rest.join("");
  return text.endsWith("\n") ? joined : joined.replace(/\r?\n$/, "");
}
