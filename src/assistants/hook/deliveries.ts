import type { Store } from "../../core/store.js";
import { readNote, writeNote } from "../../store/notes.js";
import type { Assistant } from "../assistant.js";
import { asCount } from "./chats.js";

export const noteDelivery = (store: Store, assistant: Assistant): void =>
  writeNote(store, `delivered-${assistant.name}.json`, Date.now());

/** When a hook last handed the full block to this assistant. */
export function readLastDelivery(store: Store, assistant: Assistant): Date | undefined {
  const time = asCount(readNote(store, `delivered-${assistant.name}.json`));
  return time > 0 && time <= Date.now() ? new Date(time) : undefined;
}
