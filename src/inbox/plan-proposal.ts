import type { Change } from "../core/change.js";
import { localDay } from "../core/dates.js";
import type { PlanContext } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { entryId, hasId } from "../core/id.js";
import type { PublicOperation } from "../core/operation.js";
import { plan } from "../core/plan.js";
import { modelIdPrefix, refuseReplaced } from "../core/replacements.js";
import { SECTIONS, type Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import type { Proposal } from "../store/inbox.js";
import { makeMasker } from "../store/masks.js";
import type { ScannedDocument } from "../store/memory-file.js";
import { lastShown } from "../store/notes.js";

/** What one operation would do, or why it cannot. */
interface Planned {
  /** The memory afterwards. */
  entries: readonly Entry[];
  changes: Change[];
  refusal?: MemoryError;
}

export function planOperation(entries: readonly Entry[], operation: PublicOperation, context: PlanContext): Planned {
  try {
    if ("id" in operation) modelIdPrefix(operation.id);
    const planned = plan(entries, [operation], context);
    if (operation.op === "remove" && planned.changes.length === 0) refuseReplaced(operation.id, entries, context);
    return planned;
  } catch (error) {
    if (error instanceof MemoryError) return { entries, changes: [], refusal: error };
    throw error;
  }
}

/** The entry that an update or removal acts on. */
export const targetOf = (operation: PublicOperation, { changes: [change] }: Planned): Entry | undefined =>
  "id" in operation ? (change?.previous ?? change?.entry) : undefined;

/** A hand edit leaves no trace of an update's entry, but the id that the update would give depends on the section. */
export const findIntendedSection = ({ operation, becomes }: Proposal): Section | undefined =>
  SECTIONS.find((section) => "text" in operation && entryId(section, operation.text) === becomes);

/** Opens the archive only if an operation names an entry. */
export async function readPlanContext(
  store: Store,
  document: ScannedDocument,
  operations: readonly PublicOperation[],
): Promise<PlanContext> {
  const namesEntry = operations.some((operation) => "id" in operation);
  const archive = namesEntry ? await (await import("../store/archive.js")).openArchive(store) : undefined;
  return {
    today: localDay(new Date()),
    now: new Date().toISOString(),
    root: store.root,
    findArchived: archive?.find ?? (() => []),
    mask: makeMasker(document),
    readShown: () => lastShown(store),
  };
}

const summaryOf = (entries: readonly Entry[]): Entry[] => entries.filter(({ section }) => section === "summary");
export const summaryIds = (entries: readonly Entry[]): string => Array.from(summaryOf(entries), ({ id }) => id).join();

/** Whether a proposed summary would replace one from a later day, or one that was saved directly since. */
export function hasNewerSummary({ over, time }: Proposal, entries: readonly Entry[]): boolean {
  if (over === undefined || over === summaryIds(entries)) return false;
  const day = localDay(new Date(time));
  const known = over.split(",").filter(Boolean);
  return summaryOf(entries)
    .filter((entry) => !known.some((id) => hasId(entry, id)))
    .some(({ date, source }) => (date ?? "") > day || !source || source === "mcp");
}
