import { type Entry, type Reason, shortId } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { listRecords, parseSupersedes } from "../format/archive-records.js";
import type { Archive } from "./archive.js";
import { listArchiveFiles, readArchiveBytes } from "./archive-listing.js";

type RetiredReason = Exclude<Reason, "aged">;
/** By id, why the archive has each as retired. */
export type Retired = Record<string, RetiredReason>;

/** A chat's start must not wait for a large archive, so only this much of its newest part is searched. */
const NEWEST = { files: 200, bytes: 1024 * 1024 };

/** Why `archive` has the live `entry` as retired, if it does. */
export function findRetiredReason({ id, text }: Entry, archive: Archive): RetiredReason | undefined {
  if (!archive.mayHaveRetired(text)) return undefined;
  const { reason = "aged", beside } = archive.find(id).findLast((copy) => copy.text === text) ?? {};
  const wasRepeated = beside === shortId(id);
  return reason === "aged" || wasRepeated ? undefined : reason;
}

/** The whole archive is opened only to confirm what its newest files suggest, or what was found `earlier`. */
export async function findRetired(
  store: Store,
  live: readonly Entry[],
  earlier: Retired = {},
  files = listArchiveFiles(store),
): Promise<Retired> {
  const suggested = await listRecentlyRetired(store, live, files);
  const suspects = live.filter(({ id }) => earlier[id] || suggested.has(id));
  if (suspects.length === 0) return {};
  const archive = await (await import("./archive.js")).openArchive(store).catch(() => undefined);
  const retired: Retired = {};
  for (const entry of suspects) {
    const reason = archive && findRetiredReason(entry, archive);
    if (reason) retired[entry.id] = reason;
  }
  return retired;
}

function readNewestFiles(store: Store, files: readonly string[]): Map<string, string> {
  const sources = new Map<string, string>();
  let size = 0;
  for (const file of files.slice(-NEWEST.files).reverse()) {
    if (size > NEWEST.bytes) break;
    const bytes = attempt(() => readArchiveBytes(store, file));
    size += bytes?.length ?? 0;
    sources.set(file, bytes?.toString() ?? "");
  }
  return sources;
}

/** A line without its bullet and its comment. */
const stripLine = (line: string): string =>
  (line.split("<!--", 1)[0] as string).replace(/^(?:\s*(?:[-*+]|\d+[.)])\s)+/, "").trim();

const listRetiredLines = (source: string): string[] =>
  source.split(/^(?=## .*\((?:aged|removed|replaced)\))/im).flatMap((part) => {
    const lines = part.split("\n");
    return /removed|replaced/i.test(lines[0] as string) ? lines : [];
  });

/** The ids that the newest files have as retired. Only a file with the first line of a `live` entry is parsed. */
async function listRecentlyRetired(
  store: Store,
  live: readonly Entry[],
  files: readonly string[],
): Promise<Set<string>> {
  const sources = [...readNewestFiles(store, files)];
  const starts = new Set(live.map(({ text }) => stripLine(text.split("\n", 1)[0] as string)));
  const likely = sources.filter(([, source]) => listRetiredLines(source).some((line) => starts.has(stripLine(line))));
  if (likely.length === 0) return new Set();
  const { parseArchive } = await import("../format/archive-file.js");
  const superseded = new Set(sources.flatMap(([, source]) => source.match(/^<!--.*/gm)?.map(parseSupersedes) ?? []));
  const records = likely.flatMap(([file, source]) => attempt(() => listRecords(parseArchive(file, source))) ?? []);
  return new Set(records.filter(({ name, reason }) => reason !== "aged" && !superseded.has(name)).map(({ id }) => id));
}
