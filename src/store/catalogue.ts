// What a write needs to know of each archive file without parsing it.
import type { Reason } from "../core/entry.js";
import { hashString } from "../core/hash.js";
import { formerId, listBothIds } from "../core/id.js";
import { foldSource } from "../core/normalize.js";
import { CHANGES_FOLDER, type Store } from "../core/store.js";
import { type ArchiveDocument, mayBeInvalid, type StoredEntry } from "../format/archive-file.js";
import type { ArchiveSummary } from "../format/archive-index.js";
import { type ArchiveRecord, foldedMark, nameRecords } from "../format/archive-records.js";
import { skimArchive, summarize } from "./archive-documents.js";
import { cachedPerArchiveFile } from "./archive-files.js";

export interface CataloguedFile {
  file: string;
  /** The file's checksum. */
  key: number;
  summary: ArchiveSummary;
  supersedes: string[];
  isFold: boolean;
  /** Its `Sources` as JSON, and then a line for each entry. */
  data: Buffer;
  /** Where `data` has yet to be made: quicker ways to tell what the file holds. */
  skimmed?: {
    /** False if it has none of these spellings of a text. */
    mayHold(spellings: RegExp): boolean;
    /** The file without its ids. */
    read(): ArchiveDocument;
    readSources(): Sources;
    /** Whether an id or a former one starts with `prefix`. */
    hasId(prefix: string): boolean;
    /** Whether it has `text` as removed or replaced. */
    hasRetired(text: string): boolean;
  };
}

/** Where the entries of a file came from. */
interface Sources {
  hasImported: boolean;
  names: string[];
}

const sourcesOf = (entries: readonly StoredEntry[]): Sources => ({
  hasImported: entries.some(({ imported }) => imported),
  names: [...new Set(entries.flatMap(({ source }) => source ?? []))],
});

export function mayHoldImports(item: CataloguedFile, isSource: (name: string) => boolean): boolean {
  const { hasImported, names }: Sources =
    item.skimmed?.readSources() ?? JSON.parse(item.data.toString("utf8", 0, item.data.indexOf("\n")));
  return hasImported || names.some(isSource);
}

/** A tab stands before the id and the former id, so that one search finds either. */
function formatCatalogueLine(entry: StoredEntry): string {
  const { id, reason, text } = entry;
  const former = formerId(entry);
  return `\n\t${id} ${reason} ${hashString(text)} ${foldedMark(entry)}${former === id ? "" : ` \t${former}`}`;
}

export function parseCatalogue({ file, data }: CataloguedFile): ArchiveRecord[] {
  const lines = data.toString("latin1").split("\n\t").slice(1);
  const rows = lines.map((line) => line.split(" ") as [string, Reason, string, string]);
  const names = nameRecords(
    file,
    rows.map(([id, , , folded]) => ({ id, folded })),
  );
  return rows.map(([id, reason, textKey], at) => ({ name: names[at] as string, id, reason, textKey, file }));
}

type Outline = Pick<CataloguedFile, "summary" | "supersedes" | "isFold">;

const outlineOf = (document: ArchiveDocument): Outline => ({
  summary: summarize(document, new Set()),
  supersedes: document.supersedes,
  isFold: document.entries.some(foldedMark),
});

const formatData = ({ entries }: ArchiveDocument): Buffer =>
  Buffer.from(`${JSON.stringify(sourcesOf(entries))}\n${entries.map(formatCatalogueLine).join("")}`);

const listRetired = ({ entries }: ArchiveDocument): string[] =>
  entries.filter(({ reason }) => reason !== "aged").map(({ text }) => text);

/** Parses the file only for what is asked of it. */
function catalogueLater(store: Store, file: string, source: string, parse: Parse): CataloguedFile {
  let outline: Outline | undefined;
  let document: ArchiveDocument | undefined;
  let data: Buffer | undefined;
  let folded: string | undefined;
  let ids: string | undefined;
  let retired: Set<string> | undefined;
  let withoutIds: ArchiveDocument | undefined;
  const skim = (): ArchiveDocument => {
    withoutIds ??= document ?? skimArchive(store, file, source);
    return withoutIds;
  };
  const readOutline = (): Outline => {
    outline ??= outlineOf(skim());
    return outline;
  };
  // A broken file stops a write whether or not there is a catalogue.
  if (mayBeInvalid(source)) readOutline();
  return {
    file,
    key: 0,
    get summary() {
      return readOutline().summary;
    },
    get isFold() {
      return readOutline().isFold;
    },
    supersedes: file === CHANGES_FOLDER || source.includes("supersedes") ? readOutline().supersedes : [],
    get data() {
      document ??= parse(file, source);
      data ??= formatData(document);
      return data;
    },
    skimmed: {
      mayHold(spellings) {
        folded ??= foldSource(source);
        return file === CHANGES_FOLDER || spellings.test(folded);
      },
      read: skim,
      readSources: () => sourcesOf(file === CHANGES_FOLDER || /source:|imported:/i.test(source) ? skim().entries : []),
      hasId(prefix) {
        ids ??= `\t${skim().entries.flatMap(listBothIds).join("\t")}`;
        return ids.includes(`\t${prefix}`);
      },
      hasRetired(text) {
        retired ??= new Set(file === CHANGES_FOLDER || /removed|replaced/i.test(source) ? listRetired(skim()) : []);
        return retired.has(text);
      },
    },
  };
}

type Parse = (file: string, source: string) => ArchiveDocument;

/** With `isLast`, a large archive that has no catalogue yet gets one from another process. */
export function readCatalogue(store: Store, parse: Parse, isLast: boolean): Promise<CataloguedFile[]> {
  async function putOff(): Promise<CataloguedFile[] | undefined> {
    const files = await (await import("./large-archive.js")).readLargeArchive(store);
    return files?.map(({ file, source }) => catalogueLater(store, file, source, parse));
  }
  return cachedPerArchiveFile(
    store,
    "catalogue",
    async (file, source) => {
      const document = parse(file, source);
      return { ...outlineOf(document), data: formatData(document) };
    },
    { withoutCache: isLast ? putOff : undefined },
  );
}
