import { localDay } from "../../core/dates.js";
import type { Store } from "../../core/store.js";
import { readCache, writeCache } from "../../store/cache.js";

const CACHE = "shared-file-names";

/** Whether the project has another file than `file` that ends with `ending`, so that a text may mean either. */
export async function hasSameName(store: Store, file: string, ending: string): Promise<boolean> {
  // A yes leaves the hook with nothing to say, which must be quick the next time.
  const today = localDay(new Date());
  const shared = readCache<string[]>(store, CACHE, today).current ?? [];
  if (shared.includes(ending)) return true;
  const { gitRecords, unlessGitFails } = await import("../../store/run-git.js");
  const pattern = `:(glob)**/${ending.replace(/[[*?]/g, "\\$&")}`;
  const list = (...options: string[]): string[] =>
    unlessGitFails(() => gitRecords(store.root ?? store.folder, ["ls-files", "-z", ...options, "--", pattern])) ?? [];
  // The index comes first, since a hook may have no time to walk a large work tree.
  const tracked = new Set(list("--cached"));
  const files = tracked.size > 1 ? tracked : new Set([...tracked, ...list("--others", "--exclude-standard")]);
  if (files.size > 1) writeCache(store, CACHE, today, [...shared, ending]);
  return [...files].some((other) => other !== file);
}
