import { lstatSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { MemoryError } from "../core/errors.js";
import { isInside } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/git-setup.js";
import { writeAtomically } from "../store/atomic.js";
import { readText } from "../store/files.js";
import { realPath } from "../store/locate.js";
import { dropSetupNote, writeSetupNote } from "../store/setup-notes.js";

/** One thing that `setup git` looks after. All are planned before any is done, so a refusal changes nothing. */
export interface Step {
  what: "pre-commit check" | "merge driver" | "merge attributes" | "change files";
  path: string;
  /** Nothing if it is already as it should be. */
  apply?: () => void;
  notice?: Message;
}

export const isPresent = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Changes a file that came with the repository. Empty text stands for no file. */
export function editTracked(top: string, what: Step["what"], path: string, edit: (text: string) => string): Step {
  const real = realPath(path);
  const file = relative(top, path);
  if (!isInside(top, real) || isInside(join(top, ".git"), real)) throw new MemoryError("link", say.link(), { file });
  const before = readText(real, { label: file }) ?? "";
  const after = edit(before);
  if (after === before) return { what, path };
  const apply = (): void => {
    if (!before && isPresent(real)) writeSetupNote(real, { text: "" });
    // Deleting what a link leads to would leave the link dangling.
    if (after || dropSetupNote(real) || real !== path) writeAtomically(real, after);
    else rmSync(real);
  };
  return { what, path, apply };
}
