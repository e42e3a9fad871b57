// What import's readers make of a source.
import type { Entry, Reason } from "../core/entry.js";
import { entryId } from "../core/id.js";
import { emptyMetadata, type Metadata } from "../core/metadata.js";
import type { MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";

/** An export holds the whole archive, so it may be far larger than other input. */
export const MAX_JSON_BYTES = 64 * 1024 * 1024;

/** How much an assistant needs something in front of it. When room runs out, the highest number leaves first. */
export const RANK = {
  essential: 0,
  hard: 1,
  scopedHard: 2,
  critical: 3,
  rule: 4,
  practice: 5,
  background: 6,
  scoped: 7,
  reference: 8,
  history: 9,
} as const;
export type Rank = (typeof RANK)[keyof typeof RANK];

/** An entry found in another tool's file. */
export interface ImportItem {
  entry: Omit<Entry, "id" | "span">;
  rank: Rank;
  /** The rank of the heading that it stands under, where that may decide the order. */
  groupRank?: Rank;
  /** It goes to the archive even if there is room. */
  reason?: Reason;
  line?: number;
  /** Its tool loads it only on request. */
  isOnRequest?: boolean;
  /** Another source says the same, and is loaded without a request. */
  isOutranked?: boolean;
  /** The archive holds a copy that an import retired, and whose place it takes. */
  returns?: boolean;
}

/** Something in a source that was left out, or that its author should look at. */
export interface SourceNotice {
  line?: number;
  message: Message;
}

export interface SourceContent {
  items: ImportItem[];
  notices: SourceNotice[];
  /** It is a memory of ours, whose twins and order are deliberate. */
  isMemory?: boolean;
  /** It is the output of `export --json`. */
  isExport?: boolean;
  /** The memory.md of an export, which an empty memory can become byte for byte. */
  wholeMemory?: MemoryDocument;
  /** It holds the block that `export` writes. */
  hasExport?: boolean;
  /** It is a private note about the user, and was left out. */
  isWithheld?: boolean;
}

export const toEntry = ({ entry }: ImportItem): Entry => ({ ...entry, id: entryId(entry.section, entry.text) });
export const plainEntry = (text: string): Metadata & { text: string } => ({ text, ...emptyMetadata() });

/** Joins a source's nested headings into one group. */
export const PATH_SEPARATOR = " › ";

export const lineCount = (text: string): number => text.split("\n").length;
export const isNumbered = ({ marker }: Pick<Entry, "marker">): boolean => /^\d/.test(marker ?? "");
