// An assistant has git ignore its personal file only if it created the file itself. So when we create it, we do.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { MEMORY_FILE, MEMORY_FOLDER } from "../../core/store.js";
import type { Message } from "../../messages/catalogue.js";
import { say } from "../../messages/setup.js";
import { workTreeTop } from "../../store/locate.js";
import { makeFolder, writeFile } from "../../store/owner.js";
import { git, gitRecords, isYesOrNo, unlessGitFails } from "../../store/run-git.js";
import { deleteWithFolders } from "../../store/setup-notes.js";

const buildLines = (name: string): string => `\n# added by claude-mem setup\n**/${name}\n`;

const findExclude = (root: string): string | undefined =>
  unlessGitFails(() => resolve(root, git(root, ["rev-parse", "--git-path", "info/exclude"])));

export function keepOutOfGit(root: string, name: string): void {
  const exclude = findExclude(root);
  const rule = unlessGitFails(() => git(root, ["check-ignore", "--no-index", name], { accept: isYesOrNo }));
  if (!exclude || rule !== "") return;
  makeFolder(dirname(exclude));
  writeFile(exclude, buildLines(name), "a");
}

/** One line serves every project in every work tree of the repository. */
function findUnshared(root: string, name: string): string | undefined {
  const top = workTreeTop(root) ?? root;
  const memories = gitRecords(top, ["ls-files", "-z", "--", `:(glob)**/${MEMORY_FOLDER}/${MEMORY_FILE}`]);
  const projects = [relative(top, root), "", ...memories.map((file) => dirname(dirname(file)))];
  return git(top, ["worktree", "list", "--porcelain"])
    .split("\n")
    .filter((line) => line.startsWith("worktree "))
    .flatMap((line) => projects.map((project) => join(line.slice("worktree ".length), project, name)))
    .find((path) => existsSync(path));
}

/** Takes our lines out again, unless git would then offer to commit someone's personal settings. */
export function stopIgnoring(root: string, name: string): Message[] {
  const exclude = findExclude(root);
  if (!exclude || !existsSync(exclude)) return [];
  // A character for each byte, since the file may be in any encoding.
  const text = readFileSync(exclude, "latin1");
  // Release 0.1.0 wrote a blank line and no comment.
  const [ours, older] = [buildLines(name), `\n\n**/${name}\n`];
  const start = text.includes(ours) ? text.indexOf(ours) : text.indexOf(older) + 1;
  if (!text.includes(ours) && !text.includes(older)) return [];
  const file = findUnshared(root, name);
  if (file) return [say.keptIgnored({ file })];
  const [before, after] = [
    text.slice(0, start),
    text.slice(start + (text.includes(ours) ? ours : older.slice(1)).length),
  ];
  const rest = before + (after && /[^\n]$/.test(before) ? "\n" : "") + after;
  if (rest) writeFile(exclude, Buffer.from(rest, "latin1"));
  else deleteWithFolders(exclude, dirname(dirname(exclude)));
  return [];
}
