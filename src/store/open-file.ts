// No two branches or clones may write to one archive or change file. So a checkout adds to a file only while it is the one that
// made it, and git has not been able to take it anywhere: until the next commit, checkout, reset or stash.
import { asObject, asText } from "../core/json.js";
import type { Store } from "../core/store.js";
import { isInIndex, readCheckoutStamp } from "./git-state.js";
import { workTreeTop } from "./locate.js";
import { readNote, writeNote } from "./notes.js";

const NOTES = { archive: "open-file.json", change: "open-change.json" };
/** The end of a token and the extension. An index may leave out the start that a path shares with the one before. */
const TOKEN_END = 9;
type Kind = keyof typeof NOTES;

/** Makes a file's name unique. It starts with a letter, so that it is not read as a number. */
export const makeToken = (): string => (0xa0000000 + Math.floor(Math.random() * 0x60000000)).toString(16);

function describeCheckout(store: Store): string {
  const top = workTreeTop(store.folder);
  return `${store.folder} ${top ? readCheckoutStamp(top) : ""}`;
}

/** The file that this checkout may still add to, if any. */
export function readOpenFile(store: Store, kind: Kind = "archive"): string | undefined {
  const { file, checkout } = asObject(readNote(store, NOTES[kind]));
  if (!file || checkout !== describeCheckout(store)) return undefined;
  // What is added to a staged change file would miss the commit, and then change a committed file.
  const top = kind === "change" && workTreeTop(store.folder);
  return top && isInIndex(top, String(file).slice(-TOKEN_END)) ? undefined : asText(file);
}

/** Whether other branches may have `file`. */
export const isShared = (store: Store, file: string, kind?: Kind): boolean =>
  workTreeTop(store.folder) !== undefined && file !== readOpenFile(store, kind);

export const noteOpenFile = (store: Store, file: string | undefined, kind: Kind = "archive"): void =>
  writeNote(store, NOTES[kind], { file, checkout: describeCheckout(store) });
