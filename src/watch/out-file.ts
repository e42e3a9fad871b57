import { noteInjected, openContext } from "../context/inject.js";
import { MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { findSecrets } from "../secrets/secrets.js";
import { writeAtomically } from "../store/atomic.js";
import { readText } from "../store/files.js";

export interface OutOptions {
  short?: boolean;
  budget?: number;
  rules?: boolean;
  /** Off unless asked for, since a file gets committed more easily than a paste. */
  personal?: boolean;
}

/** @throws {MemoryError} if filling the file would destroy anything but an earlier block. */
export function checkOutFile(path: string): void {
  const text = readText(path)?.trim();
  if (!text || /^<memory>\r?\n[\s\S]*\n<\/(?:memory|update_rule)>$/.test(text)) return;
  throw new MemoryError("out-file", "The file holds something other than a memory block, which --out would erase.", {
    hint: "Name a new file, and refer to it from this one.",
    file: path,
  });
}

/** Fills the file with the current block, and says whether that changed it. */
export async function fillOutFile(store: Store, path: string, options: OutOptions): Promise<boolean> {
  const context = await openContext(store, { budget: options.budget, personal: options.personal === true });
  const block = options.short ? context.short() : context.full();
  const rule = options.short || options.rules === false ? "" : await context.rule();
  const text = rule ? `${block.text}\n${rule}` : block.text;
  if (readText(path) === text) return false;
  // It may have been saved since the last check; the next one reports it.
  if (context.hasSecret || (await findSecrets(rule)).length > 0) return false;
  checkOutFile(path);
  writeAtomically(path, text);
  noteInjected(store, block);
  return true;
}
