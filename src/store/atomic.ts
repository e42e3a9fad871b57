import { chmodSync, chownSync, lstatSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "../core/errors.js";
import { inheritOwner, makeFolder } from "./owner.js";
import { rename } from "./rename.js";

/**
 * Writes what is to become `target` at `staging`, flushed to disk and with the target's mode and owner, and returns the
 * step that puts it in place. Staging every file first means that a full disk is met before any has changed.
 */
export function stage(target: string, content: string, staging: string): () => void {
  const stats = statSync(target, { throwIfNoEntry: false });
  // Whatever is there, even a link, must not be written through.
  if (lstatSync(staging, { throwIfNoEntry: false })) attempt(() => unlinkSync(staging));
  try {
    writeFileSync(staging, content, { flag: "wx", flush: true, mode: stats?.mode });
  } catch (error) {
    attempt(() => unlinkSync(staging));
    throw Object.assign(error as Error, { path: target });
  }
  if (stats) {
    // Only root may give a file away, and some mounts have one owner and mode for everything.
    attempt(() => chownSync(staging, stats.uid, stats.gid));
    attempt(() => chmodSync(staging, stats.mode));
  }
  return () => {
    if (!stats) makeFolder(dirname(target));
    rename(staging, target);
    if (!stats) inheritOwner(target);
  };
}

/** Replaces any file whole or not at all. A link at `path` is replaced, so pass a real path. */
export function writeAtomically(path: string, content: string): void {
  makeFolder(dirname(path));
  const staging = `${path}.${process.pid}.tmp`;
  try {
    stage(path, content, staging)();
  } catch (error) {
    attempt(() => unlinkSync(staging));
    throw error;
  }
}
