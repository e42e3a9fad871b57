import type { Effect } from "../core/effect.js";
import type { Store } from "../core/store.js";
import { appendEffects, type ChangeDocument, emptyChange, padChange, withoutPadding } from "../format/change-file.js";
import type { Language } from "../messages/language.js";
import { parseValidChange } from "./change-files.js";
import { type ChangeNames, nameNext } from "./change-listing.js";
import { currentText, type FileChange } from "./commit.js";
import { makeToken, readOpenFile } from "./open-file.js";

/** A write parses the file that it adds to, and a reviewer reads it. */
const FILE_LINES = 400;

export interface Addition {
  effects: Effect[];
  supersedes: string[];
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
  const after = records.length > 0 ? padChange(document) : document.source;
  const file = { name: document.file, before: start === open ? openText : null, during: after, after };
  return { file, document };
}
