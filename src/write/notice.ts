import type { Message } from "../messages/catalogue.js";

/** Something that a receipt says. Not every way in passes on every kind. */
export interface Notice extends Message {
  /** Advice on an entry, that assistants no longer get all entries, or that git will not share a file. */
  topic?: "advice" | "cut" | "unshared";
}
