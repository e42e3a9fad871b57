import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { MemoryError } from "../core/errors.js";
import { MEMORY_FILE, MEMORY_FOLDER } from "../core/store.js";
import { shellQuoted } from "../core/text.js";
import type { Explanation } from "../messages/catalogue.js";
import { say } from "../messages/sharing.js";
import { checkoutAt } from "./checkout.js";
import { foldersUp } from "./locate.js";
import { git, gitFolder, gitRecords, isYesOrNo, readOffline, unlessGitFails } from "./run-git.js";

/** What to say if a sparse checkout hides the nearest memory at or above `folder`. Only such a checkout starts git. */
export function describeHidden(folder: string): Explanation | undefined {
  const folders = foldersUp(folder);
  const top = folders.at(-1) as string;
  const checkout = checkoutAt(top);
  if (!checkout || !existsSync(join(checkout.own, "info/sparse-checkout"))) return undefined;
  const files = folders.map((parent) => `${gitFolder(top, parent)}${MEMORY_FOLDER}/${MEMORY_FILE}`);
  const describe = (): Explanation | undefined => {
    const listed = gitRecords(top, ["ls-files", "-t", "-z", "--", ...files.map((file) => `:(literal)${file}`)]);
    const file = files.find((file) => existsSync(join(top, file)) || listed.includes(`S ${file}`));
    if (!file || existsSync(join(top, file))) return undefined;
    const isCone = git(top, ["config", "--bool", "core.sparseCheckoutCone"], { accept: isYesOrNo }) === "true";
    const pattern = isCone ? posix.dirname(file) : `/${posix.dirname(file)}/`;
    return say.sparse({
      file,
      command: `git sparse-checkout add ${/^[\w./-]+$/.test(pattern) ? pattern : shellQuoted(pattern)}`,
    });
  };
  return unlessGitFails(() => readOffline({}, describe));
}

/** @throws {MemoryError} `no-project` if a sparse checkout hides the memory. */
export function refuseHidden(folder: string): void {
  const hidden = describeHidden(folder);
  if (hidden) throw new MemoryError("no-project", hidden);
}
