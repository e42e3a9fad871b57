// A pull may take away an entry that a chat still relies on, and a revert or a checkout may bring it back.
import { findMarks } from "../../context/hit-marks.js";
import { type Entry, idShortener, shortId } from "../../core/entry.js";
import { entryId } from "../../core/id.js";
import { findEdited, findSuccessor } from "../../core/replacements.js";
import { SECTIONS } from "../../core/section.js";
import { localized } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { openArchive } from "../../store/archive.js";
import { maskedDocument, readMemory } from "../../store/memory-file.js";
import { readReplacements } from "../../store/replacements.js";
import { type Call, nameSource } from "./call.js";
import { addNote, type Chat } from "./chats.js";
import { isWithdrawn, keyOfReturn, keyOfWithdrawal } from "./marks.js";
import { layOutBlock, type Recalled, type RecalledBlock } from "./recalled.js";

/** Ids take little room, and a checkout may take away or bring back a whole memory. */
const MAX_IDS_AT_ONCE = 200;

/** The ids that a chat has yet to hear of. */
interface News {
  gone: readonly string[];
  returned: readonly string[];
}

interface Withdrawal {
  id: string;
  /** The live entry in its place, if the chat lacks that. */
  successor?: Entry;
  /** It is a summary, or the chat's own rewording took its place. */
  isSilent: boolean;
}

async function listWithdrawals(call: Call, chat: Chat, gone: readonly string[], live: Entry[]): Promise<Withdrawal[]> {
  const lookup = { findArchived: (await openArchive(call.store)).find, readShown: () => chat.seen };
  const unseen = live.filter(({ id }) => !chat.seen.includes(id));
  let byAnyId: Map<string, Entry> | undefined;
  // An entry has another id in each section. That is hundreds of hashes, which an update or a new summary does not need.
  function findMoved(id: string): Entry | undefined {
    byAnyId ??= new Map(unseen.flatMap((entry) => SECTIONS.map((section) => [entryId(section, entry.text), entry])));
    return byAnyId.get(id);
  }
  const own = new Set(readReplacements(call.store, nameSource(call)).values());
  return gone.map((id) => {
    const record = lookup.findArchived(id).at(-1);
    if (record?.section === "summary") return { id, isSilent: true };
    const updated = record?.reason === "replaced" ? findSuccessor(record, unseen, lookup) : undefined;
    const successor = updated ?? findMoved(id) ?? (record ? undefined : findEdited(id, live, lookup));
    return { id, successor, isSilent: successor !== undefined && own.has(successor.id) };
  });
}

/** Names as many of the ids as `room` bytes hold with the entries in their places. It notes what it tells. */
export async function tellWithdrawn(
  call: Call,
  chat: Chat,
  news: News,
  room: number,
): Promise<{ text: string; isWhole: boolean }> {
  const memory = await readMemory(call.store);
  const { entries, language } = maskedDocument(memory);
  const all = await listWithdrawals(call, chat, news.gone.slice(0, MAX_IDS_AT_ONCE), entries);
  const [silent, told] = [all.filter(({ isSilent }) => isSilent), all.filter(({ isSilent }) => !isSilent)];
  const returned = news.returned.slice(0, MAX_IDS_AT_ONCE);
  const shorten = idShortener(entries);
  const toHits = (withdrawals: readonly Withdrawal[]): Recalled[] =>
    withdrawals.flatMap(({ successor: entry }) =>
      entry ? { entry, place: "memory", shortId: shorten(entry.id) } : [],
    );
  const marks = await findMarks(call.store, toHits(told), language, memory);

  function layOut(withdrawals: readonly Withdrawal[]): RecalledBlock {
    const words = localized(say, language);
    const cite = (ids: readonly string[]): { ids: string[] } => ({ ids: ids.map((id) => `[${shortId(id)}]`) });
    const lines = [
      returned.length > 0 && words.returned(cite(returned)),
      withdrawals.length > 0 && words.withdrawn(cite(withdrawals.map(({ id }) => id))),
    ];
    const heading = lines.filter(Boolean).join("\n");
    return layOutBlock(call, toHits(withdrawals), Infinity, { language, marks, heading, standsAlone: heading !== "" });
  }
  let count = told.length;
  let block = layOut(told);
  while (count > 0 && block.bytes > room) {
    count >>= 1;
    block = layOut(told.slice(0, count));
  }
  if (block.bytes > room) return { text: "", isWhole: false };

  const noted = [...silent, ...told.slice(0, count)];
  const { before } =
    addNote(call, {
      seen: toHits(noted).map(({ entry }) => entry.id),
      marked: [...noted.map(({ id }) => keyOfWithdrawal(id)), ...returned.map(keyOfReturn), ...block.marked],
      recalledBytes: block.bytes,
    }) ?? {};
  // Another hook may have said it meanwhile.
  const isNews =
    before && (noted.some(({ id }) => !isWithdrawn(before, id)) || returned.some((id) => isWithdrawn(before, id)));
  return {
    text: isNews ? block.render((id) => !before.seen.includes(id)) : "",
    isWhole: noted.length === news.gone.length && returned.length === news.returned.length,
  };
}
