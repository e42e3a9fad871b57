// Consumers compile these, so they name nothing from Node or from a package.

import type { ChangeJson } from "../core/change.js";
import type { EntryJson } from "../core/entry.js";
import type { GivenOperation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import type { Language } from "../messages/language.js";

export interface OpenOptions {
  /** Any string. Each gets a memory of its own; without one, it is the folder's, which the CLI uses too. `undefined` is refused. */
  userId?: string;
  /** Of the headings and the rule, should the memory have to be created. By default, the locale's. */
  language?: Language;
}

export interface RecallOptions {
  /** 5 by default. */
  limit?: number;
  /** The files being worked on. Entries about them rank higher; with an empty query, they are listed. */
  paths?: readonly string[];
  section?: Section;
  tag?: string;
  /** Only entries from this day on, as YYYY-MM-DD. */
  since?: string;
  /** Includes replaced and removed entries. */
  all?: boolean;
}

export interface Recalled extends EntryJson {
  /** Higher is better. Comparable only within one search. */
  score: number;
}

export interface PromptOptions {
  /** The user's message. Up to five entries that are relevant to it and not shown anyway are added. */
  for?: string;
  /** The files being worked on. Entries about them are added too. */
  paths?: string[];
  /** Only overview and conventions, in 300 tokens and without ids; with `for`, also the summary. */
  short?: boolean;
  /** Tokens for the block. The oldest progress, then issues, are left out to fit. */
  budget?: number;
  /** False leaves out the rule that asks the model for `memory` blocks. */
  rules?: boolean;
}

export interface ApplyOptions {
  /** Says what would change, and writes nothing. */
  dryRun?: boolean;
  /** Archives the entries that a rewritten file omits. */
  prune?: boolean;
  /** Takes a rewritten file that has only some sections. */
  partial?: boolean;
}

export interface Receipt {
  changed: boolean;
  changes: ChangeJson[];
  /** Advice, and what was skipped. */
  notices: string[];
}

export interface PurgeReceipt extends Receipt {
  /** The ids of what stays until it is purged too: earlier wordings, and the same text in other sections. */
  related: string[];
}

/** One memory. It holds nothing open, reads its files at each call, and is safe beside other writers. */
export interface Memory {
  /** Holds its memory.md. */
  readonly folder: string;
  /** Searches the memory and its archive; the best entry comes first. */
  recall(query: string, options?: RecallOptions): Promise<Recalled[]>;
  /** The memory as a block, followed by the update rule. */
  systemPrompt(options?: PromptOptions): Promise<string>;
  /**
   * Saves the update in a model's reply, or operations of your own: all or none. A reply without one changes nothing.
   * @throws {MemoryError} if the update is cut off, malformed, or holds a secret or an unknown id.
   */
  apply(update: string | readonly GivenOperation[], options?: ApplyOptions): Promise<Receipt>;
  list(options?: { section?: Section; archived?: boolean }): Promise<EntryJson[]>;
  /**
   * Erases entries for good: from the memory, the archive, the undo history and the cache.
   * @throws {MemoryError} if another entry repeats a secret of theirs without a label; the hint has all the ids.
   */
  purge(ids: string | readonly string[]): Promise<PurgeReceipt>;
}
