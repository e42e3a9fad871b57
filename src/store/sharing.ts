// Set-ups of git in which the memory fails to reach teammates, though no command fails.
import { MEMORY_FILE, type Store } from "../core/store.js";
import type { Explanation, Message } from "../messages/catalogue.js";
import { say } from "../messages/sharing.js";
import { workTreeTop } from "./locate.js";
import { git, gitFolder, isYesOrNo, unlessGitFails } from "./run-git.js";

/** A name such as a write would give, for each part of the memory that must be committed. */
const SAMPLES = {
  [MEMORY_FILE]: MEMORY_FILE,
  "archive/": "archive/2000-01-01-archive-a0000000.md",
  "changes/": "changes/2000-01-01-a0000000.md",
  "purged/": "purged/000000000000-a0000000",
};
/** Only a rule for the whole folder matches this. */
const ANY_FILE = "any";

interface IgnoreRule {
  rule: string;
  /** Its file and line. */
  source: string;
}

/** The rule by which git ignores each of `paths`, which are from the top. It ignores no file that it tracks. */
function findIgnoreRules(top: string, paths: readonly string[]): Map<string, IgnoreRule> {
  // Without the dot, a name that starts with a colon would be an instruction.
  const options = { input: paths.map((path) => `./${path}\0`).join(""), accept: isYesOrNo };
  const fields = unlessGitFails(() => git(top, ["check-ignore", "-v", "-z", "--stdin"], options).split("\0")) ?? [];
  const rules = new Map<string, IgnoreRule>();
  for (let at = 0; at + 4 <= fields.length; at += 4) {
    const [file, line, rule = "", path = ""] = fields.slice(at, at + 4);
    if (!rule.startsWith("!")) rules.set(path.slice("./".length), { rule, source: `${file}:${line}` });
  }
  return rules;
}

/** What to say of those of an assistant's settings `files`, named from the project's `root`, that git ignores. */
export function findIgnoredSettings(root: string, files: readonly string[]): Explanation[] {
  const top = workTreeTop(root);
  if (!top || files.length === 0) return [];
  const folder = gitFolder(top, root);
  const paths = files.map((file) => folder + file);
  return Array.from(findIgnoreRules(top, paths), ([path, rule]) =>
    say.ignoredSettings({ file: path.slice(folder.length), ...rule }),
  );
}

export interface Sharing {
  /** By `memory.md`, or a folder such as `archive/`. */
  ignored: Record<string, Explanation>;
  /** The whole folder is ignored, which is taken to be on purpose. */
  isPrivate?: Message;
  noDriver?: Explanation;
}

function lacksDriver(top: string, memory: string): boolean {
  const [, , driver] = git(top, ["check-attr", "-z", "merge", "--", memory]).split("\0");
  return driver === "claude-mem" && !git(top, ["config", "merge.claude-mem.driver"], { accept: isYesOrNo });
}

export function readSharing(store: Store): Sharing {
  const top = store.root && workTreeTop(store.root);
  if (!top) return { ignored: {} };
  const folder = gitFolder(top, store.folder);
  const paths = [ANY_FILE, ...Object.values(SAMPLES)].map((name) => folder + name);
  const rules = findIgnoreRules(top, paths);
  const whole = rules.has(folder + MEMORY_FILE) && rules.get(folder + ANY_FILE);
  if (whole) return { ignored: {}, isPrivate: say.private({ folder, source: whole.source }) };
  const ignored: Sharing["ignored"] = {};
  for (const [part, sample] of Object.entries(SAMPLES)) {
    const rule = rules.get(folder + sample);
    if (rule) ignored[part] = say.ignored({ file: folder + part, ...rule });
  }
  return {
    ignored,
    noDriver: unlessGitFails(() => lacksDriver(top, folder + MEMORY_FILE)) ? say.noDriver() : undefined,
  };
}
