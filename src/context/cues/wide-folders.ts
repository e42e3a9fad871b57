import { localDay } from "../../core/dates.js";
import { attempt } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { readCache, writeCache } from "../../store/cache.js";
import { allowedWait, noteWait } from "../../store/git-wait.js";

const CACHE = "widest-folder";
/** A smaller folder is a narrow scope, however little else there is. */
const FEWEST_FILES = 50;

/** Whether `folder` holds most of the files that git tracks in the project. */
export async function holdsMostFiles(store: Store, folder: string): Promise<boolean> {
  const today = localDay(new Date());
  let widest = readCache<string>(store, CACHE, today).current;
  if (widest === undefined) {
    const { gitRecords, readOffline } = await import("../../store/run-git.js");
    const began = Date.now();
    const list = (): string[] => gitRecords(store.root ?? store.folder, ["ls-files", "-z"]);
    const files = attempt(() => readOffline({ deadline: began + allowedWait() }, list));
    noteWait(Date.now() - began);
    if (!files) return false;
    widest = findWidestFolder(files);
    writeCache(store, CACHE, today, widest);
  }
  return widest.startsWith(`${folder}/`);
}

/** The deepest folder that holds most of the sorted `files`, with its slash. Empty if there is none. */
function findWidestFolder(files: readonly string[]): string {
  // A folder's files follow each other, so more than half of them include the middle one.
  const parts = (files[files.length >> 1] ?? "").split("/").slice(0, -1);
  const folders = parts.map((_, at) => `${parts.slice(0, at + 1).join("/")}/`);
  const least = Math.max(FEWEST_FILES, (files.length >> 1) + 1);
  return folders.findLast((folder) => files.filter((file) => file.startsWith(folder)).length >= least) ?? "";
}
