import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../errors.js";
import type { MemoryDocument } from "../markdown/document.js";
import type { Change } from "../memory/change.js";
import { type Entry, shortId } from "../memory/entry.js";
import { entryId } from "../memory/id.js";
import { SECTIONS } from "../memory/section.js";
import type { Archive } from "../store/archive.js";
import { clearCache } from "../store/cache.js";
import { ensureLocal, readText } from "../store/files.js";
import { readRecord, saveRecord, slots } from "../store/history.js";
import type { Store } from "../store/store.js";

const TELLING_LENGTH = 12;

/** Erases purged entries from everything under local/ and from the cache. Earlier writes can then no longer be undone. */
export function forgetPurged(store: Store, changes: readonly Change[]): void {
  const texts = changes.filter(({ kind }) => kind === "purged").map(({ entry }) => entry.text);
  const holdsIt = (entry?: Entry): boolean => texts.some((text) => entry?.text.includes(text));
  for (const slot of slots(store)) {
    const record = readRecord(store, slot) ?? { time: "", command: "", changes: [] };
    const remaining = record.changes.filter(({ entry, previous }) => !holdsIt(entry) && !holdsIt(previous));
    saveRecord(store, slot, { time: record.time, command: record.command, changes: remaining, files: [] });
  }
  // A very short text counts only on its own, or it would match anything.
  const quoted = texts.map((text) =>
    text.length < TELLING_LENGTH ? JSON.stringify(text) : JSON.stringify(text).slice(1, -1),
  );
  for (const item of readdirSync(ensureLocal(store), { recursive: true, withFileTypes: true })) {
    const path = join(item.parentPath, item.name);
    const content = item.isFile() && item.name !== ".gitignore" ? readFileSync(path, "utf8") : "";
    if (quoted.some((text) => content.includes(text))) rmSync(path);
  }
  clearCache(store);
}

/** Tells of what a purge leaves: the same text in other sections, earlier wordings, and an exported copy. */
export function remainingCopies(
  store: Store,
  changes: readonly Change[],
  { entries }: MemoryDocument,
  archive: Archive,
): string[] {
  const purged = changes.filter(({ kind }) => kind === "purged").map(({ entry }) => entry);
  if (purged.length === 0) return [];
  const withId = (id: string): Entry[] => [...entries.filter((entry) => entry.id === id), ...archive.find(id)];
  const related = new Map(purged.map((entry) => [entry.id, entry]));
  for (const { text, replaces = "" } of related.values()) {
    const ids = [
      ...SECTIONS.map((section) => entryId(section, text)),
      ...(/^[0-9a-f]{12}$/.test(replaces) ? [replaces] : []),
    ];
    for (const entry of ids.flatMap(withId)) if (!related.has(entry.id)) related.set(entry.id, entry);
  }
  const others = [...related.keys()].slice(purged.length).map(shortId);
  const exported = attempt(() => store.root && readText(join(store.root, "AGENTS.md")));
  return [
    others.length > 0 && `Copies or earlier wordings remain. To erase them too: claude-mem purge ${others.join(" ")}`,
    exported?.includes("claude-mem-md:begin") && "AGENTS.md has an exported copy. To refresh it: claude-mem export",
  ].filter((notice) => typeof notice === "string");
}
