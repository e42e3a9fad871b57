// A write that goes to a change file.
import type { Plan } from "../core/draft.js";
import { type Effect, listEffects } from "../core/effect.js";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { plainId, spellingKey } from "../core/id.js";
import { labelOf } from "../core/store.js";
import { checkSize, type MemoryDocument } from "../format/document.js";
import { isBlank, splitLines } from "../format/lines.js";
import { renderMemory } from "../format/render-memory.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/changes.js";
import { say as sayOfFormat } from "../messages/format.js";
import { listSuperseded, planArchive } from "../store/archive-plan.js";
import { makeApplier, readChanges } from "../store/change-files.js";
import type { ChangeNames } from "../store/change-listing.js";
import { planChangeFile } from "../store/change-plan.js";
import { readPurgedIds } from "../store/purge-markers.js";
import { buildView, parseStored, type View } from "../store/view.js";
import type { Context, Rendered } from "./render-plan.js";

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
  const isIndependent =
    base === found && !context.reindex && purged.length === marked.length && effects.every(isPlainAddition);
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
  return { document, source, files, changeFile: change?.file.name, isIndependent, changes: planned.changes, notices };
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
