import { rmSync, statSync } from "node:fs";
import { attempt } from "../../core/errors.js";
import { asList, asObject, asText } from "../../core/json.js";
import { LOCAL_FOLDER, type Store } from "../../core/store.js";
import { pathIn } from "../../store/files.js";
import { readNote, writeNote } from "../../store/notes.js";
import type { Assistant } from "../assistant.js";
import { listFolder } from "../files.js";

const FOLDER = "chats";
const KEPT_CHATS = 50;
const KEPT_IDS = 2000;

/** What the hooks of one chat pass on to each other. */
export interface Chat {
  /** No hook has noted anything for it yet. */
  isNew: boolean;
  /** The ids of the entries that the model has been given. */
  seen: string[];
  /** The ids of its proposals that it has still to be told of. */
  proposed: string[];
  /** The full block has still to reach the model. */
  isOwed: boolean;
  /** Why and when it was last given the block at a start, until the next prompt. */
  startSource: string;
  startTime: number;
  /** How much of the transcript has been searched for a compaction. */
  searchedBytes: number;
  /** Replies since `extract` last ran, and the last one that was counted. */
  replies: number;
  turn: string;
  /** Identifies the error that the user was last told of. */
  reported: string;
}

const noteName = (id: string): string =>
  `${FOLDER}/chat-${id.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0)}`).slice(-120)}.json`;
const asCount = (value: unknown): number => (Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0);

export function readChat(store: Store, id: string): Chat {
  const note = readNote(store, noteName(id));
  const { seen, proposed, isOwed, startSource, startTime, searchedBytes, replies, turn, reported } = asObject(note);
  return {
    isNew: note === undefined,
    seen: asList(seen).map(asText),
    proposed: asList(proposed).map(asText),
    isOwed: isOwed === true,
    startSource: asText(startSource),
    startTime: asCount(startTime),
    searchedBytes: asCount(searchedBytes),
    replies: asCount(replies),
    turn: asText(turn),
    reported: asText(reported),
  };
}

export function saveChat(store: Store, id: string, { isNew, ...chat }: Chat): void {
  writeNote(store, noteName(id), { ...chat, seen: chat.seen.slice(-KEPT_IDS) });
  // As with every note, an error here must not fail the hook.
  if (isNew) attempt(() => forgetOldChats(store));
}

/** Lets twice the number gather first, so that few starts pay for this. */
function forgetOldChats(store: Store): void {
  const paths = listFolder(pathIn(store, `${LOCAL_FOLDER}/${FOLDER}`));
  if (paths.length <= 2 * KEPT_CHATS) return;
  const newestFirst = paths
    .map((path) => ({ path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(KEPT_CHATS)) rmSync(path, { force: true, recursive: true });
}

export const noteDelivery = (store: Store, assistant: Assistant): void =>
  writeNote(store, `delivered-${assistant.name}.json`, Date.now());

/** When a hook last handed the full block to this assistant. */
export function readLastDelivery(store: Store, assistant: Assistant): Date | undefined {
  const time = asCount(readNote(store, `delivered-${assistant.name}.json`));
  return time > 0 && time <= Date.now() ? new Date(time) : undefined;
}
