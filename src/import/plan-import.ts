import { type Entry, shortId } from "../core/entry.js";
import { isHardRule } from "../core/hard-rule.js";
import { withDistinctIds } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import { pairRewordings } from "../core/similarity.js";
import { isAsImported, readStamp, WITHDRAWN } from "../core/stamp.js";
import type { MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say as core } from "../messages/core.js";
import { say } from "../messages/import.js";
import type { Intent } from "../write/write.js";
import { type ImportItem, RANK, toEntry } from "./content.js";
import { chooseWhatFits } from "./fit.js";
import { type Following, followSources, retireDropped, type Stored } from "./follow.js";
import { findNewItems } from "./new-items.js";
import type { ParsedSource } from "./read-source.js";
import { planRetirement } from "./retire.js";
import { replaceAged, replaceWithLive } from "./revision.js";

/** What became of one source's entries. */
export interface SourceTally {
  file: string;
  added: number;
  archived: number;
  /** Entries of this memory that the source has since reworded, moved or given another scope. */
  updated?: number;
  /** Entries of this memory that the source has since replaced or removed. */
  retired?: number;
  /** Already in the memory, its archive, or an earlier source. */
  known: number;
}

export interface ImportPlan extends Intent {
  tallies: SourceTally[];
  /** What goes to the archive without having been live. */
  unlisted: ImportItem[];
}

export const putInArchive = (item: ImportItem): Operation => ({
  op: "put",
  entry: { ...toEntry(item), reason: item.reason ?? "aged" },
});

export const placeNotices = ({ source: { name }, notices }: ParsedSource): Message[] =>
  notices.map(({ line, message }) => core.inFile({ place: line ? `${name}:${line}` : name, cause: message }));

/** Another memory's stamps speak of its own files, not of those here that have their names. */
function withoutStamps(content: ParsedSource): ParsedSource {
  const unstamp = (item: ImportItem): ImportItem =>
    item.entry.imported === WITHDRAWN ? item : { ...item, entry: { ...item.entry, imported: undefined } };
  return { ...content, items: content.items.map(unstamp) };
}

/** `adjust` may change what follows from the sources, before anything is planned from it. */
export async function planImport(
  stored: Stored,
  given: readonly ParsedSource[],
  adjust?: (following: Following) => void,
): Promise<ImportPlan> {
  const following = await followSources(stored, given.map(withoutStamps));
  adjust?.(following);
  const { revision, dropped, moved, handedOver } = following;
  const retirement = planRetirement(stored.store, following.parsed, revision.remaining(), stored.archive);
  const { parsed, retired } = retirement;
  const found = findNewItems(stored, retirement, following);
  const keepFromSource = (entries: readonly Entry[], index: number): Entry[] =>
    entries.filter(({ source }) => source === parsed[index]?.source.name);
  const newItems = found.newItems.map((own, index) => {
    const outdated = keepFromSource(dropped, index).filter((entry) => !revision.withdrawn.has(entry));
    return retireDropped(revision, outdated, own);
  });

  const items = [...newItems.flat(), ...handedOver.map((item) => ({ ...item, returns: true }))];
  const gone = new Set(retired.flat().map((operation) => "id" in operation && operation.id));
  const remaining = revision.remaining().filter(({ id }) => !gone.has(id));
  const fitting = chooseStaying(items, stored.document, remaining);
  const revised = revision.toIntent();
  return {
    replacement: revised.replacement,
    operations: [...revised.operations, ...retired.flat(), ...storeItems(items, fitting, remaining)],
    notices: [
      ...parsed.flatMap(placeNotices),
      ...retirement.notices,
      ...following.notices,
      ...found.notices,
      ...noteRewordings(remaining, items),
    ],
    unlisted: items.filter((item) => !fitting.has(item)),
    tallies: parsed.map(({ source, items: all }, index) => {
      const [own = [], unknown = []] = [newItems[index], found.newItems[index]];
      const added = own.filter((item) => fitting.has(item)).length;
      const reworded = unknown.length - own.length;
      return {
        file: source.name,
        added,
        archived: own.length - added,
        updated: reworded + keepFromSource(moved, index).length || undefined,
        retired: (retired[index]?.length ?? 0) + keepFromSource(dropped, index).length - reworded || undefined,
        known: all.length - unknown.length,
      };
    }),
  };
}

/** The operations that put the `fitting` items beside the `remaining` entries, and the others in the archive. */
function storeItems(items: ImportItem[], fitting: ReadonlySet<ImportItem>, remaining: Entry[]): Operation[] {
  // A short block or an assistant's cap takes a section from its top, so the groups that matter most go there.
  const staying = items.filter((item) => fitting.has(item)).sort((a, b) => (a.groupRank ?? 0) - (b.groupRank ?? 0));
  const leaving = items.filter((item) => !fitting.has(item));
  const liveIds = new Set([...remaining, ...staying.map(toEntry)].map(({ id }) => id));
  return [
    ...withDistinctIds(staying.map(toEntry)).flatMap((entry, at): Operation[] =>
      staying[at]?.returns && !entry.isTwin ? replaceWithLive(entry) : [{ op: "put", entry }],
    ),
    ...leaving.map((item) => {
      const isReturning = item.returns && item.reason !== "removed" && !liveIds.has(toEntry(item).id);
      return isReturning ? replaceAged(toEntry(item)) : putInArchive(item);
    }),
  ];
}

/** A new hard rule may take the room of advice that an earlier import brought, which the write then ages out. */
function chooseStaying(items: ImportItem[], document: MemoryDocument, remaining: Entry[]): Set<ImportItem> {
  const fitting = chooseWhatFits(items, document, remaining);
  const important = items.filter(({ rank, reason }) => !reason && rank <= RANK.scopedHard);
  if (important.every((item) => fitting.has(item))) return fitting;
  const firm = remaining.filter((entry) => entry.pinned || !isAsImported(entry) || isHardRule(entry.text));
  return firm.length < remaining.length ? chooseWhatFits(important, document, firm) : fitting;
}

/** Tells where a person and the source have each reworded one entry. */
function noteRewordings(remaining: readonly Entry[], items: readonly ImportItem[]): Message[] {
  const reworded = remaining.filter((entry) => readStamp(entry) && !isAsImported(entry));
  if (reworded.length === 0) return [];
  return [...pairRewordings(reworded, items.map(toEntry))]
    .filter(([theirs, ours]) => theirs.source === ours.source)
    .map(([theirs, ours]) =>
      say.reworded({ ours: shortId(ours.id), name: ours.source ?? "", theirs: shortId(theirs.id) }),
    );
}
