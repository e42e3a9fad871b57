import { type Entry, type EntryJson, entryJson } from "./entry.js";

/** One line of a receipt. */
export interface Change {
  kind:
    | "added"
    | "updated"
    | "refreshed"
    | "confirmed"
    | "moved"
    | "pinned"
    | "unpinned"
    | "restored"
    | "purged"
    | "archived"
    | "replaced"
    | "removed";
  entry: Entry;
  /** What an updated or moved entry was before. */
  previous?: Entry;
}

export interface ChangeJson {
  kind: Change["kind"];
  entry: EntryJson;
  previous?: EntryJson;
}

export const changeJson = ({ kind, entry, previous }: Change): ChangeJson => ({
  kind,
  entry: entryJson(kind === "purged" ? { ...entry, text: "" } : entry),
  previous: previous && entryJson(previous),
});
