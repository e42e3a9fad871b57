// The short block in which entries reach a model in the middle of a chat.
import { findMarks } from "../../context/hit-marks.js";
import { entryLine } from "../../context/render-block.js";
import { isImported } from "../../core/entry.js";
import { excerpt } from "../../core/text.js";
import { localized } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import type { Language } from "../../messages/language.js";
import type { Hit } from "../../search/search.js";
import { readMemory } from "../../store/memory-file.js";
import { chooseMarkers } from "../assistant.js";
import type { Call } from "./call.js";
import { keysOfMark } from "./marks.js";

/** Recalled entries stay in the chat's history, so a long one is cut well below the cap. */
const MAX_ENTRY_BYTES = 1500;

export type Recalled = Pick<Hit, "entry" | "place" | "shortId">;

export interface RecalledBlock {
  /** The entries that fit. */
  ids: string[];
  /** Identifies their marks. */
  marked: string[];
  bytes: number;
  /** The block of those of them that another hook has not given meanwhile. Empty if none is left. */
  render(isLeft: (id: string) => boolean): string;
}

function formatLine({ entry, place, shortId }: Recalled, language: Language, mark?: string): string {
  const labels = localized(say.recalled, language);
  const isLong = Buffer.byteLength(entry.text) > MAX_ENTRY_BYTES;
  const notes = [
    // An imported rule is often in the archive only for lack of room, and must not seem outdated.
    place === "archive" && (isImported(entry) ? labels.from({ file: entry.source ?? "" }) : labels.archived()),
    place === "personal" && labels.personal(),
    isLong && labels.cut(),
  ].filter(Boolean);
  const text = isLong ? excerpt(entry.text, MAX_ENTRY_BYTES / 4) : entry.text;
  const prefix = notes.length > 0 ? `(${notes.join("; ")})${text.includes("\n") ? "\n" : " "}` : "";
  return entryLine({ ...entry, marker: "-", text: prefix + text }, place === "personal" ? undefined : shortId, mark);
}

/** As many of `hits` as `room` bytes hold. */
export async function planBlock(call: Call, hits: readonly Recalled[], room: number): Promise<RecalledBlock> {
  const memory = await readMemory(call.store);
  const { language } = memory;
  return layOutBlock(call, hits, room, { language, marks: await findMarks(call.store, hits, language, memory) });
}

interface Wording {
  language: Language;
  marks: ReadonlyMap<string, string>;
  /** A sentence above the entries. */
  heading?: string;
  /** The heading is said even with no entry below it. */
  standsAlone?: boolean;
}

export function layOutBlock(call: Call, hits: readonly Recalled[], room: number, wording: Wording): RecalledBlock {
  const { language, marks, heading, standsAlone } = wording;
  const [open, close] = chooseMarkers(call.assistant, "memory");
  const top = [open, say.opening()[language], ...(heading ? [heading] : [])];
  const wrap = (lines: readonly string[]): string =>
    lines.length > 0 || standsAlone ? [...top, ...lines, close, ""].join("\n") : "";
  const lines = new Map<string, string>();
  for (const hit of hits) {
    const line = formatLine(hit, language, marks.get(hit.entry.id));
    if (Buffer.byteLength(wrap([...lines.values(), line])) <= room) lines.set(hit.entry.id, line);
  }
  return {
    ids: [...lines.keys()],
    marked: [...lines.keys()].flatMap((id) => keysOfMark(id, marks.get(id))),
    bytes: Buffer.byteLength(wrap([...lines.values()])),
    render: (isLeft) => wrap([...lines].filter(([id]) => isLeft(id)).map(([, line]) => line)),
  };
}
