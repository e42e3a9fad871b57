import { type Metadata, mapFields, PUBLIC_FIELDS, type PublicField } from "./metadata.js";
import type { Section } from "./section.js";

/** Zero-based lines of a file; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Where an entry is written, while change files make the memory differ from memory.md. */
export interface Origin {
  /** Such as `changes/0007-f3a91c07.md`. */
  file: string;
  line: number;
  /** The id that it has there. */
  id: string;
}

export interface Entry extends Metadata {
  id: string;
  section: Section;
  /** Markdown source, without bullet or metadata. */
  text: string;
  /** `-`, `*`, `1.`…, or empty for a block that is no list item. A new entry has none yet and takes the file's. */
  marker?: string;
  /** The `###` heading that it stands under. */
  group?: string;
  /** An entry above it has the same text, so its id is not the plain hash. */
  isTwin?: boolean;
  /** Where it stands in the file that it was read from. A new entry has no place yet. */
  span?: Span;
  origin?: Origin;
}

/** Import names a file as the source; a chat is named like `claude:ID` or `mcp`. */
export const isImported = ({ source = "" }: Pick<Entry, "source">): boolean =>
  !source.includes(":") && (source.includes(".") || source.includes("/"));

export type PlacedEntry = Entry & { span: Span };

export const REASONS = ["aged", "replaced", "removed"] as const;
export type Reason = (typeof REASONS)[number];

export interface ArchivedEntry extends Entry {
  reason: Reason;
  /** The file that holds it, such as `archive/2027-01-02-archive.md`, once it is stored. */
  file?: string;
}

/** An entry as scripts see it. */
export type EntryJson = Pick<Entry, "id" | "section" | "text" | PublicField | "group"> &
  Partial<Pick<ArchivedEntry, "reason" | "file">>;

export function entryJson(entry: Entry | ArchivedEntry): EntryJson {
  const { id, section, text, group } = entry;
  const archived = "reason" in entry ? { reason: entry.reason, file: entry.file } : {};
  return { id, section, text, ...mapFields(PUBLIC_FIELDS, (field) => entry[field]), group, ...archived };
}

export const SHORT_ID_LENGTH = 6;
export const shortId = (id: string): string => id.slice(0, SHORT_ID_LENGTH);

/** Shortens the ids of `entries`, leaving whole any that would then be ambiguous. */
export function idShortener(entries: readonly Pick<Entry, "id">[]): (id: string) => string {
  const owners = new Map<string, string>();
  for (const { id } of entries) owners.set(shortId(id), (owners.get(shortId(id)) ?? id) === id ? id : "");
  return (id) => ((owners.get(shortId(id)) ?? id) === id ? shortId(id) : id);
}
