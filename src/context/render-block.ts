import { type Entry, idShortener } from "../core/entry.js";
import { HEADINGS, type Section } from "../core/section.js";
import { countEntries, printable } from "../core/text.js";
import type { MemoryDocument } from "../format/document.js";
import { asItem } from "../format/lines.js";
import type { Language } from "../messages/language.js";

export const WORDING = {
  en: {
    opening: "Background from earlier sessions on this project. If the user now says otherwise, the user's word wins.",
    empty: "No project memory yet.",
    personal: "Personal memory (the user's own; never copy it into the project's)",
    recalled: "Recalled for this request",
    omitted: (count: number, file: string): string => `Not shown: ${countEntries(count)}; read ${file}.`,
    elsewhere: (count: number): string => `Other sections hold ${count} more.`,
    preamble: (file: string): string => `Not shown: the text at the top of ${file}.`,
    archive: "Older entries are archived; `claude-mem search` finds them.",
  },
  zh: {
    opening: "以下是本项目以往会话的背景；如与用户最新的说法冲突，以用户为准。",
    empty: "暂无项目记忆",
    personal: "个人记忆（属于用户本人，不要写入项目记忆）",
    recalled: "与本次请求相关的记忆",
    omitted: (count: number, file: string): string => `未显示 ${count} 条，见 ${file}。`,
    elsewhere: (count: number): string => `其他章节另有 ${count} 条。`,
    preamble: (file: string): string => `未显示 ${file} 开头的文字。`,
    archive: "更早的条目已归档，可用 `claude-mem search` 查找。",
  },
} satisfies Record<Language, unknown>;

export interface BlockContent {
  document: MemoryDocument;
  sections: readonly Section[];
  shows(entry: Entry): boolean;
  personal: readonly Entry[];
  /** Entries from other sections or the archive, listed last. */
  recalled: readonly Entry[];
  /** Sentences about the block itself, such as what it leaves out. */
  notes: readonly string[];
  preamble: boolean;
  /** The full block has ids and every heading, so that a reply can refer to them. */
  full: boolean;
  /** Markers other than `<memory>` and `</memory>`, for hosts that escape angle brackets. */
  markers?: readonly [open: string, close: string];
  /** Remarks to print after entries, by id. */
  remarks?: ReadonlyMap<string, string>;
}

/** Keeps users' text from closing the block, or passing for the rule that follows it. */
export const inert = (text: string): string =>
  !/[<[\0-\x1f\x7f-\x9f\u202a-\u2069]/.test(text)
    ? text
    : printable(text)
        .replace(/<(?=\s*\/?\s*(?:memory|update_rule)\s*(?:>|\s[^<>\n]*>))/gi, "&lt;")
        .replace(/\[(?=\/?memory\](?!\())/gi, "\\[");

/** One entry of a block. It is always a list item, so that nothing in it can pass for a section. */
export function entryLine({ text, marker = "" }: Entry, id?: string, remark?: string): string {
  const bullet = marker.length > 1 ? marker : "-";
  if (!remark && !text.includes("\n")) return `${bullet} ${id ? `[${id}] ` : ""}${inert(text)}`;
  const needsOwnLine = text.includes("\n") && /^(?:```|~~~|[|>#\s]|[-*+] )/.test(text);
  const separator = needsOwnLine ? "\n" : " ";
  const parts = [id && `[${id}]`, inert(text), remark && `(⚠ ${inert(remark)})`].filter(Boolean);
  return asItem(bullet, parts.join(separator)).join("\n");
}

export function renderBlock(content: BlockContent): string {
  const { document, full, shows, remarks, markers = ["<memory>", "</memory>"] } = content;
  const wording = WORDING[document.language];
  const shorten = idShortener([...document.entries, ...content.recalled]);
  const line = (entry: Entry, hasId: boolean): string =>
    entryLine(entry, hasId ? shorten(entry.id) : undefined, remarks?.get(entry.id));
  const list = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${title}`, lines.join("\n")] : [];
  const paragraphs = [
    [markers[0], wording.opening, ...content.notes].join("\n"),
    content.preamble ? inert(document.preamble) : "",
    ...content.sections.flatMap((section) => sectionParagraphs(content, section, (entry) => line(entry, full))),
    ...list(
      wording.personal,
      content.personal.filter(shows).map((entry) => entryLine(entry)),
    ),
    ...list(
      wording.recalled,
      content.recalled.filter(shows).map((entry) => line(entry, true)),
    ),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n${markers[1]}\n`;
}

function sectionParagraphs(
  { document, shows, full }: BlockContent,
  section: Section,
  line: (entry: Entry) => string,
): string[] {
  const entries = document.entries.filter((entry) => entry.section === section);
  const areas = document.areas.filter((area) => area.section === section);
  const isWhole = full && entries.every(shows);
  const paragraphs: string[] = [];
  /** Headings wait here until an entry under them is shown. */
  let waiting: { depth: number; text: string }[] = [];
  let next = 0;
  areas.forEach((area, index) => {
    const first = next;
    while ((entries[next]?.span.start ?? Infinity) < (areas[index + 1]?.start ?? Infinity)) next++;
    const shown = entries.slice(first, next).filter(shows);
    const depth = area.group === undefined ? 2 : Math.max(3, area.depth);
    waiting = waiting.filter((heading) => heading.depth < depth);
    waiting.push({ depth, text: `${"#".repeat(depth)} ${inert(area.group ?? HEADINGS[document.language][section])}` });
    if (shown.length === 0 && !isWhole && !(full && depth === 2)) return;
    paragraphs.push(...waiting.splice(0).map(({ text }) => text), shown.map(line).join("\n"));
  });
  return paragraphs;
}
