// What the hooks of one chat pass on to each other. They may run at the same moment, so each appends a note as a line
// of JSON and reads the file back. The order of the lines decides who says what, and nobody waits for a lock. Only
// shorten-notes.ts rewrites the file. The single note that release 0.1.0 wrote is such a line.

import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../../core/errors.js";
import { asList, asObject, asText } from "../../core/json.js";
import { LOCAL_FOLDER, type Store } from "../../core/store.js";
import { ensureLocal, pathIn, readIfThere } from "../../store/files.js";
import { writeFile } from "../../store/owner.js";
import type { HookEvent } from "../assistant.js";

const FOLDER = "chats";
const PLAIN = "abcdefghijklmnopqrstuvwxyz0123456789_-";
const KEPT_CHATS = 50;
/** Hooks that are registered twice run within this time of each other. */
const REPEAT_WINDOW_MS = 10_000;

/** What a chat or a subagent is given between two compactions, besides its block. */
export const MAX_RECALLED_BYTES = 30_000;

/** What a model holds. Notes add to it, until its context is emptied. */
interface Held {
  /** The ids of the entries that it has been given. */
  seen: string[];
  /** Of those that it has been given because a command's output quoted them. */
  quoted: string[];
  /** The files that it has been given entries about. */
  touched: string[];
  /** Identifies each reason for which an entry was marked when it was given. */
  marked: string[];
  recalledBytes: number;
}

/** The last note that has one of these decides it. */
interface Latest {
  /** Identifies the event that was last answered. */
  event: string;
  eventTime: number;
  /** When the context was last emptied. A note that has this begins `Held` anew. */
  emptiedAt: number;
  /** Identifies each item of the block that the model has. */
  block: string[];
  /** Where the assistant loaded its instruction files, which a later `cd` does not change. Empty if unknown. */
  startFolder: string;
  /** The commit as of which it has been given all its entries' marks. Empty if they have still to be compared. */
  head: string;
  /** The full block has still to reach the model. */
  isOwed: boolean;
  /** It is a copy of another chat, and what block that had is not known yet. */
  isFork: boolean;
  /** The ids of its proposals that it has still to be told of. */
  proposed: string[];
  /** The ids of the proposals that its start passed over before git had said whether their branches were merged. */
  passedOver: string[];
  /** How much of the transcript has been searched for a compaction. */
  searchedBytes: number;
  /** The transcript's size when a reply's blocks were last captured. */
  capturedBytes: number;
  /** Replies since `extract` last ran, and the last one that was counted. */
  replies: number;
  turn: string;
  /** Identifies the error that the user was last told of. */
  reported: string;
}

/** A chat or one of its subagents. */
export interface Chat extends Held, Latest {
  /** No hook has noted anything for it yet. */
  isNew: boolean;
  /** The files that it has edited. Subagents note theirs for their chat. */
  edited: string[];
}

export type Note = Partial<Omit<Chat, "isNew">>;

export interface Place {
  store: Store;
  event: Pick<HookEvent, "chat" | "agent">;
}

const holdNothing = (): Held => ({ seen: [], quoted: [], touched: [], marked: [], recalledBytes: 0 });
const beginChat = (): Chat => ({
  ...holdNothing(),
  isNew: true,
  edited: [],
  event: "",
  eventTime: 0,
  emptiedAt: 0,
  block: [],
  startFolder: "",
  head: "",
  isOwed: false,
  isFork: false,
  proposed: [],
  passedOver: [],
  searchedBytes: 0,
  capturedBytes: 0,
  replies: 0,
  turn: "",
  reported: "",
});

export function nameChatFile(id: string): string {
  const isPlain = (character: string): boolean => PLAIN.includes(character.toLowerCase());
  const escaped = id.split("").map((character) => (isPlain(character) ? character : `%${character.charCodeAt(0)}`));
  return `${FOLDER}/chat-${escaped.join("").slice(-120)}.json`;
}

