// The names in the changes folder, and which of them apply.
import { existsSync, readdirSync } from "node:fs";
import { CHANGES_FOLDER, type Store } from "../core/store.js";
import { pathIn, readStoreFile } from "./files.js";

export const isChangeFile = (name: string): boolean =>
  name.startsWith(`${CHANGES_FOLDER}/`) && /^changes\/\d+-[\w-]+\.md$/.test(name);
/** Names the files of one fold. It stays beside them, or git would take the emptied folder for a renamed one. */
export const isFoldRecord = (name: string): boolean =>
  name.startsWith(`${CHANGES_FOLDER}/`) && /^changes\/\d+-[\w-]+\.folded$/.test(name);

/** A person may number a file by the date and time, and the next name must still be exact. */
const counterOf = (name: string): bigint => BigInt(name.slice(CHANGES_FOLDER.length + 1, name.indexOf("-")));

function inOrder(a: string, b: string): number {
  // Counters of one length sort as text.
  const byCounter = a.indexOf("-") === b.indexOf("-") ? 0 : Number(counterOf(a) - counterOf(b));
  return byCounter || (a < b ? -1 : 1);
}

/** A name that sorts after all of `seen`. */
export function nameNext(seen: readonly string[], token: string, extension: "md" | "folded"): string {
  const last = seen.toSorted(inOrder).at(-1);
  const counter = last ? counterOf(last) + 1n : 1n;
  return `${CHANGES_FOLDER}/${String(counter).padStart(4, "0")}-${token}.${extension}`;
}

export interface ChangeNames {
  /** The files that apply, in the order in which they do. */
  pending: string[];
  /** Files that were folded, and that an old branch has brought back. */
  returned: string[];
  records: string[];
}

/** Sorts the names in a changes folder. */
export function sortChangeNames(names: readonly string[], read: (name: string) => string): ChangeNames {
  const files = names.filter(isChangeFile).sort(inOrder);
  const records = names.filter(isFoldRecord);
  // A record's counter is above those of the files that it names.
  const relevant = records.filter((name) => files[0] && counterOf(name) > counterOf(files[0]));
  const folded = new Set(relevant.flatMap((name) => read(name).split(/\s+/)));
  const isFolded = (name: string): boolean => folded.has(name.slice(CHANGES_FOLDER.length + 1));
  return { pending: files.filter((name) => !isFolded(name)), returned: files.filter(isFolded), records };
}

export function listChangesFolder(store: Store): string[] {
  if (!existsSync(`${store.folder}/${CHANGES_FOLDER}`)) return [];
  return readdirSync(pathIn(store, CHANGES_FOLDER)).map((name) => `${CHANGES_FOLDER}/${name}`);
}

export const listChanges = (store: Store, names = listChangesFolder(store)): ChangeNames =>
  sortChangeNames(names, (name) => readStoreFile(store, name) ?? "");

export const hasChangeFiles = ({ pending, returned }: ChangeNames): boolean => pending.length + returned.length > 0;
