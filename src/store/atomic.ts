import { renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { inheritOwner, makeFolder } from "./owner.js";

/**
 * Writes what is to become `target` at `staging`, flushed to disk and with the target's mode and owner, and returns the
 * step that puts it in place. Staging every file first means that a full disk is met before any has changed.
 */
export function stage(target: string, content: string, staging: string): () => void {
  const stats = statSync(target, { throwIfNoEntry: false });
  writeFileAtomic.sync(
    staging,
    content,
    stats && { mode: stats.mode, chown: process.getuid ? { uid: stats.uid, gid: stats.gid } : undefined },
  );
  // The library takes a short write, which is how a disk fills up, for a whole one.
  if (statSync(staging).size < Buffer.byteLength(content)) {
    rmSync(staging);
    throw Object.assign(new Error("short write"), { code: "ENOSPC", path: target });
  }
  return () => {
    if (!stats) makeFolder(dirname(target));
    renameSync(staging, target);
    if (!stats) inheritOwner(target);
  };
}

/** Replaces any file whole or not at all. A link at `path` is replaced, so pass a real path. */
export function writeAtomically(path: string, content: string): void {
  makeFolder(dirname(path));
  stage(path, content, `${path}.${process.pid}.tmp`)();
}
