// Root in a container often works in a user's folders. What it creates there gets the owner of the folder that holds
// it, or that user could no longer write. main.ts loads this, so it imports nothing of ours.
import { existsSync, lchownSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** For a file or folder that this process has created. */
export function inheritOwner(path: string): void {
  if (process.geteuid?.() !== 0) return;
  try {
    const { uid, gid } = statSync(dirname(path));
    if (uid !== 0 && lstatSync(path).uid === 0) lchownSync(path, uid, gid);
  } catch {
    // Some mounts have one owner for everything, and refuse.
  }
}

/** Whether this is root, and `folder` is another user's or would be made in one that is. */
export function isRootInUsersFolder(folder: string): boolean {
  if (process.geteuid?.() !== 0) return false;
  const stats = statSync(folder, { throwIfNoEntry: false });
  return stats ? stats.uid !== 0 : isRootInUsersFolder(dirname(folder));
}

/** Makes a folder and those above it. False if it was there. */
export function makeFolder(path: string, mode?: number): boolean {
  if (dirname(path) !== path && !existsSync(dirname(path))) makeFolder(dirname(path), mode);
  const isNew = mkdirSync(path, { recursive: true, mode }) !== undefined;
  if (isNew) inheritOwner(path);
  return isNew;
}

export function writeFile(path: string, content: string | Buffer, flag = "w"): void {
  writeFileSync(path, content, { flag });
  inheritOwner(path);
}
