import { statSync } from "node:fs";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { readStamp } from "../core/stamp.js";
import type { Store } from "../core/store.js";
import { shellArgument } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/sources.js";
import { readArchiveKey } from "../store/archive-listing.js";
import { cached } from "../store/cache.js";
import { readDocument } from "../store/memory-file.js";
import { readMemoryFiles } from "../store/memory-source.js";
import { findSourceFile } from "../store/sources.js";

const MOST_NAMED = 5;

function describeFile(path: string | undefined): string {
  const stats = path === undefined ? undefined : statSync(path);
  return `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

/** What to do about the project's files that have changed or gone since they were imported. */
export async function suggestImports(store: Store): Promise<Message[]> {
  const memory = readMemoryFiles(store).key;
  const archive = readArchiveKey(store);
  if (!store.root || (!archive && !memory.includes("source:"))) return [];
  const key = `${memory}\n${archive}`;
  const { names, stamped, imports } = await cached(store, "sources", key, () => listSources(store));
  const sources = names.map((name) => ({ name, path: findSourceFile(store, name) }));
  const present = sources.filter(({ path }) => path);
  const gone = sources.filter(({ name, path }) => !path && stamped.includes(name)).map(({ name }) => name);
  const versions = present.map(({ path }) => describeFile(path)).join();
  const changed =
    present.length > 0
      ? await cached(store, "changed-sources", imports + versions, () => findChanged(store, present))
      : [];
  const steps = gone.slice(0, MOST_NAMED).map((name) => say.gone({ name, path: shellArgument(name) }));
  if (changed.length === 0) return steps;
  const paths = changed.map(shellArgument).join(" ");
  return [say.changed({ names: changed, paths }), ...steps];
}

interface Imported {
  names: string[];
  /** The sources of entries that have a stamp. */
  stamped: string[];
  /** The same while no entry from these sources comes or goes, so that other writes need no new comparison. */
  imports: string;
}

/** Release 0.1.0 wrote no stamps. Other sources, such as a chat or a document that a fact cites, are not imports. */
const UNSTAMPED_IMPORT = /(?:CLAUDE|AGENTS|GEMINI|instructions)\.md$|rules(?:$|\/)|^memory-bank\//;

async function readArchivedImports(store: Store): Promise<ArchivedEntry[]> {
  const archive = await (await import("../store/archive.js")).openArchiveQuickly(store);
  return archive.findForImport((name) => UNSTAMPED_IMPORT.test(name));
}

async function listSources(store: Store): Promise<Imported> {
  const archived = await readArchivedImports(store);
  const entries: Entry[] = [
    ...(await readDocument(store)).entries,
    ...archived.filter(({ reason }) => reason === "aged"),
  ];
  const own = entries.filter((entry) => entry.source && !readStamp(entry)?.origin);
  const stamped = own.filter(readStamp).map(({ source = "" }) => source);
  const unstamped = own.flatMap(({ source = "" }) => (UNSTAMPED_IMPORT.test(source) ? source : []));
  const others = own.flatMap((entry) => readStamp(entry)?.others ?? []);
  const names = new Set([...stamped, ...unstamped, ...others]);
  const imports = own.filter(({ source = "" }) => names.has(source)).map((entry) => `${entry.id} ${entry.imported}`);
  return { names: [...names].sort(), stamped: [...new Set(stamped)], imports: [...names, ...imports].sort().join() };
}

/** Those that an import would take something from. One that it would refuse has changed too. */
async function findChanged(store: Store, sources: readonly { name: string; path?: string }[]): Promise<string[]> {
  try {
    return await (await import("./preview.js")).listOutdated(store, sources);
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    return sources.map(({ name }) => name).filter((name) => name === error.details.file);
  }
}
