import type { Store } from "../../core/store.js";
import { readNote, writeNote } from "../../store/notes.js";

// Nobody sees the output of a run in the background, so `doctor` passes its failure on.
const NOTE = "extract-failure.json";

/** Empty after a success. */
export const noteFailure = (store: Store, message: string): void => writeNote(store, NOTE, message);

export function lastFailure(store: Store): string | undefined {
  const message = readNote(store, NOTE);
  return typeof message === "string" && message ? message : undefined;
}
