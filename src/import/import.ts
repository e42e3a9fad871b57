import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { groupBy } from "../core/collections.js";
import { readStamp } from "../core/stamp.js";
import { isInside, type Store } from "../core/store.js";
import { shellArgument } from "../core/text.js";
import type { MemoryDocument } from "../format/document.js";
import { splitLines } from "../format/lines.js";
import type { Message } from "../messages/catalogue.js";
import { say as sayOfSources } from "../messages/discover.js";
import { say } from "../messages/import.js";
import { findSourceFile } from "../store/sources.js";
import { type Receipt, type Snapshot, write } from "../write/write.js";
import { AUTO_MEMORY } from "./discover.js";
import { type Following, readStored, type Stored } from "./follow.js";
import { addIncluded } from "./includes.js";
import { type ImportPlan, placeNotices, planImport, putInArchive, type SourceTally } from "./plan-import.js";
import { templateText } from "./read-memory.js";
import { type ParsedSource, readSources } from "./read-source.js";
import { listCurrent, withoutSteps } from "./revision.js";
import type { Source } from "./source.js";

export interface ImportReceipt extends Receipt {
  sources: SourceTally[];
  /** The texts that went to the archive without having been live. */
  unlisted: Set<string>;
}

/**
 * Imports `sources` in one write, so that one undo reverts it. Never changes a source.
 * If they are all that `areDiscovered`, it also tells which earlier sources are gone.
 */
export async function importSources(
  store: Store,
  given: readonly Source[],
  { dryRun = false, areDiscovered = false } = {},
): Promise<ImportReceipt> {
  const sources = addIncluded(store, given);
  const parsed = await readSources(sources.filter(({ passedOver }) => !passedOver));
  let planned: ImportPlan | undefined;
  const receipt = await write(store, { command: "import", dryRun }, async (snapshot) => {
    const stored = readStored(store, snapshot, parsed);
    const adjust = areDiscovered ? (following: Following) => unstampGoneSources(stored, sources, following) : undefined;
    planned = planRestore(parsed, snapshot) ?? (await planImport(stored, parsed, adjust));
    return { ...planned, isCopied: true };
  });
  if (sources.length === 0) receipt.notices.push(say.nothingFound());
  receipt.notices.push(...sources.flatMap((source) => describePassedOver(store, source)));
  const unlisted = new Set(planned?.unlisted.map(({ entry }) => entry.text));
  return { ...receipt, changes: withoutSteps(receipt.changes), sources: planned?.tallies ?? [], unlisted };
}

function describePassedOver({ root }: Store, { name, path, passedOver }: Source): Message[] {
  if (!passedOver || !path) return [];
  const real = realpathSync.native(path);
  const argument = root && isInside(root, real) ? relative(process.cwd(), path) : real;
  const command = `claude-mem import ${root ? "" : "--global "}${shellArgument(argument)}`;
  return [sayOfSources.passedOver[passedOver]({ name, command })];
}

/** A file is often deleted because it has been imported. So its entries stay, and lose the stamp that ties them to it. */
function unstampGoneSources(
  { store, document, archived }: Stored,
  sources: readonly Source[],
  following: Following,
): void {
  const { revision, notices } = following;
  const stamped = listCurrent(document.entries, archived).filter((entry) => readStamp(entry) && !revision.has(entry));
  for (const own of groupBy(stamped, (entry) => `${readStamp(entry)?.origin} ${entry.source}`).values()) {
    const [name = "", origin] = [own[0]?.source, own[0] && readStamp(own[0])?.origin];
    const neighbours = sources.filter((source) => source.origin === origin && source.isPrivate);
    const isGone = origin
      ? neighbours.length > 0 && name.startsWith(AUTO_MEMORY) && !neighbours.some((source) => source.name === name)
      : !findSourceFile(store, name);
    if (!isGone) continue;
    for (const entry of own) revision.amend(entry, { imported: undefined });
    notices.push(say.gone({ name, path: shellArgument(name), count: own.length }));
  }
}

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
    unlisted: archived,
  };
}

function isUntouched({ source, entries }: MemoryDocument): boolean {
  const template = new Set(splitLines(templateText()));
  const isFromTemplate = (line: string, row: number): boolean => template.has(line) || (row === 0 && /^# /.test(line));
  return entries.length === 0 && splitLines(source).every(isFromTemplate);
}
