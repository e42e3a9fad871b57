import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../memory/change.js";
import type { Entry } from "../memory/entry.js";
import { clearCache } from "../store/cache.js";
import { ensureLocal } from "../store/files.js";
import { readRecord, saveRecord, slots } from "../store/history.js";
import type { Store } from "../store/store.js";

/** Erases purged entries from everything under local/ and from the cache. Earlier writes can then no longer be undone. */
export function forgetPurged(store: Store, changes: readonly Change[]): void {
  const texts = changes.filter(({ kind }) => kind === "purged").map(({ entry }) => entry.text);
  const holdsIt = (entry?: Entry): boolean => texts.some((text) => entry?.text.includes(text));
  for (const slot of slots(store)) {
    const record = readRecord(store, slot) ?? { time: "", command: "", changes: [] };
    const remaining = record.changes.filter(({ entry, previous }) => !holdsIt(entry) && !holdsIt(previous));
    saveRecord(store, slot, { time: record.time, command: record.command, changes: remaining, files: [] });
  }
  const quoted = texts.map((text) => JSON.stringify(text));
  for (const item of readdirSync(ensureLocal(store), { recursive: true, withFileTypes: true })) {
    const path = join(item.parentPath, item.name);
    const content = item.isFile() && item.name.endsWith(".json") ? readFileSync(path, "utf8") : "";
    if (quoted.some((text) => content.includes(text))) rmSync(path);
  }
  clearCache(store);
}
