// A pull may replace or remove an entry that a chat still relies on, and a revert or a checkout may bring it back.
import { findMarks } from "../../context/hit-marks.js";
import { idShortener, shortId } from "../../core/entry.js";
import { say } from "../../messages/hook.js";
import { maskedDocument, readMemory } from "../../store/memory-file.js";
import { type Call, nameSource } from "./call.js";
import { addNote, type Chat } from "./chats.js";
import { isWithdrawn, keyOfReturn, keyOfWithdrawal } from "./marks.js";
import { layOutBlock, type Recalled } from "./recalled.js";

export interface Told {
  text: string;
  /** Nothing had to wait for lack of room. */
  isWhole: boolean;
}

/** About as many successors fit one block. */
const MAX_AT_ONCE = 20;

/** Names the `retired` entries, and gives as many of their successors as `room` bytes hold. It notes what it tells. */
export async function tellWithdrawn(call: Call, chat: Chat, retired: readonly string[], room: number): Promise<Told> {
  const memory = await readMemory(call.store);
  const { entries, language } = maskedDocument(memory);
  // A chat knows what it has itself reworded.
  const own = new Set(entries.flatMap(({ source, replaces }) => (source === nameSource(call) ? replaces : [])));
  const untold = retired.filter((id) => !own.has(id));
  const ids = untold.slice(0, MAX_AT_ONCE);
  if (ids.length === 0) return { text: "", isWhole: true };

  const shorten = idShortener(entries);
  const hits = entries
    .filter(({ id, replaces = "" }) => ids.includes(replaces) && !chat.seen.includes(id))
    .map((entry): Recalled => ({ entry, place: "memory", shortId: shorten(entry.id) }));
  const marks = await findMarks(call.store, hits, language, memory);
  const heading = say.withdrawn({ ids: ids.map((id) => `[${shortId(id)}]`) })[language];
  const block = layOutBlock(call, hits, room, { language, marks, heading, standsAlone: true });
  if (block.bytes > room) return { text: "", isWhole: false };
  const marked = [...ids.map(keyOfWithdrawal), ...block.marked];
  const noted = addNote(call, { seen: block.ids, marked, recalledBytes: block.bytes });
  const isNews = noted && ids.some((id) => !isWithdrawn(noted.before, id));
  return {
    text: isNews ? block.render((id) => !noted.before.seen.includes(id)) : "",
    isWhole: ids.length === untold.length,
  };
}

/** Gives withdrawn entries again, as many as `room` bytes hold. It notes what it tells. */
export async function tellReturned(call: Call, returned: readonly Recalled[], room: number): Promise<Told> {
  const memory = await readMemory(call.store);
  const { language } = memory;
  const marks = await findMarks(call.store, returned, language, memory);
  const block = layOutBlock(call, returned, room, { language, marks, heading: say.returned()[language] });
  const noted = addNote(call, { marked: [...block.ids.map(keyOfReturn), ...block.marked], recalledBytes: block.bytes });
  const text = noted ? block.render((id) => isWithdrawn(noted.before, id)) : "";
  return { text, isWhole: block.ids.length === returned.length };
}
