import { readSettings } from "../../store/settings.js";
import { type Answer, MAX_CONTEXT_BYTES } from "../assistant.js";
import type { Call } from "./call.js";
import { addNote, type Chat, isRecent, MAX_RECALLED_BYTES, readChat } from "./chats.js";
import { recallForChat } from "./file-recall.js";
import { findOrigin } from "./moves.js";
import { readWork, type ToolEffects } from "./work.js";

/** Files may use only half of the room, so that reading many leaves some for errors and prompts. */
const MAX_BYTES_FOR_FILES = MAX_RECALLED_BYTES / 2;
const MAX_QUOTED = 3;

function noteEdits({ store, event }: Call, files: readonly string[]): void {
  const parent = { store, event: { chat: event.chat, agent: "" } };
  const known = new Set(readChat(parent).edited);
  const edited = files.filter((file) => !known.has(file));
  if (edited.length > 0) addNote(parent, { edited });
}

const listNewFiles = ({ touched, recalledBytes }: Chat, files: readonly string[]): string[] =>
  recalledBytes < MAX_BYTES_FOR_FILES ? files.filter((file) => !touched.includes(file)) : [];

export async function onTool(call: Call): Promise<Answer> {
  const { store } = call;
  const work = readWork(call);
  if (work.edited.length > 0) noteEdits(call, work.edited);
  if (!readSettings(store).toolRecall) return {};
  const origin = findOrigin(call);
  if (origin !== undefined) return (await import("./tool-answer.js")).answerMove(call, origin);

  const chat = readChat(call);
  // Work has gone on, so another compaction is no repeat of that one.
  if (chat.event.startsWith("compact") && isRecent(chat)) addNote(call, { event: "" });
  if (chat.recalledBytes >= MAX_RECALLED_BYTES) return {};
  const marks = work.mayMoveHead ? await (await import("./head.js")).followHead(call, chat) : "";
  if (!marks) return recall(call, chat, work, MAX_CONTEXT_BYTES);
  const { context = "" } = await recall(call, readChat(call), work, MAX_CONTEXT_BYTES - Buffer.byteLength(marks));
  return { context: marks + context };
}

async function recall(call: Call, chat: Chat, work: ToolEffects, room: number): Promise<Answer> {
  const files = listNewFiles(chat, work.files);
  const found = await recallForChat(call, chat, files, work.output, new Set(chat.seen));
  const isShared = ({ place }: { place: string }): boolean => !call.event.agent || place !== "personal";
  const best = found.quoted.filter(isShared).slice(0, MAX_QUOTED);
  const quoted = best.filter(({ entry }) => !chat.quoted.includes(entry.id));
  const { aboutFiles } = found;
  if (quoted.length + aboutFiles.length === 0) return {};
  return (await import("./tool-answer.js")).answerWork(call, chat, files, { aboutFiles, quoted }, room);
}
