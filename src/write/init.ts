import { existsSync, linkSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { errorCode, MemoryError } from "../core/errors.js";
import { labelOf, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import { excerpt, hasCjk, printable } from "../core/text.js";
import { type Language, userLanguage } from "../messages/language.js";
import { say } from "../messages/write.js";
import { clearCache } from "../store/cache-folders.js";
import { checkoutAt } from "../store/checkout.js";
import { pathIn, readStoreFile } from "../store/files.js";
import { personalStore, projectStore, realPath, workTreeTop } from "../store/locate.js";
import { makeFolder, writeFile } from "../store/owner.js";
import { readTemplate } from "../store/rules.js";
import { git, unlessGitFails } from "../store/run-git.js";
import { refuseHidden } from "../store/sparse.js";

/** The store of a project at `root`, unless that folder may not hold one. */
export function claimableStore(root: string): Store {
  const store = projectStore(root);
  if (store.root !== realPath(homedir())) return store;
  throw new MemoryError("home-folder", say.homeFolder());
}

/** Where `init` puts a memory. A project's goes at the top of the work tree, else in `folder`. */
export const locateNewStore = (folder: string, { global = false }): Store =>
  global ? personalStore() : claimableStore(workTreeTop(folder) ?? folder);

/** A clone's or a work tree's folder may have any name, and the title is the whole team's. */
function nameProject(root: string): string {
  const checkout = workTreeTop(root) === root ? checkoutAt(root) : undefined;
  if (!checkout) return basename(root);
  const url = unlessGitFails(() => git(root, ["config", "remote.origin.url"]));
  const remote = url?.match(/[/\\:]([\p{L}\p{N}_][\p{L}\p{N}_.-]*?)(?:\.git)?\/?$/u)?.[1];
  return remote ?? basename(basename(checkout.common) === ".git" ? dirname(checkout.common) : root);
}

/** Creates whichever of the memory's files are missing, and returns their names. Never overwrites. */
export function init(store: Store, { language, dryRun }: { language?: Language; dryRun?: boolean } = {}): string[] {
  const missing = [RULE_FILE, MEMORY_FILE].filter((name) => !existsSync(pathIn(store, name)));
  if (missing.length === 0) return [];
  if (store.root && missing.includes(MEMORY_FILE)) refuseHidden(store.root);
  const firstHeading = readStoreFile(store, MEMORY_FILE)?.match(/^##.*/m)?.[0];
  const chosen = language ?? (firstHeading ? (hasCjk(firstHeading) ? "zh" : "en") : userLanguage());
  const title = store.root ? excerpt(printable(nameProject(store.root))) : say.personalTitle()[chosen];
  for (const name of dryRun ? [] : missing) {
    makeFolder(store.folder);
    const content = readTemplate(chosen, name).replace("{{name}}", () => title);
    createWhole(join(store.folder, name), content);
  }
  return missing.reverse().map((name) => labelOf(store, name));
}

/** For a dry run: `store` if it has a memory, else a new one that lasts as long as this process. */
export function previewStore(store: Store): Store {
  if (existsSync(pathIn(store, MEMORY_FILE))) return store;
  const folder = realPath(mkdtempSync(join(tmpdir(), "claude-mem-preview-")));
  const preview = { ...store, label: store.folder, folder };
  process.once("exit", () => {
    clearCache(preview);
    rmSync(folder, { recursive: true, force: true });
  });
  init(preview);
  return preview;
}

/** Unlike a rename, a link never replaces what another process has just created; and no reader sees half a file. */
function createWhole(path: string, content: string): void {
  const staging = `${path}.${process.pid}.tmp`;
  try {
    writeFile(staging, content, "wx");
    linkSync(staging, path);
  } catch (error) {
    // Some file systems have no links.
    if (["EPERM", "ENOTSUP", "ENOSYS"].includes(errorCode(error) ?? "")) writeFile(path, content, "wx");
    else if (errorCode(error) !== "EEXIST") throw error;
  } finally {
    rmSync(staging, { force: true });
  }
}