export const findFile = ({ store, event }: Place): string =>
  pathIn(store, `${LOCAL_FOLDER}/${nameChatFile(event.chat)}`);
export const asCount = (value: unknown): number =>
  Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0;

/** A cloned repository may have planted the file, so each field is made the type that `chat` has for it. */
function parseNote(line: string, chat: Chat): Note {
  const note = asObject(attempt(() => JSON.parse(line)));
  for (const [field, value] of Object.entries(note)) {
    const known = chat[field as keyof Chat];
    if (Array.isArray(known)) note[field] = asList(value).filter((item) => typeof item === "string");
    else if (typeof known === "number") note[field] = asCount(value);
    else if (typeof known === "string") note[field] = asText(value);
    else if (field === "isOwed" || field === "isFork") note[field] = value === true;
    else delete note[field];
  }
  return note;
}

export const isRecent = (chat: Chat, time = Date.now()): boolean => Math.abs(time - chat.eventTime) < REPEAT_WINDOW_MS;

const repeats = (chat: Chat, { event, eventTime }: Note): boolean =>
  Boolean(event) && event === chat.event && isRecent(chat, eventTime);

function applyNote(chat: Chat, note: Note): void {
  if (repeats(chat, note)) return;
  const { seen = [], quoted = [], touched = [], marked = [], edited = [], recalledBytes = 0, ...latest } = note;
  Object.assign(chat, note.emptiedAt ? holdNothing() : {}, latest, { isNew: false });
  for (const id of seen) chat.seen.push(id);
  for (const id of quoted) chat.quoted.push(id);
  for (const file of touched) chat.touched.push(file);
  for (const key of marked) chat.marked.push(key);
  for (const file of edited) chat.edited.push(file);
  chat.recalledBytes += recalledBytes;
}

/** How a subagent's lines begin, so that others' need not be parsed. */
const AGENT_START = '{"agent":';

export const readLines = (place: Place): string[] => attempt(() => readIfThere(findFile(place))?.split("\n")) ?? [];

/** The chat as its notes tell it, up to the line `end`. */
export const readChat = (place: Place, end?: string): Chat => replayNotes(readLines(place), place.event.agent, end);

export function replayNotes(lines: readonly string[], agent: string, end?: string): Chat {
  const chat = beginChat();
  const own = `${AGENT_START}${JSON.stringify(agent)},`;
  for (const line of lines) {
    if (line === end) break;
    if (line && (agent ? line.startsWith(own) : !line.startsWith(AGENT_START))) applyNote(chat, parseNote(line, chat));
  }
  return chat;
}

export interface Noted {
  /** The chat just before the note. What this has seen, another hook has given. */
  before: Chat;
  /** Another hook has answered the same event, and the note counts for nothing. */
  isRepeat: boolean;
}

/** Undefined where no note can be kept, as in a read-only checkout. */
export function addNote(place: Place, given: Note): Noted | undefined {
  const { chat, agent } = place.event;
  // Calls that name no chat cannot be told to be of the same one.
  const note = given.event ? { ...given, event: chat && given.event, eventTime: Date.now() } : given;
  const line = JSON.stringify({ agent: agent || undefined, by: `${process.pid} ${Math.random()}`, ...note });
  return attempt(() => {
    ensureLocal(place.store, FOLDER);
    const path = findFile(place);
    writeFile(path, `\n${line}`, "a");
    const before = readChat(place, line);
    if (before.isNew && !agent) attempt(() => forgetOldChats(dirname(path)));
    return { before, isRepeat: repeats(before, note) };
  });
}

/** Lets twice the number gather first, so that few starts pay for this. */
export function forgetOldChats(folder: string): void {
  const names = readdirSync(folder);
  if (names.length <= 2 * KEPT_CHATS) return;
  const newestFirst = names
    .map((name) => join(folder, name))
    .map((path) => ({ path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(KEPT_CHATS)) rmSync(path, { force: true, recursive: true });
}
