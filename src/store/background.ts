import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { packagePath, type Store } from "../core/store.js";

interface BackgroundOptions {
  env?: Record<string, string>;
  /** It runs in the project's folder. Others stay out, since Windows cannot remove the folder that a process works in. */
  isInProject?: boolean;
  /** If it cannot be started. By default nothing happens, and the work waits for the next occasion. */
  onError?(): void;
}

/** Runs one of our commands on `store`, in a process that outlives this one. */
export function runInBackground(store: Store, args: readonly string[], options: BackgroundOptions = {}): void {
  const { env, isInProject, onError = () => {} } = options;
  const folder = store.root ?? store.folder;
  spawn(process.execPath, [packagePath("bin/claude-mem.js"), ...(isInProject ? [] : ["-C", folder]), ...args], {
    cwd: isInProject ? folder : dirname(process.execPath),
    // Node would write its cache into a home that may have been removed meanwhile.
    env: { ...process.env, ...env, NODE_DISABLE_COMPILE_CACHE: "1" },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  })
    .on("error", onError)
    .unref();
}
