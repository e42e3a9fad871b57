import type { Entry, Reason } from "../core/entry.js";

/** How much an assistant needs something in front of it. When room runs out, the highest number leaves first. */
export const RANK = { essential: 0, rule: 1, practice: 2, background: 3, reference: 4, history: 5 } as const;
export type Rank = (typeof RANK)[keyof typeof RANK];

/** An entry found in another tool's file. */
export interface Find {
  entry: Omit<Entry, "id" | "span">;
  rank: Rank;
  /** The rank of the heading that it stands under, where that may decide the order. */
  groupRank?: Rank;
  /** It goes to the archive even if there is room. */
  reason?: Reason;
  line?: number;
}

/** Something in a source that was left out, or that its author should look at. */
export interface Remark {
  line?: number;
  message: string;
}

export interface Reading {
  finds: Find[];
  remarks: Remark[];
  /** It is a memory of ours, whose twins and order are deliberate. */
  isMemory?: boolean;
}

export const secretRemark = (kind: string, line?: number): Remark => ({
  line,
  message: `Skipped a block that holds a secret (${kind}).`,
});

/** Joins a source's nested headings into one group. */
export const PATH_SEPARATOR = " › ";

export const lineCount = (text: string): number => text.split("\n").length;
export const isNumbered = ({ marker }: Pick<Entry, "marker">): boolean => /^\d/.test(marker ?? "");
