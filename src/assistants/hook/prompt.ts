import { recallFor } from "../../context/recall.js";
import { checksum } from "../../store/cache.js";
import { readMemory } from "../../store/memory-file.js";
import { readMemoryFiles } from "../../store/memory-source.js";
import { type Answer, MAX_CONTEXT_BYTES } from "../assistant.js";
import { measureFile, readBytes } from "../files.js";
import type { Call } from "./call.js";
import { addNote, type Chat, isRecent, MAX_RECALLED_BYTES, type Note, readChat } from "./chats.js";
import { followHead } from "./head.js";
import { makeLoadedTest } from "./loaded.js";
import { noteMarks } from "./marks.js";
import { findOrigin, noteOrigin } from "./moves.js";
import type { RecalledBlock } from "./recalled.js";
import type { Delivery } from "./start.js";

/** Well within the hook's own time-out, should an embeddings server be slow. */
export const RECALL_TIMEOUT_MS = 2000;
/** How long a first prompt waits to learn what the start has given. */
const START_WAIT_MS = 2000;
const CHUNK_BYTES = 256 * 1024;

export async function onPrompt(call: Call): Promise<Answer> {
  const { assistant, event, store } = call;
  if (assistant.overlapsStart) await (await import("../wait.js")).waitUntil(() => !readChat(call).isNew, START_WAIT_MS);
  const chat = readChat(call);
  const searchedBytes = assistant.compactionText ? measureFile(event.transcript) : chat.searchedBytes;
  const delivery = await prepareMissingBlock(call, chat, searchedBytes);
  const opening = delivery?.text ?? "";

  const waiting = delivery?.note.proposed ?? chat.proposed;
  const { told, proposed } = await tellProposals(call, waiting, MAX_CONTEXT_BYTES - Buffer.byteLength(opening));
  const free = MAX_CONTEXT_BYTES - Buffer.byteLength(opening + told);
  const news = delivery ? "" : await tellNews(call, chat, free);
  const [seen, spent] = delivery ? [delivery.note.seen ?? [], 0] : [chat.seen, chat.recalledBytes];
  const room = Math.min(free, MAX_RECALLED_BYTES - spent) - Buffer.byteLength(news);
  const block = await recall(call, seen, delivery?.note.startFolder ?? chat.startFolder, room);

  // A prompt with no answer is noted only if that ends an error, or sets the next start apart from the last.
  const isChanged = chat.reported || searchedBytes !== chat.searchedBytes || proposed.length !== chat.proposed.length;
  const followsStart = isRecent(chat) && chat.event !== "" && !chat.event.startsWith("prompt");
  if (!delivery && !block && !isChanged && !followsStart) return { context: news };
  // The same words after a change to the memory are a new prompt.
  const asked = [event.turn || searchedBytes, event.text, readMemoryFiles(store).key];
  const note: Note = {
    ...delivery?.note,
    ...noteMarks([...(delivery?.note.marked ?? []), ...(block?.marked ?? [])], delivery?.note.head),
    event: `prompt ${checksum(asked.join("\n"))}`,
    seen: [...(delivery?.note.seen ?? []), ...(block?.ids ?? [])],
    recalledBytes: block?.bytes,
    proposed,
    searchedBytes,
    reported: "",
  };
  const noted = addNote(call, note);
  // The news has notes of its own, so no other hook gives it.
  if (noted?.isRepeat) return { context: news };
  if (delivery) (await import("./start.js")).finishDelivery(call, delivery);
  const recalled = block?.render((id) => delivery !== undefined || !noted?.before.seen.includes(id)) ?? "";
  // Where no note can be kept, every prompt would look like the first. And a start may have given the block meanwhile.
  const isDue = noted?.before.emptiedAt === chat.emptiedAt;
  return { context: (isDue ? opening : "") + told + news + recalled };
}

/** For a chat that has lost its block, is owed it, or has come from another project. `size` is its transcript's. */
async function prepareMissingBlock(call: Call, chat: Chat, size: number): Promise<Delivery | undefined> {
  const isLost = hasLostBlock(call, chat, size);
  const origin = isLost ? undefined : findOrigin(call);
  if (isLost) noteOrigin(call.event, call.store);
  else if (origin === undefined && !isBlockDue(call, chat)) return undefined;
  return (await import("./start.js")).prepareLate(call, chat, origin);
}

/** What git has brought since the block: merged proposals, and new marks. */
async function tellNews(call: Call, chat: Chat, room: number): Promise<string> {
  const merged = await tellMerged(call, chat, room);
  return merged + (await followHead(call, chat, room - Buffer.byteLength(merged)));
}

/** What became of the chat's last proposals. Those that `room` bytes cannot hold wait for the next prompt. */
async function tellProposals(
  { store }: Call,
  proposed: string[],
  room: number,
): Promise<{ told: string; proposed: string[] }> {
  for (let count = proposed.length; count > 0; count >>= 1) {
    const { ownProposalLines } = await import("../../inbox/unconfirmed.js");
    const lines = await ownProposalLines(store, (await readMemory(store)).language, proposed.slice(0, count));
    const told = [...lines, ""].join("\n");
    if (Buffer.byteLength(told) <= room) return { told, proposed: proposed.slice(count) };
  }
  return { told: "", proposed };
}

/** The proposals that the start passed over, and that git has since shown as merged. */
async function tellMerged(call: Call, { passedOver }: Chat, room: number): Promise<string> {
  if (passedOver.length === 0) return "";
  const { mergedNote } = await import("../../inbox/unconfirmed.js");
  const text = mergedNote(call.store, (await readMemory(call.store)).language, passedOver);
  if (text === undefined || Buffer.byteLength(text) > room) return "";
  return addNote(call, { passedOver: [] })?.before.passedOver.length ? text : "";
}

/** A fork goes on with its parent's block until its transcript is written, which may be after its first prompt. */
const isBlockDue = ({ event }: Call, { isOwed, isFork }: Chat): boolean =>
  isOwed && (!isFork || measureFile(event.transcript) > 0);

/** For an assistant that does not say when it compacts or clears a chat. `size` is that of the transcript. */
function hasLostBlock({ assistant: { compactionText: text }, event }: Call, chat: Chat, size: number): boolean {
  if (!text) return false;
  if (chat.emptiedAt === 0 && chat.seen.length === 0) return true;
  for (let at = size < chat.searchedBytes ? 0 : chat.searchedBytes; at < size; at += CHUNK_BYTES) {
    const length = Math.min(CHUNK_BYTES + Buffer.byteLength(text), size - at);
    if (readBytes(event.transcript, at, length).includes(text)) return true;
  }
  return false;
}

/** The entries that bear on the prompt and are not `seen`, if `room` bytes hold any. */
async function recall(
  call: Call,
  seen: readonly string[],
  startFolder: string,
  room: number,
): Promise<RecalledBlock | undefined> {
  const { store, event } = call;
  if (!event.text.trim()) return undefined;
  const personal = event.agent ? false : undefined;
  const { hits } = await recallFor(store, event.text, {
    exclude: new Set(seen),
    personal,
    timeoutMs: RECALL_TIMEOUT_MS,
    isLast: true,
  });
  const loaded = await Promise.all(hits.map(makeLoadedTest(call.assistant, startFolder)));
  const news = hits.filter((_, at) => !loaded[at]);
  const block = news.length > 0 ? await (await import("./recalled.js")).planBlock(call, news, room) : undefined;
  return block?.ids.length ? block : undefined;
}
