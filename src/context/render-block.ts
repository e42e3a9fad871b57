import { type Entry, idShortener } from "../core/entry.js";
import { formatLabel } from "../core/label.js";
import { splitPaths } from "../core/paths.js";
import { HEADINGS, SECTIONS, type Section } from "../core/section.js";
import { printable } from "../core/text.js";
import { asItem } from "../format/lines.js";
import { say } from "../messages/context.js";
import type { View } from "../store/view.js";

export interface BlockContent {
  document: View;
  personal: readonly Entry[];
  /** Sentences about the block itself, such as what it leaves out. */
  notes: readonly string[];
  /** Markers other than `<memory>` and `</memory>`, for assistants that escape angle brackets. */
  markers?: readonly [open: string, close: string];
  /** Marks to print after entries, by id. */
  marks?: ReadonlyMap<string, string>;
  /** It goes to a chat that cannot search the repository, so the full block names files too. */
  isPasted?: boolean;
}

export interface Layout {
  sections: readonly Section[];
  /** The full block has ids and every heading, so that a reply can refer to them. */
  full: boolean;
  hasPreamble: boolean;
  hasDates: boolean;
  /** Entries from other sections or the archive, listed last. */
  recalled: readonly Entry[];
}

export const FULL_LAYOUT: Layout = {
  sections: SECTIONS,
  full: true,
  hasPreamble: true,
  hasDates: true,
  recalled: [],
};

/** Keeps users' text from closing the block, or passing for the rule that follows it. */
export const inert = (text: string): string =>
  !/[<[\0-\x1f\x7f-\x9f\u202a-\u2069]/.test(text)
    ? text
    : printable(text)
        .replace(/<(?=\s*\/?\s*(?:memory|update_rule)\s*(?:>|\s[^<>\n]*>))/gi, "&lt;")
        .replace(/\[(?=\/?memory\](?!\())/gi, "\\[");

/** An import may have kept a scope only in the group's heading, as "Style (`*.py`)", and a recall shows no heading. */
function readScope({ source, group }: Entry): string[] {
  if (!source || !group?.endsWith("`)") || !group.includes("(`")) return [];
  return splitPaths(group.slice(group.lastIndexOf("(`") + 2, -2)).map((path) => path.trim());
}

/** One entry of a block, with its date and scope. It is always a list item, so that nothing in it can pass for a section. */
export function entryLine(entry: Entry, id?: string, mark?: string, showsFiles?: boolean): string {
  const { text, marker = "" } = entry;
  const bullet = marker.length > 1 ? marker : "-";
  const paths = entry.paths.length > 0 ? entry.paths : readScope(entry);
  const label = formatLabel({ date: entry.date, paths }, showsFiles);
  const ending = inert(mark ? `${label} (⚠ ${mark})`.trimStart() : label);
  if (!text.includes("\n")) return `${bullet} ${id ? `[${id}] ` : ""}${inert(text)}${ending && ` ${ending}`}`;
  const start = id ? `[${id}]${/^(?:```|~~~|[|>#\s]|[-*+] )/.test(text) ? "\n" : " "}` : "";
  // On the last line it would keep a fence from closing, or seem to be about the last item alone.
  return asItem(bullet, `${start}${inert(text)}${ending && `\n${ending}`}`).join("\n");
}

export function renderBlock(content: BlockContent, layout: Layout, shows: (entry: Entry) => boolean): string {
  const { document, marks, markers = ["<memory>", "</memory>"] } = content;
  const { language } = document;
  const shorten = idShortener([...document.entries, ...layout.recalled]);
  const showsFiles = content.isPasted && layout.full;
  const line = (entry: Entry): string =>
    entryLine(
      { ...entry, date: layout.hasDates ? entry.date : null, group: undefined },
      // A mark asks the model to act on the entry, and may name another by its id.
      layout.full || marks?.has(entry.id) ? shorten(entry.id) : undefined,
      marks?.get(entry.id),
      showsFiles,
    );
  const personal = content.personal.filter(shows).map((entry) => entryLine(entry));
  const recalled = layout.recalled
    .filter(shows)
    .map((entry) => entryLine(entry, shorten(entry.id), marks?.get(entry.id), showsFiles));
  const paragraphs = [
    [markers[0], say.opening()[language], ...content.notes].join("\n"),
    layout.hasPreamble ? inert(document.preamble) : "",
    ...layout.sections.flatMap((section) => renderSection(document, section, layout.full, shows, line)),
    personal.length > 0 ? `## ${say.personal()[language]}\n\n${personal.join("\n")}` : "",
    recalled.length > 0 ? `## ${say.recalled()[language]}\n\n${recalled.join("\n")}` : "",
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n${markers[1]}\n`;
}

function renderSection(
  document: View,
  section: Section,
  full: boolean,
  shows: (entry: Entry) => boolean,
  line: (entry: Entry) => string,
): string[] {
  const entries = document.entries.filter((entry) => entry.section === section);
  const areas = document.areas.filter((area) => area.section === section);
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
    if (shown.length === 0 && !(full && depth === 2)) return;
    paragraphs.push(...waiting.splice(0).map(({ text }) => text), shown.map(line).join("\n"));
  });
  return paragraphs;
}
