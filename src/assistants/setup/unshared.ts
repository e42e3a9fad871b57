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

/** A personal file that still needs our line, which serves every project in every work tree of the repository. */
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

function splitAtOurLines(text: string, name: string): { before: string; after: string } | undefined {
  const cut = (start: number, lines: string): { before: string; after: string } => ({
    before: text.slice(0, start),
    after: text.slice(start + lines.length),
  });
  const lines = buildLines(name);
  if (text.includes(lines)) return cut(text.indexOf(lines), lines);
  // Release 0.1.0 wrote a blank line and no comment.
  const oldLines = `\n**/${name}\n`;
  const lineEnd = text.indexOf(`\n${oldLines}`);
  return lineEnd >= 0 ? cut(lineEnd + 1, oldLines) : undefined;
}

/** Takes our lines out again, unless git would then offer to commit someone's personal settings. */
export function stopIgnoring(root: string, name: string): Message[] {
  const exclude = findExclude(root);
  if (!exclude || !existsSync(exclude)) return [];
  // A character for each byte, since the file may be in any encoding.
  const text = readFileSync(exclude, "latin1");
  const found = splitAtOurLines(text, name);
  if (!found) return [];
  const file = findUnshared(root, name);
  if (file) return [say.keptIgnored({ file })];
  const { before, after } = found;
  const rest = before + (after && /[^\n]$/.test(before) ? "\n" : "") + after;
  if (rest) writeFile(exclude, Buffer.from(rest, "latin1"));
  else deleteWithFolders(exclude, dirname(dirname(exclude)));
  return [];
}
