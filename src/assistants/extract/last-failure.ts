import { explainError } from "../../core/errors.js";
import { asText } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import { excerpt } from "../../core/text.js";
import { isMessage, type Message, mapMessage } from "../../messages/catalogue.js";
import { readNote, writeNote } from "../../store/notes.js";

// Nobody sees the output of a run in the background, so `doctor` passes its failure on.
const NOTE = "extract-failure.json";

/** Without `error`, it notes a success. */
export const noteFailure = (store: Store, error?: unknown): void =>
  writeNote(store, NOTE, error ? explainError(error) : "");

/** Empty after a success. Release 0.1.0 noted a plain string. */
export function readLastFailure(store: Store): Message | string {
  const note = readNote(store, NOTE);
  return isMessage(note) ? mapMessage(note, (text) => excerpt(text, 300)) : excerpt(asText(note), 300);
}
