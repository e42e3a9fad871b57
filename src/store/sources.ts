import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../core/errors.js";
import { isInside, type Store } from "../core/store.js";

/** The project's file that an entry names as its source. A cloned memory may name anything, so nothing outside counts. */
export function findSourceFile({ root }: Store, name: string): string | undefined {
  const path = root && attempt(() => realpathSync.native(join(root, name)));
  return root && path && isInside(root, path) && statSync(path).isFile() ? path : undefined;
}
