import { hasVerdicts } from "../../inbox/branches.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { checksum } from "../../store/cache.js";
import { lookAtAllChanges } from "../../store/change-version.js";
import { noteShown } from "../../store/notes.js";
import type { Answer } from "../assistant.js";
import { measureFile } from "../files.js";
import { buildOpening, buildSubagentOpening, type Opening } from "../opening.js";
import { type Call, nameSource } from "./call.js";
import { describeChanges, listKeys } from "./changes.js";
import { addNote, type Chat, isRecent, type Note, readChat } from "./chats.js";
import { noteDelivery } from "./deliveries.js";
import { inheritBlock } from "./fork.js";
import { readHead } from "./head.js";
import { keyOfWithdrawal, keysOfMark, noteMarks } from "./marks.js";
import { findOrigin, noteOrigin } from "./moves.js";
import { shortenNotes } from "./shorten-notes.js";

/** What to tell a model, and what to note of it. */
export interface Delivery {
  opening: Opening;
  text: string;
  note: Note;
}

/** The opening for a chat that lacks it. If the chat `holds` an earlier one, only what differs. */
async function prepare(call: Call, chat: Chat, folder: string, holds?: Chat): Promise<Delivery> {
  const { store, assistant, event } = call;
  const isContinued = event.source !== "startup";
  // What it holds besides the opening, such as aged entries, has its marks as of the earlier commit.
  const head = holds?.head ?? readHead(store);
  const options = { chat: isContinued ? nameSource(call) : undefined, folder };
  let opening = await buildOpening(store, assistant, options);
  const awaitsGit = Boolean(opening.elsewhere?.length) && !hasVerdicts(store);
  const isAnswered = awaitsGit && (await (await import("../../inbox/ask-git.js")).askGitOnce(store));
  if (isAnswered) opening = await buildOpening(store, assistant, options);
  // Another process may get git's answer at any moment, so the first prompt looks at these again.
  const passedOver = isAnswered ? [] : (opening.elsewhere ?? []);
  const { text = opening.text, withdrawn = [] } = (holds && (await describeChanges(call, opening, holds))) ?? {};
  // The opening then gives the ids of the chat's own proposals, and a chat is told nothing twice.
  const proposed = chat.proposed.filter((id) => !isContinued || !opening.unconfirmed.includes(id));
  const block = listKeys(call, opening);
  const marked = opening.shown.flatMap((id) => keysOfMark(id, opening.marks?.get(id)));
  return {
    opening,
    text,
    note: {
      ...noteMarks([...marked, ...withdrawn.map(keyOfWithdrawal)], head),
      seen: opening.seen,
      block,
      startFolder: folder,
      isOwed: false,
      isFork: false,
      proposed,
      passedOver,
    },
  };
}

export function finishDelivery({ store, assistant }: Call, { opening }: Delivery): void {
  noteShown(store, opening.shown);
  noteDelivery(store, assistant);
}

/** The notes of a block that the chat has, though no hook gave it to this chat in this project. */
async function findHeld(call: Call, chat: Chat, origin?: string): Promise<Chat | undefined> {
  // Another work tree of the same repository has nearly the same memory.
  if (origin) return readChat({ store: { folder: origin }, event: call.event });
  return chat.isFork ? inheritBlock(call, chat) : undefined;
}

/** For a chat that has come from the memory at `origin`, is a fork, or has lost its block. */
export async function prepareLate(call: Call, chat: Chat, origin?: string): Promise<Delivery> {
  const holds = await findHeld(call, chat, origin);
  // It has loaded the instruction files of the place that it came from, and not these.
  const folder = origin === undefined ? chat.startFolder || call.folder : (holds?.startFolder ?? "");
  const { opening, text, note } = await prepare(call, chat, folder, holds);
  const kept = text === opening.text ? undefined : holds;
  const seen = [...(kept?.seen ?? []), ...opening.seen];
  const marked = [...(kept?.marked ?? []), ...(note.marked ?? [])];
  return { opening, text, note: { ...note, seen, marked, emptiedAt: Date.now() } };
}

/** Another of our hooks has given the block since this start, and a prompt may have been noted after it. */
const isAnswered = ({ assistant, event }: Call, { emptiedAt }: Chat): boolean =>
  Boolean(assistant.overlapsStart && event.turn) && emptiedAt >= Number(event.turn);

