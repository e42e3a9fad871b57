// What bears on the files that an agent has touched, and on a command's output. This runs after every tool call, and
// nearly always finds nothing, which it decides from the tables of cues without reading an entry.

import { addTo } from "../core/collections.js";
import { type ArchivedEntry, type Entry, shortId } from "../core/entry.js";
import { isExclusion, withoutExclusions } from "../core/paths.js";
import type { Store } from "../core/store.js";
import { withIndexes } from "../store/entry-index.js";
import { fromPersonal } from "../store/personal.js";
import { readSettings } from "../store/settings.js";
import { openTables, type Table } from "./cues/open-tables.js";
import { type Column, CUE, QUOTE_CUES_NEEDED, type Question, type TableEntry } from "./cues/table.js";
import { ERROR_LINE, hashText, listOutputKeys } from "./cues/words.js";

/** It is given what is listed so far and must keep no count, since a look may be taken again. */
export type UnwantedTest = (hit: Pick<WorkHit, "entry" | "place">, listed: readonly WorkHit[]) => Promise<boolean>;

export interface Work extends Question {
  /** Ids to pass over in `aboutFiles`, such as those that the chat has seen. */
  exclude?: ReadonlySet<string>;
  /** Others to pass over there. It is asked only of those that would be listed. */
  isUnwanted?: UnwantedTest;
  /** The process ends soon, and may leave the indexing of a large archive to another. */
  isLast?: boolean;
}

export interface WorkHit {
  entry: Entry | ArchivedEntry;
  place: Table["place"];
  /** As much of the id as `restore` needs. */
  shortId: string;
}

/** Each list has the best first. Nothing is noted as used, since the caller may deliver only some. */
export interface WorkRecall {
  aboutFiles: WorkHit[];
  quoted: WorkHit[];
}

const MAX_ABOUT_FILES = 12;
/** How many entries are held against an output. */
const MAX_QUOTING = 30;
/** A name that more entries have than this points to none of them. */
const MAX_NAME_OWNERS = 5;
/** Of a long output, this many characters are read from each end. */
export const OUTPUT_END = 4000;

interface Candidate {
  table: Table;
  number: number;
  rank: number;
  /** The entry's text names only an ending that another file has too, or a folder that holds most of the project. */
  isVague?(entry: Entry): Promise<boolean>;
}

export const recallForWork = (store: Store, work: Work): Promise<WorkRecall> =>
  withIndexes(
    () => recall(store, work),
    ({ aboutFiles, quoted }) => [...aboutFiles, ...quoted],
  );

const openPersonalTables = async (store: Store): Promise<Table[]> =>
  (await fromPersonal(store, async (own) => (readSettings(store).personal ? openTables(own) : []))).items;

async function recall(store: Store, work: Work): Promise<WorkRecall> {
  const { files, output } = work;
  if (files.length === 0 && !output) return { aboutFiles: [], quoted: [] };
  const personal = await openPersonalTables(store);
  const ends = output.length > 2 * OUTPUT_END ? `${output.slice(0, OUTPUT_END)}\n${output.slice(-OUTPUT_END)}` : output;
  const tables = [...(await openTables(store, work.isLast ? { files, output: ends } : undefined)), ...personal];
  return {
    aboutFiles: files.length > 0 ? await findAboutFiles(store, tables, work) : [],
    quoted: ends ? await findQuoted(tables, ends) : [],
  };
}

/** The live or aged entries, also personal ones, that have one of these whole ids. */
export const recallByIds = (store: Store, ids: ReadonlySet<string>): Promise<WorkHit[]> =>
  withIndexes(async () => findByIds([...(await openTables(store)), ...(await openPersonalTables(store))], ids));

async function findByIds(tables: readonly Table[], ids: ReadonlySet<string>): Promise<WorkHit[]> {
  const wanted = new Set(Array.from(ids, (id) => Number.parseInt(shortId(id), 16)));
  const found: Candidate[] = [];
  for (const table of tables)
    table.read("shortIds").forEach((id, number) => {
      // The row of a replaced or removed entry holds only its id and reason.
      if (wanted.has(id) && "text" in readEntry(table, number)) found.push({ table, number, rank: 0 });
    });
  return (await readHits(tables, found, found.length)).filter(({ entry }) => ids.has(entry.id));
}

function findAboutFiles(store: Store, tables: readonly Table[], work: Work): Promise<WorkHit[]> {
  /** An entry that excludes some of the files must be about one of the others. */
  async function isKeptOut(entry: TableEntry, table: Table, number: number): Promise<boolean> {
    if (!entry.paths.some(isExclusion)) return false;
    const { isExcluded } = await import("../core/globs.js");
    const others = work.files.filter((file) => !isExcluded(entry.paths, file));
    return !findByFiles(store, [table], others).some((candidate) => candidate.number === number);
  }
  const found = findByFiles(store, tables, work.files).map(
    ({ isVague, ...candidate }): Candidate => ({
      ...candidate,
      isVague: async (entry) =>
        (await isKeptOut(entry, candidate.table, candidate.number)) || Boolean(await isVague?.(entry)),
    }),
  );
  return readHits(tables, found, MAX_ABOUT_FILES, work);
}

const readValue = (table: Table, column: Column, at: number): number => table.read(column, at, at + 1)[0] as number;
const readEntry = (table: Table, number: number): TableEntry => JSON.parse(table.row(number));

