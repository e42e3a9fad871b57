import { findMarks, recallFor } from "../../context/recall.js";
import { entryLine } from "../../context/render-block.js";
import { excerpt } from "../../core/text.js";
import { localized } from "../../messages/catalogue.js";
import { say as sayInBlock } from "../../messages/context.js";
import { say } from "../../messages/hook.js";
import type { Language } from "../../messages/language.js";
import type { Hit } from "../../search/search.js";
import { readMemory } from "../../store/memory-file.js";
import { type Answer, chooseMarkers, MAX_CONTEXT_BYTES } from "../assistant.js";
import { measureFile, readBytes } from "../files.js";
import type { Call } from "./call.js";
import { readChat, saveChat } from "./chats.js";

/** Recalled entries stay in the chat's history, so a long one is cut well below the cap. */
const MAX_ENTRY_BYTES = 1500;
/** Well within the hook's own time-out, should an embeddings server be slow. */
const RECALL_TIMEOUT_MS = 2000;
const CHUNK_BYTES = 256 * 1024;

export async function onPrompt(call: Call): Promise<Answer> {
  const { chat } = call;
  chat.startSource = "";
  chat.startTime = 0;
  if (hasLostBlock(call)) {
    chat.seen = [];
    chat.isOwed = true;
  }
  const opening = chat.isOwed ? (await (await import("./start.js")).deliver(call)).text : "";
  const told = opening + (await tellProposals(call, MAX_CONTEXT_BYTES - Buffer.byteLength(opening)));
  const recalled = await recall(call, MAX_CONTEXT_BYTES - Buffer.byteLength(told));
  chat.reported = "";
  return { context: told + recalled };
}

/** What became of the chat's last proposals. Those that `room` bytes cannot hold wait for the next prompt. */
async function tellProposals({ store, chat }: Call, room: number): Promise<string> {
  if (chat.proposed.length === 0) return "";
  const { ownProposalLines } = await import("../../inbox/unconfirmed.js");
  const { language } = await readMemory(store);
  for (let count = chat.proposed.length; count > 0; count >>= 1) {
    const lines = await ownProposalLines(store, language, chat.proposed.slice(0, count));
    const text = [...lines, ""].join("\n");
    if (Buffer.byteLength(text) > room) continue;
    chat.proposed = chat.proposed.slice(count);
    return text;
  }
  return "";
}

/** For an assistant that does not say when it compacts or clears a chat. */
function hasLostBlock({ assistant, event, store, chat }: Call): boolean {
  if (!assistant.compactionText) return false;
  const size = measureFile(event.transcript);
  const searched = size < chat.searchedBytes ? 0 : chat.searchedBytes;
  chat.searchedBytes = size;
  if (!chat.isNew) return fileHolds(event.transcript, assistant.compactionText, searched, size);
  // Where no note can be kept, every prompt would look like the first.
  saveChat(store, event.chat, chat);
  return !readChat(store, event.chat).isNew;
}

function fileHolds(path: string, text: string, start: number, end: number): boolean {
  for (let at = start; at < end; at += CHUNK_BYTES) {
    if (readBytes(path, at, Math.min(CHUNK_BYTES + Buffer.byteLength(text), end - at)).includes(text)) return true;
  }
  return false;
}

/** A block of the entries that bear on the prompt and are new to this chat, within `room` bytes. */
async function recall({ assistant, event, store, chat }: Call, room: number): Promise<string> {
  if (!event.text.trim()) return "";
  const { hits } = await recallFor(store, event.text, { exclude: new Set(chat.seen), timeoutMs: RECALL_TIMEOUT_MS });
  if (hits.length === 0) return "";
  const { language } = await readMemory(store);
  const [open, close] = chooseMarkers(assistant, "memory");
  const words = localized(sayInBlock, language);
  // It opens as the full block does, which is how the reply reader knows an echo of it.
  const block = (lines: readonly string[]): string =>
    [open, words.opening(), "", `## ${words.recalled()}`, "", ...lines, close, ""].join("\n");
  const marks = await findMarks(store, hits, language);
  const lines: string[] = [];
  for (const hit of hits) {
    const line = formatRecalled(hit, language, marks.get(hit.entry.id));
    if (Buffer.byteLength(block([...lines, line])) > room) continue;
    lines.push(line);
    chat.seen.push(hit.entry.id);
  }
  return lines.length > 0 ? block(lines) : "";
}

function formatRecalled({ entry, place, shortId }: Hit, language: Language, mark?: string): string {
  const labels = localized(say.recalled, language);
  const isLong = Buffer.byteLength(entry.text) > MAX_ENTRY_BYTES;
  const notes = [
    place === "archive" && [labels.archived(), entry.date].filter(Boolean).join(", "),
    place === "personal" && labels.personal(),
    isLong && labels.cut(),
  ].filter(Boolean);
  const text = isLong ? excerpt(entry.text, MAX_ENTRY_BYTES / 4) : entry.text;
  const prefix = notes.length > 0 ? `(${notes.join("; ")})${text.includes("\n") ? "\n" : " "}` : "";
  return entryLine({ ...entry, marker: "-", text: prefix + text }, place === "personal" ? undefined : shortId, mark);
}
