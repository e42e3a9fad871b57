// A purge while there are change files.
import type { Plan } from "../core/draft.js";
import { dropEffects } from "../format/change-file.js";
import { renderMemory } from "../format/render-memory.js";
import { planArchive } from "../store/archive-plan.js";
import { makeApplier, readAllChanges } from "../store/change-files.js";
import type { ChangeNames } from "../store/change-listing.js";
import type { FileChange } from "../store/commit.js";
import { readPurgedIds } from "../store/purge-markers.js";
import { buildView, parseStored, type View } from "../store/view.js";
import type { Context, Rendered } from "./render-plan.js";

/** Erases what a plan purges from each file that holds it, and folds nothing. */
export function renderPurge(found: View, planned: Plan, names: ChangeNames, context: Context): Rendered {
  const { store, archive } = context;
  // An entry that one branch reworded and another moved has another id in its file.
  const live = found.entries.filter(({ id }) => planned.purged.includes(id));
  const ids = new Set([...planned.purged, ...live.flatMap(({ origin }) => origin?.id ?? [])]);
  const { files, index } = planArchive(archive, planned, context, found.language);
  const stored = parseStored(found);
  const staying = stored.entries.filter(({ id }) => !ids.has(id));
  const { source } = renderMemory(stored, staying, files.length > 0 ? index : undefined);

  const erased: FileChange[] = [];
  const documents = readAllChanges(store).flatMap((before) => {
    const after = dropEffects(before, ids);
    if (after !== before)
      erased.push({ name: before.file, before: before.source, during: before.source, after: after.source });
    return names.pending.includes(before.file) ? after : [];
  });
  const pending = makeApplier(documents, archive.findFiled);
  const document = buildView({ source, purged: readPurgedIds(store) }, found, pending);
  return { document, source, files: [...files, ...erased], changes: planned.changes, notices: [] };
}
