// What the memory and its sources held earlier, from git and the undo history.
import type { Entry } from "../core/entry.js";
import { hashText, readStamp } from "../core/stamp.js";
import { makeStandsInTest } from "../core/stands-in.js";
import { MEMORY_FILE, MEMORY_FOLDER, type Store } from "../core/store.js";
import { readEntry } from "../format/entry-lines.js";
import { listRecords, readRecord } from "../store/history.js";
import { git, readBlobs, readOffline, unlessGitFails } from "../store/run-git.js";

type Arrival = Pick<Entry, "text" | "source" | "imported">;

const MOST_COMMITS = 200;

/** Names a text of a source, also after it was reworded. */
export const arrivalKey = (entry: Arrival): string =>
  `${entry.source}\n${readStamp(entry)?.text ?? hashText(entry.text)}`;

/** A partial clone must not fetch old versions for this. */
const askGit = <T>(action: () => T): T | undefined => unlessGitFails(() => readOffline({}, action));

function readLog(root: string | undefined, file: string, ...args: string[]): string {
  const log = ["log", `-${MOST_COMMITS}`, "--no-color", "--no-ext-diff", "--no-textconv", ...args];
  return (root && askGit(() => git(root, [...log, "--", `:(literal)${file}`]))) || "";
}

/** For each import in this clone that is in `state`, the keys of what it put in memory.md. */
function readOwnImports(store: Store, state: "done" | "undone" = "done"): string[][] {
  return listRecords(store).flatMap((slot) => {
    const record = slot.state === state ? readRecord(store, slot) : undefined;
    if (record?.command !== "import") return [];
    const entered = record.changes.filter(({ kind }) => kind === "added" || kind === "updated");
    return [entered.map(({ entry }) => arrivalKey(entry))];
  });
}

/**
 * The keys of imported entries that were deleted in an editor, which leaves no trace in the Markdown.
 * If all that came in together is missing from `present`, git took the import back, and nobody chose among it.
 */
export function findDeleted(store: Store, present: ReadonlySet<string>): Set<string> {
  const log = readLog(store.root, `${MEMORY_FOLDER}/${MEMORY_FILE}`, "--format=%x00", "-U0", "-Gsource:");
  const committed = log.split("\0").map((patch) => {
    const readKeys = (sign: string): string[] =>
      patch
        .split("\n")
        .filter((line) => line.startsWith(sign) && line.includes("source:"))
        .map((line) => arrivalKey(readEntry([line.slice(1)], true)));
    const before = new Set(readKeys("-"));
    return readKeys("+").filter((key) => !before.has(key));
  });
  const done = readOwnImports(store);
  const batches = [...done, ...committed].filter((keys) => keys.some((key) => present.has(key)));
  const undone = new Set(readOwnImports(store, "undone").flat());
  const redone = new Set(done.flat());
  return new Set(batches.flat().filter((key) => !present.has(key) && (!undone.has(key) || redone.has(key))));
}

/** Those of `entries`, which have no stamp, that are certain to be the words of the project's file `name`. */
export function findOnceImported<T extends Entry>(store: Store, name: string, entries: readonly T[]): T[] {
  const { root } = store;
  if (!root || entries.length === 0) return [];
  const changes = readLog(root, name, "--format=", "--raw", "--no-abbrev");
  const blobs = Array.from(changes.matchAll(/^:\d+ 100\d+ \w+ (\w+)/gm), ([, blob = ""]) => blob);
  const versions = askGit(() => [...readBlobs(root, blobs).values()].map(String)) ?? [];
  const stood = makeStandsInTest(versions);
  const imported = new Set(readOwnImports(store).flat());
  return entries.filter((entry) => imported.has(arrivalKey(entry)) || stood(entry));
}
