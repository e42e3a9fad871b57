import { join } from "node:path";
import { errorCode, MemoryError } from "../core/errors.js";
import { asList, asObject, asText } from "../core/json.js";
import { type PublicOperation, parseOperation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { parseJson } from "../format/decode.js";
import type { Origin } from "./checkout.js";
import { readText } from "./files.js";
import { type InboxFile, listInboxFiles } from "./inbox-folders.js";

const PROPOSAL_FILE = /^\d{15}-([0-9a-f]{12})\.json$/;
export const REJECTION = ".rejected";
/** Follows the name of a proposal that was dealt with, but whose file could not be removed. */
export const DONE = ".done";

/** An operation that waits for review. */
export interface Proposal {
  /** The hash of what it asks for. */
  id: string;
  operation: PublicOperation;
  /** Who proposed it. */
  source: string;
  /** When, in ISO 8601. */
  time: string;
  /** The whole id of the entry that it updates or removes, since a short one may come to match another. */
  target?: string;
  /** The id that its entry would have, by which the chat can revise it. */
  becomes?: string;
  /** For a summary, the ids of the one that it was meant to replace. */
  over?: string;
  /** It was tried, and no longer applied. */
  stale?: boolean;
  /** Each branch on which it was proposed. Outside git there is none. */
  origins?: Origin[];
  /** Tells apart the chats that share a source. */
  chat?: string;
  /** The source of another chat that proposed the same, and keeps it if the first takes it back. */
  seconder?: string;
}

/** Where a proposal is kept. Names sort in the order of capture. */
export interface Slot extends InboxFile {
  id: string;
}

export const listSlots = (files: readonly InboxFile[]): Slot[] =>
  files.flatMap((file) => {
    const id = PROPOSAL_FILE.exec(file.name)?.[1];
    return id ? { id, folder: file.folder, name: file.name, origin: file.origin } : [];
  });

/** The waiting proposals, oldest first, and the ids of the rejected. No proposal's file is read. */
export function scanInbox(store: Store, files = listInboxFiles(store)): { slots: Slot[]; rejected: string[] } {
  const listMarked = (ending: string): string[] =>
    files.filter(({ name }) => name.endsWith(ending)).map(({ name }) => name.slice(0, -ending.length));
  const done = new Set(listMarked(DONE));
  const byId = new Map<string, Slot>();
  // Until they are gathered, two checkouts may hold the same one.
  for (const slot of listSlots(files)) if (!done.has(slot.name) && !byId.has(slot.id)) byId.set(slot.id, slot);
  return { slots: [...byId.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), rejected: listMarked(REJECTION) };
}

function parseOrigin(value: unknown): Origin {
  const { branch, commit, worktree, time, hasCommits } = asObject(value);
  return {
    // It is used in paths, and git allows neither two dots nor a NUL in a name.
    branch: asText(branch).replaceAll("\0", "").replaceAll("..", ""),
    commit: asText(commit),
    worktree: asText(worktree),
    time: Number.isSafeInteger(time) ? Number(time) : 0,
    hasCommits: hasCommits === true,
  };
}

/** Nothing if the file is damaged, or another process has just dealt with it. */
export function readProposal({ id, folder, name, origin }: Slot): Proposal | undefined {
  try {
    const json = asObject(parseJson(readText(join(folder, name)) ?? "", name));
    const time = asText(json.time);
    const [target, becomes, over, chat, seconder] = [
      json.target,
      json.becomes,
      json.over,
      json.chat,
      json.seconder,
    ].map((value) => (typeof value === "string" ? value : undefined));
    return {
      id,
      operation: parseOperation(json.operation),
      source: asText(json.source),
      time,
      target,
      becomes,
      over,
      stale: json.stale === true || undefined,
      origins: json.origins
        ? asList(json.origins).map(parseOrigin)
        : origin && [{ ...origin, time: Math.floor(Date.parse(time) / 1000) }],
      chat,
      seconder,
    };
  } catch (error) {
    if (error instanceof MemoryError || errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
