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

/** The keys that one commit put into memory.md, and those that it took out. */
interface CommittedKeys {
  added: string[];
  dropped: string[];
  isRevert: boolean;
}

/** The latest first. */
function readCommittedKeys({ root }: Store): CommittedKeys[] {
  const log = readLog(root, `${MEMORY_FOLDER}/${MEMORY_FILE}`, "--format=%x00%B%x00", "-U0", "-Gsource:");
  return Array.from(log.matchAll(/\0([^\0]*)\0([^\0]*)/g), ([, message = "", patch = ""]) => {
    const lines = patch.split("\n").filter((line) => line.includes("source:"));
    const readKeys = (sign: string): Set<string> =>
      new Set(
        lines.filter((line) => line.startsWith(sign)).map((line) => arrivalKey(readEntry([line.slice(1)], true))),
      );
    const [before, after] = [readKeys("-"), readKeys("+")];
    return {
      added: [...after].filter((key) => !before.has(key)),
      dropped: [...before].filter((key) => !after.has(key)),
      isRevert: /^revert\b/i.test(message) || /^This reverts commit /m.test(message),
    };
  });
}

/** The keys that the latest commit to touch them took out, unless that is a revert. */
function listCommittedDeletions(commits: readonly CommittedKeys[]): string[] {
  const deleted = new Set<string>();
  for (const { added, dropped, isRevert } of commits.toReversed()) {
    for (const key of added) deleted.delete(key);
    for (const key of isRevert ? [] : dropped) deleted.add(key);
  }
  return [...deleted];
}

/**
 * Tests whether the imported entry with a key was deleted in an editor, which leaves no trace in the Markdown.
 * If all that came in together is missing and no commit deleted it, git took the import back.
 * `readPresent` may read the whole archive, so it is called only for a key that the memory once had.
 */
export function makeDeletedKeyTest(store: Store, readPresent: () => ReadonlySet<string>): (key: string) => boolean {
  const commits = readCommittedKeys(store);
  const done = readOwnImports(store);
  const batches = [...done, ...commits.map(({ added }) => added)];
  const deletions = listCommittedDeletions(commits);
  const everHeld = new Set([...batches.flat(), ...deletions]);
  let deleted: Set<string> | undefined;
  function findDeleted(present: ReadonlySet<string>): Set<string> {
    const thinned = batches.filter((keys) => keys.some((key) => present.has(key)));
    const undone = new Set(readOwnImports(store, "undone").flat());
    const redone = new Set(done.flat());
    const missing = [...thinned.flat(), ...deletions].filter((key) => !present.has(key));
    return new Set(missing.filter((key) => !undone.has(key) || redone.has(key)));
  }
  return (key) => {
    if (!everHeld.has(key)) return false;
    deleted ??= findDeleted(readPresent());
    return deleted.has(key);
  };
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
