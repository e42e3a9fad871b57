import { basename, dirname, resolve } from "node:path";
import { type Entry, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { toProjectPath } from "../core/paths.js";
import { isAsImported, readStamp } from "../core/stamp.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/import.js";
import { type Receipt, write } from "../write/write.js";
import { hashFolder } from "./discover.js";
import { isFrom, listSourceFiles } from "./follow.js";
import { planImport } from "./plan-import.js";
import { listCurrent, withoutSteps } from "./revision.js";
import type { Source } from "./source.js";

const MOST_NAMED = 10;
const FILE_NAME = /\.\w+$/;

const isReworded = (entry: Entry): boolean => (readStamp(entry) ? !isAsImported(entry) : entry.replaces !== undefined);

/** Retires what was imported from `file`, live or aged, in one write. The file need not exist any more. */
export async function removeSource(store: Store, file: string, { dryRun = false } = {}): Promise<Receipt> {
  const receipt = await write(store, { command: "remove", dryRun }, async ({ document, archive }) => {
    const names = [file, toProjectPath(resolve(file), store.root), basename(resolve(file))];
    const archived = archive.findForImport((name) => names.includes(name) || FILE_NAME.test(name));
    const current = listCurrent(document.entries, archived);
    const source = findSource(store, file, current);
    const own = current.filter((entry) => isFrom(entry, source) || (!entry.imported && entry.source === source.name));
    // It is as if the file had been emptied, so that a text that other sources hold too stays theirs.
    return planImport({ store, document, archive, archived }, [{ source, items: [], notices: [] }], (following) => {
      following.dropped = own.filter((entry) => !isReworded(entry) && !following.revision.has(entry));
      following.notices = [];
      const ids = own.filter(isReworded).map(({ id }) => shortId(id));
      if (ids.length > 0) following.notices.push(say.keptReworded({ ids }));
      const count = own.length - ids.length - following.dropped.length;
      if (count > 0) following.notices.push(say.keptShared({ count }));
    });
  });
  return { ...receipt, changes: withoutSteps(receipt.changes) };
}

/** `file` is a path, or the name that entries give as their source. */
function findSource({ root }: Store, file: string, current: readonly Entry[]): Source {
  const path = resolve(file);
  const inProject = toProjectPath(path, root);
  const named = current.find(({ source }) => source === file);
  const meanings: Source[] = [
    inProject ? { name: inProject, path } : { name: basename(path), path, origin: hashFolder(dirname(path)) },
    { name: file, path, origin: named && readStamp(named)?.origin },
  ];
  const source = meanings.find((meant) =>
    current.some((entry) => isFrom(entry, meant) || (!meant.origin && listSourceFiles(entry).includes(meant.name))),
  );
  if (source) return source;
  const names = [...new Set(current.flatMap(listImportedNames))].slice(0, MOST_NAMED);
  const explanation = names.length > 0 ? say.unknownSource({ names }) : say.noSource();
  throw new MemoryError("unknown-source", explanation, { file });
}

const listImportedNames = (entry: Entry): string[] => {
  const { source = "" } = entry;
  const stamp = readStamp(entry);
  return stamp || FILE_NAME.test(source) ? [source, ...(stamp?.others ?? [])] : [];
};
