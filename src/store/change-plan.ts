import { posix } from "node:path";
import type { Effect } from "../core/effect.js";
import { CHANGES_FOLDER, type Store } from "../core/store.js";
import { appendEffects, type ChangeDocument, emptyChange, padChange, withoutPadding } from "../format/change-file.js";
import type { Language } from "../messages/language.js";
import { parseValidChange } from "./change-files.js";
import { type ChangeNames, nameNext } from "./change-listing.js";
import { currentText, type FileChange } from "./commit.js";
import { workTreeTop } from "./locate.js";
import { makeToken, readOpenFile } from "./open-file.js";
import { git, gitFolder, treeFiles, unlessGitFails } from "./run-git.js";

/** A write parses the file that it adds to, and a reviewer reads it. */
const FILE_LINES = 400;

export interface Addition {
  effects: Effect[];
  supersedes: string[];
}

const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

/** Whether this branch may have a fold of its own, which a squash would give the default branch a copy of. */
function hasUnmergedFold(store: Store, records: readonly string[]): boolean {
  const top = records.length > 0 && workTreeTop(store.folder);
  if (!top) return false;
  const folder = posix.join(gitFolder(top, store.folder), CHANGES_FOLDER);
  for (const branch of DEFAULT_BRANCHES) {
    const merged = unlessGitFails(() => treeFiles(top, git(top, ["merge-base", "HEAD", branch]), folder));
    if (!merged) continue;
    const names = new Set(merged.map(({ path }) => posix.basename(path)));
    return records.some((name) => !names.has(posix.basename(name)));
  }
  return true;
}

/** The change file with `addition`: the open one while no other follows it, or else a new one. Writes nothing. */
export function planChangeFile(
  store: Store,
  { pending, returned, records }: ChangeNames,
  addition: Addition,
  language: Language,
): { file: FileChange; document: ChangeDocument } {
  const last = pending.at(-1);
  const openText = last && last === readOpenFile(store, "change") ? currentText(store, last) : null;
  const open = last && openText !== null ? parseValidChange(store, last, withoutPadding(openText)) : undefined;
  const start =
    open && open.lineCount < FILE_LINES
      ? open
      : emptyChange(nameNext([...pending, ...returned, ...records], makeToken(), "md"), language);
  const document = appendEffects(start, addition, language);
  const after = hasUnmergedFold(store, records) ? padChange(document, language) : document.source;
  const file = { name: document.file, before: start === open ? openText : null, during: after, after };
  return { file, document };
}
