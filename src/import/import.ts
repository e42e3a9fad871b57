import type { Entry } from "../core/entry.js";
import { entryId, withDistinctIds } from "../core/id.js";
import { factKey } from "../core/normalize.js";
import type { Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { splitLines } from "../format/lines.js";
import { renderedLineCount } from "../format/render-memory.js";
import { type Intent, type Receipt, type Snapshot, write } from "../write/write.js";
import type { Source } from "./discover.js";
import type { Find } from "./find.js";
import { chooseStayers } from "./fit.js";
import { readPassages } from "./passages.js";
import { aroundEntries } from "./read-memory.js";
import { readSources, type SourceReading, templateText } from "./read-source.js";
import { planRetirement, type Retirement } from "./retire.js";

/** What became of one source's entries. */
export interface SourceTally {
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

/** The archive index is never longer than this. */
const LONGEST_INDEX = ["1", "2", "3", "4", "5"];

/** Imports `sources` in one write, so that one undo reverts it. Never changes a source. */
export async function importSources(
  store: Store,
  sources: readonly Source[],
  { dryRun = false } = {},
): Promise<ImportReceipt> {
  const readings = await readSources(sources);
  let tallies: SourceTally[] = [];
  const receipt = await write(store, { command: "import", dryRun }, (snapshot) => {
    const decided = restoration(readings, snapshot) ?? merger(store, readings, snapshot);
    tallies = decided.tallies;
    return decided;
  });
  return { ...receipt, sources: tallies };
}

type Decision = Intent & { tallies: SourceTally[] };

const entryOf = ({ entry }: Find): Entry => ({ ...entry, id: entryId(entry.section, entry.text) });
const archiving = (find: Find): Operation => ({
  op: "put",
  entry: { ...entryOf(find), reason: find.reason ?? "aged" },
});

const noticesOf = ({ source, remarks }: SourceReading): string[] =>
  remarks.map(({ line, message }) => `${source.name}${line ? `:${line}` : ""}: ${message}`);

/** An export read into a memory that nobody has written in becomes that memory. */
function restoration(readings: readonly SourceReading[], { document, archive }: Snapshot): Decision | undefined {
  const [only] = readings;
  if (readings.length > 1 || !only?.layout || archive.summaries().length > 0 || !isUntouched(document))
    return undefined;
  const { layout, finds, source } = only;
  // Whatever has a line is in the layout already.
  const archived = finds.filter(({ reason, line }) => reason && !line);
  return {
    replacement: { document: layout, changes: layout.entries.map((entry) => ({ kind: "added", entry })) },
    operations: archived.map(archiving),
    notices: noticesOf({ ...only, remarks: only.remarks.filter(({ line }) => !line) }),
    tallies: [{ file: source.name, added: layout.entries.length, archived: archived.length, known: 0 }],
  };
}

function isUntouched({ source, entries }: MemoryDocument): boolean {
  const template = new Set(splitLines(templateText()));
  return (
    entries.length === 0 &&
    splitLines(source).every((line, row) => template.has(line) || (row === 0 && /^# /.test(line)))
  );
}

function merger(store: Store, given: readonly SourceReading[], snapshot: Snapshot): Decision {
  const { document } = snapshot;
  const retirement = planRetirement(store, given, snapshot);
  const { readings, retired, remaining } = retirement;
  const news = newFinds(retirement, snapshot);
  const finds = news.flat();
  const stayers = chooseStayers(finds, {
    bytesUsed: Buffer.byteLength(document.source),
    linesWith: (chosen, hasLeavers) =>
      renderedLineCount(
        document,
        [...remaining, ...chosen.map(entryOf)],
        hasLeavers || remaining.length < document.entries.length ? LONGEST_INDEX : undefined,
      ),
  });
  // A short block or a host's cap takes a section from its top, so the groups that matter most go there.
  const staying = finds.filter((find) => stayers.has(find)).sort((a, b) => (a.groupRank ?? 0) - (b.groupRank ?? 0));
  const leaving = finds.filter((find) => !stayers.has(find));
  return {
    operations: [
      ...retired.flat(),
      ...withDistinctIds(staying.map(entryOf)).map((entry): Operation => ({ op: "put", entry })),
      ...leaving.map(archiving),
    ],
    notices: [...readings.flatMap(noticesOf), ...retirement.notices],
    tallies: readings.map(({ source, finds: all }, index) => {
      const own = news[index] ?? [];
      const added = own.filter((find) => stayers.has(find)).length;
      const [archived, known] = [own.length - added, all.length - own.length];
      return { file: source.name, added, archived, known, retired: retired[index]?.length || undefined };
    }),
  };
}

/** For each source, what neither the memory nor its archive has in any section, nor an earlier source. */
function newFinds({ readings, remaining, successors }: Retirement, { document, archive }: Snapshot): Find[][] {
  const own = readPassages(splitLines(document.source), new Map());
  const around = aroundEntries(document, own, { name: "", siblings: new Set() }, "").map(({ entry }) => entry);
  const live = new Set([...remaining, ...around].map(({ text }) => factKey(text)));
  const hasArchive = archive.summaries().length > 0;
  const isArchived = (text: string): boolean =>
    hasArchive &&
    SECTIONS.some((section) =>
      archive.find(entryId(section, text)).some((copy) => factKey(copy.text) === factKey(text)),
    );
  const hasSummary = remaining.some(({ section }) => section === "summary");
  const [earlier, headings] = [new Set<string>(), new Set<string | undefined>([undefined])];

  return readings.map(({ finds, isMemory }) => {
    const unknown = finds
      .map((find) => ({ find, key: factKey(find.entry.text) }))
      .filter(({ find, key }) => !live.has(key) && (successors.has(find) || !isArchived(find.entry.text)));
    for (const { find, key } of unknown) if (!earlier.has(key)) headings.add(find.entry.group);
    const here = new Set<string>();
    const news = unknown.flatMap(({ find, key }): Find | [] => {
      const { section, group } = find.entry;
      const shelved: Find = { ...find, reason: find.reason ?? "aged" };
      // A repeat is kept, in the archive, only for the sake of a heading that would be lost without it.
      if (earlier.has(key)) return headings.size < headings.add(group).size ? shelved : [];
      // The same words under another heading say something else.
      if (!isMemory && here.size === here.add(`${section}\n${group}\n${key}`).size) return [];
      return section === "summary" && hasSummary ? shelved : find;
    });
    for (const { find, key } of unknown) if (!find.reason) earlier.add(key);
    return news;
  });
}