function findByFiles(store: Store, tables: readonly Table[], files: readonly string[]): Candidate[] {
  const keys = new Map<string, Candidate["isVague"]>();
  for (const file of files) {
    keys.set(CUE.path + file, undefined);
    for (let at = file.indexOf("/"); at >= 0; at = file.indexOf("/", at + 1)) {
      const ending = file.slice(at + 1);
      let answer: Promise<boolean> | undefined;
      keys.set(
        CUE.folder + file.slice(0, at),
        async ({ paths }) =>
          withoutExclusions(paths).length === 0 &&
          (await import("./cues/wide-folders.js")).holdsMostFiles(store, file.slice(0, at)),
      );
      keys.set(CUE.ending + ending, () => {
        answer ??= import("./cues/same-names.js").then(({ hasSameName }) => hasSameName(store, file, ending));
        return answer;
      });
    }
  }
  const found: Candidate[] = [];
  for (const table of tables) {
    const pathKeys = table.read("pathKeys");
    for (const [source, literal] of table.facts)
      if (files.some((file) => file.includes(literal) && new RegExp(source).test(file)))
        keys.set(CUE.glob + source, undefined);
    for (const [cue, isVague] of keys) {
      const key = hashText(cue);
      for (let at = pathKeys.indexOf(key); at >= 0; at = pathKeys.indexOf(key, at + 1))
        found.push({
          table,
          number: readValue(table, "pathOwners", at),
          rank: readValue(table, "pathRanks", at),
          isVague,
        });
    }
  }
  return found;
}

/** Where `values` has one of `keys`. A loop of ours would run in V8's interpreter, and be optimised too late to gain. */
function findPlaces(values: Int32Array, keys: ReadonlySet<number>): number[] {
  // The array stores true as 1.
  const marks = values.map(keys.has as unknown as (key: number) => number, keys);
  const places: number[] = [];
  for (let at = marks.indexOf(1); at >= 0; at = marks.indexOf(1, at + 1)) places.push(at);
  return places;
}

/** Entries of which the output has enough pairs of words in a row. */
function findByPairs(table: Table, keys: ReadonlySet<number>): Candidate[] {
  // A run that is long enough covers one of every so many keys, so the others need no look.
  const places = findPlaces(table.read("quoteSamples"), keys);
  if (places.length === 0) return [];
  const [quoteKeys, owners] = [table.read("quoteKeys"), table.read("quoteOwners")];
  const found: Candidate[] = [];
  for (let at = 0, end = 0; at < places.length; at++) {
    let start = (places[at] as number) * QUOTE_CUES_NEEDED;
    if (start < end) continue;
    const number = owners[start] as number;
    end = start + 1;
    while (owners[start - 1] === number && keys.has(quoteKeys[start - 1] as number)) start--;
    while (owners[end] === number && keys.has(quoteKeys[end] as number)) end++;
    if (end - start >= QUOTE_CUES_NEEDED) found.push({ table, number, rank: end - start });
  }
  return found;
}

/** Entries about a failure with a name that the output has, and few other entries do. */
function findByNames(table: Table, keys: ReadonlySet<number>): Candidate[] {
  const nameKeys = table.read("nameKeys");
  const found = new Map<number, number[]>();
  for (const at of findPlaces(nameKeys, keys)) addTo(found, nameKeys[at] as number, at);
  const rare = [...found.values()].filter(({ length }) => length <= MAX_NAME_OWNERS).flat();
  return rare.map((at) => ({ table, number: readValue(table, "nameOwners", at), rank: 0 }));
}

async function findQuoted(tables: readonly Table[], output: string): Promise<WorkHit[]> {
  const keys = listOutputKeys(output);
  const found = tables.flatMap((table) => findByPairs(table, keys));
  const named = tables.flatMap((table) => findByNames(table, keys));
  if (named.length > 0 && ERROR_LINE.test(output)) found.push(...named);
  if (found.length === 0) return [];
  const { keepAboutOutput } = await import("./cues/match-output.js");
  return keepAboutOutput(await readHits(tables, found, MAX_QUOTING), output);
}

/** The best candidates' entries, each once. Of two with one rank, the live one comes first, and then the later. */
async function readHits(
  tables: readonly Table[],
  found: Candidate[],
  limit: number,
  { exclude, isUnwanted }: Partial<Work> = {},
): Promise<WorkHit[]> {
  found.sort((a, b) => b.rank - a.rank || tables.indexOf(a.table) - tables.indexOf(b.table) || b.number - a.number);
  const hits = new Map<string, WorkHit>();
  for (const { table, number, isVague } of found) {
    if (hits.size === limit) break;
    const entry = readEntry(table, number);
    if (hits.has(entry.id) || exclude?.has(entry.id) || (await isVague?.(entry))) continue;
    if (await isUnwanted?.({ entry, place: table.place }, [...hits.values()])) continue;
    const others = readSameShortId(tables, table, number, entry.id);
    // After a merge, what aged on one branch may have been replaced on the other.
    if (entry.reason && others.some(({ id, reason }) => id === entry.id && reason === "replaced")) continue;
    const isAmbiguous = others.some(({ id }) => id !== entry.id);
    hits.set(entry.id, { entry, place: table.place, shortId: isAmbiguous ? entry.id : shortId(entry.id) });
  }
  return [...hits.values()];
}

/** The other entries that have this one's short id. */
function readSameShortId(tables: readonly Table[], own: Table, number: number, id: string): TableEntry[] {
  const wanted = Number.parseInt(shortId(id), 16);
  const entries: TableEntry[] = [];
  for (const table of tables) {
    const shortIds = table.read("shortIds");
    for (let at = shortIds.indexOf(wanted); at >= 0; at = shortIds.indexOf(wanted, at + 1))
      if (table !== own || at !== number) entries.push(readEntry(table, at));
  }
  return entries;
}
