// What every way in does first.
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { detectLanguageWith } from "../messages/language.js";
import { freezeCaches } from "../store/cache.js";
import { findProject, personalStore, requireProject } from "../store/locate.js";
import { readUserConfig } from "../store/settings.js";

export { pinStamps } from "../store/archive-listing.js";
export { nameAmongNested } from "../store/locate.js";
export { makeFolder } from "../store/owner.js";

/** Messages then follow CMEM_LANG, the `language` setting, or the locale. */
export function useUserLanguage(): void {
  detectLanguageWith(() => {
    const { CMEM_LANG, LC_ALL, LC_MESSAGES, LANG } = process.env;
    const chosen = CMEM_LANG || attempt(readUserConfig)?.values.language || LC_ALL || LC_MESSAGES || LANG;
    // Windows keeps its locale in no variable. Elsewhere, starting Intl would only cost time.
    const name = chosen || (process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "");
    return /^zh/i.test(name) ? "zh" : "en";
  });
}

/** @throws {MemoryError} `no-project`, with its cause. */
export async function openProject(folder: string): Promise<Store> {
  const store = findProject(folder);
  if (store) return store;
  (await import("../store/sparse.js")).refuseHidden(folder);
  return requireProject(folder);
}

/** The project's memory at or above the working folder, or the personal one, which is created on first use. */
export async function openStore({ global = false, dryRun = false, creates = true } = {}): Promise<Store> {
  if (dryRun) freezeCaches();
  if (!global) return { ...(await openProject(process.cwd())), isOfCommand: true };
  const { init, previewStore } = await import("./init.js");
  if (dryRun) return previewStore(personalStore());
  if (creates) init(personalStore());
  return personalStore();
}

export const findProjectRoot = (): string | undefined => findProject(process.cwd())?.root;
