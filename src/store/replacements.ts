import { asList } from "../core/json.js";
import type { Replacements } from "../core/replacements.js";
import type { Store } from "../core/store.js";
import { readNote, writeNote } from "./notes.js";

const NOTE = "replaced.json";
const KEPT = 1000;

/** The chat whose replies are given to `apply`. It ends with the next `inject`. */
export const PASTED_CHAT = "paste";

type Row = [chat: string, old: string, next: string];

const isRow = (row: unknown): row is Row =>
  Array.isArray(row) && row.length === 3 && row.every((cell) => typeof cell === "string");
const readRows = (store: Store): Row[] => asList(readNote(store, NOTE)).filter(isRow);

export const readReplacements = (store: Store, chat: string): Map<string, string> =>
  new Map(readRows(store).flatMap(([owner, old, next]) => (owner === chat ? [[old, next]] : [])));

/** Call it under the lock. */
export function noteReplacements(store: Store, chat: string, made: Replacements): void {
  if (made.size === 0) return;
  const rows = Array.from(made, ([old, next]): Row => [chat, old, next]);
  writeNote(store, NOTE, [...readRows(store), ...rows].slice(-KEPT));
}

export function forgetReplacements(store: Store, chat: string): void {
  const rows = readRows(store);
  const others = rows.filter(([owner]) => owner !== chat);
  if (others.length < rows.length) writeNote(store, NOTE, others);
}
