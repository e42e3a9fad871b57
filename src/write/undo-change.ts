// Other branches may have a change file once it is committed, so a write to it is taken back by another change file.
import { type Effect, isDeparture } from "../core/effect.js";
import type { Store } from "../core/store.js";
import { listRecords } from "../format/archive-records.js";
import { joinDepartures } from "../format/change-file.js";
import { openArchive } from "../store/archive.js";
import { parseValidChange } from "../store/change-files.js";
import { listChanges } from "../store/change-listing.js";
import { planChangeFile } from "../store/change-plan.js";
import type { FileChange } from "../store/commit.js";
import { readMemory } from "../store/memory-file.js";

/** The change file that reverses what one write added to another. */
export async function planReversal(store: Store, { name, before, after }: FileChange): Promise<FileChange> {
  const [earlier, later] = [parseValidChange(store, name, before ?? ""), parseValidChange(store, name, after ?? "")];
  const archive = await openArchive(store);
  const superseded = later.supersedes
    .slice(earlier.supersedes.length)
    .flatMap((record) => archive.findRecords(record.slice(0, 12)).find((known) => known.name === record)?.entry ?? []);
  const written = listRecords(joinDepartures([later])).slice(joinDepartures([earlier]).entries.length);
  const wasArchived = new Set(superseded.map(({ id }) => id));

  const effects: Effect[] = [];
  const own = later.effects.slice(earlier.effects.length);
  for (const [at, { action, entry }] of [...own.entries()].reverse()) {
    const [previous, next] = [own[at - 1], own[at + 1]];
    if (action === "before" || action === "after")
      effects.push({ action: action === "before" ? "after" : "before", entry });
    else if (!isDeparture(action)) {
      const isUpdate = previous?.action === "replaced" && [entry.id, entry.replaces].includes(previous.entry.id);
      if (isUpdate || !wasArchived.has(entry.id)) effects.push({ action: isUpdate ? "replaced" : "removed", entry });
    } else if (next?.action === "added" && next.entry.replaces === entry.id)
      effects.push({ action: "added", entry: { ...entry, replaces: next.entry.id } });
    else if (!wasArchived.has(entry.id)) effects.push({ action: "added", entry });
  }
  for (const entry of superseded) effects.push({ action: entry.reason, entry: { ...entry, folded: undefined } });
  const addition = { effects, supersedes: written.map((record) => record.name) };
  return planChangeFile(store, listChanges(store), addition, (await readMemory(store)).language).file;
}