interface Start {
  /** The model still has what it was given before. */
  isKept: boolean;
  /** The block waits for a prompt. */
  isDeferred: boolean;
  /** What to note of this start, whether or not it gives the block. */
  base: Note;
}

/** Tells what kind of start this is, and notes where a new chat began. */
function beginStart(call: Call, chat: Chat): Start {
  const { assistant, event, store } = call;
  const isResumed = event.source === "resume" && !assistant.forgetsAtResume;
  const hasMoved = isResumed && findOrigin(call) !== undefined;
  const isKept = isResumed && !hasMoved && !chat.isNew;
  // A fork's transcript is not written yet, so a prompt decides what it lacks.
  const isFork = event.source === "fork" && assistant.readInjected !== undefined;
  const emptied: Note = isKept ? {} : { emptiedAt: Date.now(), block: [], isFork };
  const base = { reported: "", searchedBytes: measureFile(event.transcript), ...emptied };
  if (!isKept && !hasMoved) noteOrigin(event, store);
  return { isKept, isDeferred: isFork || event.source === assistant.discardsStart, base };
}

/** The same for two hooks about one start. A chat may be compacted again, by when its transcript has grown. */
function identifyStart({ assistant, event: { source } }: Call, { opening, text }: Delivery, base: Note): string {
  const kind = text === opening.text ? source : "changes";
  return `${kind} ${source === "compact" ? base.searchedBytes : 0} ${checksum(assistant.name + text)}`;
}

export async function onStart(call: Call): Promise<Answer> {
  const { assistant, event } = call;
  const { source } = event;
  if (event.agent) return onSubagent(call);
  lookAtAllChanges();
  const chat = readChat(call);
  if (isAnswered(call, chat)) return {};
  const { isKept, isDeferred, base } = beginStart(call, chat);
  if (isDeferred) {
    addNote(call, { ...base, event: "", isOwed: true });
    return {};
  }

  const folder = (source === "compact" && chat.startFolder) || call.folder;
  const holds = isKept ? ((await findHeld(call, chat)) ?? chat) : undefined;
  const delivery = await prepare(call, chat, folder, holds).catch((error: unknown) => {
    // The first prompt after the memory's repair brings it.
    addNote(call, { ...base, event: "", isOwed: true });
    throw error;
  });
  const { opening, text, note } = delivery;
  // Another of our hooks has just answered this resume.
  if (!text && chat.event.startsWith("resume") && isRecent(chat)) return {};
  const key = identifyStart(call, delivery, base);
  const { before = chat, isRepeat } = addNote(call, { ...base, ...note, event: key }) ?? {};
  if (isRepeat || isAnswered(call, before)) return {};

  if (!isKept) shortenNotes(call);
  finishDelivery(call, delivery);
  if (isRecent(before) && assistant.repeatsStart?.(source, before.event.split(" ")[0] as string)) return {};
  const isWaiting = opening.unconfirmed.length > 0 && source === "startup";
  return { context: text, message: isWaiting ? localize(say.waiting()) : undefined };
}

export async function onSubagent(call: Call): Promise<Answer> {
  const { store, assistant, event } = call;
  const has = assistant.subagentHas?.(call.input);
  const parent = readChat({ store, event: { ...event, agent: "" } });
  const startFolder = has ? parent.startFolder || call.folder : "";
  // An event with a source is the subagent's own compaction, after which the copy of its parent's chat is gone.
  const isFork = has === "chat" && !event.source && parent.block.length > 0;
  const { text, seen } = isFork
    ? { text: "", seen: parent.seen }
    : await buildSubagentOpening(store, assistant, has ? assistant.listLoadedFiles(startFolder) : []);
  // Without an id there is no record of it. A task that has the block has been through another of our hooks.
  if (!event.agent) return { context: event.text.includes(text) ? "" : text };
  const key = `subagent ${checksum(text)}`;
  const isEmptied = event.source === "compact" || event.source === "clear";
  // One that is given a further task starts again, with all that it had.
  if (!isEmptied && readChat(call).emptiedAt > 0) return {};
  const note = { event: isEmptied ? `${key} ${measureFile(event.transcript)}` : key, seen, emptiedAt: Date.now() };
  return addNote(call, { ...note, startFolder })?.isRepeat ? {} : { context: text };
}
