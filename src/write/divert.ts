// A write that goes to a change file, and a purge while there are any.
import type { Plan } from "../core/draft.js";
import { type Effect, listEffects } from "../core/effect.js";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { plainId, spellingKey } from "../core/id.js";
import { labelOf } from "../core/store.js";
import { dropEffects } from "../format/change-file.js";
import { checkSize, type MemoryDocument, parseMemory } from "../format/document.js";
import { isBlank, splitLines } from "../format/lines.js";
import { renderMemory } from "../format/render-memory.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/changes.js";
import { say as sayOfFormat } from "../messages/format.js";
import { listSuperseded, planArchive } from "../store/archive-plan.js";
import { makeApplier, readAllChanges, readChanges } from "../store/change-files.js";
import type { ChangeNames } from "../store/change-listing.js";
import { planChangeFile } from "../store/change-plan.js";
import type { FileChange } from "../store/commit.js";
import { readPurgedIds } from "../store/purge-markers.js";
import { buildView, type View } from "../store/view.js";
import type { Context, Rendered } from "./overflow.js";

const parseStored = (found: View): MemoryDocument => (found.stored ? parseMemory(found.stored.source, found) : found);

/** Renders a plan into a change file. Nothing ages, and memory.md changes only where no effect can say the same. */
export function renderChange(
  found: View,
  base: MemoryDocument,
  planned: Plan,
  names: ChangeNames,
  context: Context,
): Rendered {
  const { store, archive } = context;
  const restored = new Set(planned.changes.flatMap(({ kind, entry }) => (kind === "restored" ? entry.id : [])));
  const effects = listEffects(found.entries, planned.entries, planned.archived, restored);
  const addition = { effects, supersedes: listSuperseded(archive, planned) };
  const change =
    effects.length + addition.supersedes.length > 0 ? planChangeFile(store, names, addition, base.language) : undefined;
  // What leaves the memory is copied to the file too, and must be able to leave.
  if (effects.some(({ action }) => action === "added") && change) checkSize(change.document.source);
  const kept = new Set([...planned.entries, ...planned.archived].map(plainId));
  const marked = readPurgedIds(store);
  const purged = marked.filter((id) => !kept.has(id));
  const viewOf = (source: string): View => {
    const earlier = readChanges(store, names.pending).filter(({ file }) => file !== change?.file.name);
    const pending = makeApplier(change ? [...earlier, change.document] : earlier, archive.findFiled);
    return buildView({ source, purged }, found, pending);
  };

  let source = found.stored?.source ?? found.source;
  const isIndependent = base === found && purged.length === marked.length && effects.every(isPlainAddition);
  let document = isIndependent ? renderMemory(found, planned.entries) : viewOf(source);
  const notices: Message[] = [];
  const index = context.reindex ? planArchive(archive, NO_MOVES, context, base.language).index : undefined;
  if (base.source !== found.source || index) {
    const [stored, wanted] = [parseStored(found), renderMemory(base, planned.entries, index)];
    if (describeLayout(wanted, stored) !== describeLayout(document, stored)) {
      source = renderMemory(wanted, placeStored(stored, wanted)).source;
      document = viewOf(source);
      notices.push(say.otherText({ file: labelOf(store) }));
    }
  }
  if (listIds(document.entries) !== listIds(planned.entries))
    throw new MemoryError("unstorable", sayOfFormat.unstorable());
  const files = change ? [change.file] : [];
  return { document, source, files, changeFile: change?.file.name, changes: planned.changes, notices };
}

/** It goes to the end of its section, whatever the earlier files hold. */
const isPlainAddition = ({ action, entry }: Effect): boolean => action === "added" && !entry.replaces && !entry.group;

const NO_MOVES = { archived: [], unarchived: [], purged: [] };

const listIds = (entries: readonly Entry[]): string => [...new Set(entries.map(plainId))].sort().join();

/** The lines of `document` that are no entry, and between them the entries that `stored` has too. */
function describeLayout(document: MemoryDocument, stored: MemoryDocument): string {
  const lines = splitLines(document.source);
  const known = new Set(stored.entries.map(spellingKey));
  for (const entry of document.entries) {
    lines.fill("", entry.span.start, entry.span.end);
    if (known.has(spellingKey(entry))) lines[entry.span.start] = entry.id;
  }
  return lines.filter((line) => !isBlank(line)).join("\n");
}

/** The entries of memory.md, each where it or its new wording stands in `wanted`. */
function placeStored(stored: MemoryDocument, wanted: MemoryDocument): Entry[] {
  const ids = new Set(stored.entries.map(({ id }) => id));
  const places = new Map(wanted.entries.map((entry) => [ids.has(entry.id) ? entry.id : entry.replaces, entry]));
  return stored.entries.map((entry) => {
    const place = places.get(entry.id);
    return place?.section === entry.section
      ? { ...entry, span: place.span, group: place.group }
      : { ...entry, span: undefined };
  });
}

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
