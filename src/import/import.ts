import { entryId, withDistinctIds } from "../core/id.js";
import { factKey } from "../core/normalize.js";
import type { Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { splitLines } from "../format/lines.js";
import type { Message } from "../messages/catalogue.js";
import { say as core } from "../messages/core.js";
import { say } from "../messages/import.js";
import { type Intent, type Receipt, type Snapshot, write } from "../write/write.js";
import { type ImportItem, toEntry } from "./content.js";
import type { Source } from "./discover.js";
import { chooseWhatFits } from "./fit.js";
import { readPassages } from "./passages.js";
import { readAroundEntries, templateText } from "./read-memory.js";
import { type ParsedSource, readSources } from "./read-source.js";
import { planRetirement, type Retirement } from "./retire.js";

/** What became of one source's entries. */
interface SourceTally {
  file: string;
  added: number;
  archived: number;
  /** Entries of this memory that the source, an export, has since replaced or removed. */
  retired?: number;
  /** Already in the memory, its archive, or an earlier source. */
  known: number;
}

export interface ImportReceipt extends Receipt {
  sources: SourceTally[];
}

/** Imports `sources` in one write, so that one undo reverts it. Never changes a source. */
export async function importSources(
  store: Store,
  sources: readonly Source[],
  { dryRun = false } = {},
): Promise<ImportReceipt> {
  const parsed = await readSources(sources);
  let tallies: SourceTally[] = [];
  const receipt = await write(store, { command: "import", dryRun }, (snapshot) => {
    const planned = planRestore(parsed, snapshot) ?? planImport(store, parsed, snapshot);
    tallies = planned.tallies;
    return { ...planned, isCopied: true };
  });
  if (sources.length === 0) receipt.notices.push(say.nothingFound());
  return { ...receipt, sources: tallies };
}

type ImportPlan = Intent & { tallies: SourceTally[] };

const putInArchive = (item: ImportItem): Operation => ({
  op: "put",
  entry: { ...toEntry(item), reason: item.reason ?? "aged" },
});

const placeNotices = ({ source: { name }, notices }: ParsedSource): Message[] =>
  notices.map(({ line, message }) => core.inFile({ place: line ? `${name}:${line}` : name, cause: message }));

/** An export read into a memory that nobody has written in becomes that memory. */
function planRestore(parsed: readonly ParsedSource[], { document, archive }: Snapshot): ImportPlan | undefined {
  const [only] = parsed;
  if (parsed.length > 1 || !only?.wholeMemory || archive.summaries().length > 0 || !isUntouched(document))
    return undefined;
  const { wholeMemory, items, source } = only;
  // Whatever has a line is in that memory already.
  const archived = items.filter(({ reason, line }) => reason && !line);
  return {
    replacement: { document: wholeMemory, changes: wholeMemory.entries.map((entry) => ({ kind: "added", entry })) },
    operations: archived.map(putInArchive),
    notices: placeNotices({ ...only, notices: only.notices.filter(({ line }) => !line) }),
    tallies: [{ file: source.name, added: wholeMemory.entries.length, archived: archived.length, known: 0 }],
  };
}

function isUntouched({ source, entries }: MemoryDocument): boolean {
  const template = new Set(splitLines(templateText()));
  const isFromTemplate = (line: string, row: number): boolean => template.has(line) || (row === 0 && /^# /.test(line));
  return entries.length === 0 && splitLines(source).every(isFromTemplate);
}

function planImport(store: Store, given: readonly ParsedSource[], snapshot: Snapshot): ImportPlan {
  const retirement = planRetirement(store, given, snapshot);
  const { parsed, retired, remaining } = retirement;
  const newItems = findNewItems(retirement, snapshot);
  const items = newItems.flat();
  const fitting = chooseWhatFits(items, snapshot.document, remaining);
  // A short block or an assistant's cap takes a section from its top, so the groups that matter most go there.
  const staying = items.filter((item) => fitting.has(item)).sort((a, b) => (a.groupRank ?? 0) - (b.groupRank ?? 0));
  const leaving = items.filter((item) => !fitting.has(item));
  return {
    operations: [
      ...retired.flat(),
      ...withDistinctIds(staying.map(toEntry)).map((entry): Operation => ({ op: "put", entry })),
      ...leaving.map(putInArchive),
    ],
    notices: [...parsed.flatMap(placeNotices), ...retirement.notices],
    tallies: parsed.map(({ source, items: all }, index) => {
      const own = newItems[index] ?? [];
      const added = own.filter((item) => fitting.has(item)).length;
      const [archived, known] = [own.length - added, all.length - own.length];
      return { file: source.name, added, archived, known, retired: retired[index]?.length || undefined };
    }),
  };
}

/** For each source, what neither the memory nor its archive has in any section, nor an earlier source. */
function findNewItems({ parsed, remaining, successors }: Retirement, { document, archive }: Snapshot): ImportItem[][] {
  const own = readPassages(splitLines(document.source), new Map());
  const around = readAroundEntries(document, own, { name: "", siblings: new Set() }, "").map(({ entry }) => entry);
  const live = new Set([...remaining, ...around].map(({ text }) => factKey(text)));
  const hasArchive = archive.summaries().length > 0;
  const isArchived = ({ entry: { text } }: ImportItem, key: string): boolean =>
    hasArchive &&
    SECTIONS.some((section) => archive.find(entryId(section, text)).some((copy) => factKey(copy.text) === key));
  const hasSummary = remaining.some(({ section }) => section === "summary");
  const [earlier, headings] = [new Set<string>(), new Set<string | undefined>([undefined])];

  return parsed.map(({ items, isMemory }) => {
    const unknown = items
      .map((item) => ({ item, key: factKey(item.entry.text) }))
      .filter(({ item, key }) => !live.has(key) && (successors.has(item) || !isArchived(item, key)));
    for (const { item, key } of unknown) if (!earlier.has(key)) headings.add(item.entry.group);
    const here = new Set<string>();
    const newItems = unknown.flatMap(({ item, key }): ImportItem | [] => {
      const { section, group } = item.entry;
      const archived: ImportItem = { ...item, reason: item.reason ?? "aged" };
      if (earlier.has(key)) {
        // A repeat is kept, in the archive, only for the sake of a heading that would be lost without it.
        if (headings.has(group)) return [];
        headings.add(group);
        return archived;
      }
      // The same words under another heading say something else.
      const place = `${section}\n${group}\n${key}`;
      if (!isMemory && here.has(place)) return [];
      here.add(place);
      return section === "summary" && hasSummary ? archived : item;
    });
    for (const { item, key } of unknown) if (!item.reason) earlier.add(key);
    return newItems;
  });
}
