import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { watch } from "chokidar";

const RESTART_MS = 100;

/** A function that runs `action` once, `delay` after it is called, however often it is called meanwhile. */
export function throttle(delay: number, action: () => void): () => void {
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    setTimeout(() => {
      isWaiting = false;
      action();
    }, delay);
  };
}

/**
 * Calls `onChange` when a path in `folder` that matters changes. It watches the folder and not its files, which editors
 * replace by renaming; and from its parent, since a checkout may replace the folder itself.
 */
export function observe(
  folder: string,
  matters: (path: string) => boolean,
  onChange: () => void,
  onError: (error: unknown) => void,
): Promise<void> {
  const parent = dirname(folder);
  const isWatched = (path: string): boolean => path === parent || path === folder || matters(path);
  const watcher = watch(parent, {
    ignored: (path) => !isWatched(join(path)),
    ignoreInitial: true,
    followSymlinks: false,
  });
  let isRestarting = false;
  const restart = async (): Promise<void> => {
    await watcher.close();
    await observe(folder, matters, onChange, onError);
    onChange();
  };
  // When a folder is replaced at once, chokidar goes on watching the deleted one.
  watcher.on("raw", (event, name, details) => {
    const path = join((details as { watchedPath?: string }).watchedPath ?? parent, name ?? "");
    if (isRestarting || event !== "rename" || !isWatched(path)) return;
    isRestarting = path === folder || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
    if (isRestarting) setTimeout(() => restart().catch(onError), RESTART_MS);
  });
  return new Promise((resolve) => watcher.on("all", onChange).on("error", onError).on("ready", resolve));
}
