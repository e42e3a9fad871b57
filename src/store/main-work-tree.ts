import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { findGitFolder, readGitFile } from "./git-state.js";
import { workTreeTop } from "./locate.js";

/** The same place as `root` in the main work tree. It is `root` itself if the repository has no main one. */
export function findMainRoot(root: string): string {
  const top = workTreeTop(root);
  if (!top) return root;
  const own = findGitFolder(top);
  const common = resolve(own, readGitFile(join(own, "commondir")));
  // An unpacked folder may bring any `.git` file, so the repository must know of this work tree.
  const named = resolve(own, readGitFile(join(own, "gitdir")));
  if (common === own || !existsSync(named) || realpathSync.native(dirname(named)) !== top) return root;
  const main = dirname(common);
  return findGitFolder(main) === common ? join(realpathSync.native(main), relative(top, root)) : root;
}
