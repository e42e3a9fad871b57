import { addTo } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { ALL_FIELDS } from "../core/metadata.js";
import { HEADINGS } from "../core/section.js";
import { formatMetadata } from "./comment.js";
import type { Area, MemoryDocument } from "./document.js";
import { renderEntry, replaceMetadata } from "./entry-lines.js";
import { isBlank, linesOf, splitLines } from "./lines.js";
import type { Edit } from "./splice.js";

/** The lines to replace so that `document` holds `entries`, and `index` as its archive index. */
export function editsFor(document: MemoryDocument, entries: readonly Entry[], index?: readonly string[]): Edit[] {
  const lines = splitLines(document.source);
  const bullet = bulletChooser(document);
  return [
    ...replacements(document, entries, lines, bullet),
    ...removeEmptiedHeadings(document, entries, lines),
    ...insertions(
      document,
      entries.filter(({ span }) => !span),
      bullet,
    ),
    ...(index ? indexEdits(document, index, lines) : []),
  ];
}

type BulletChooser = (entry: Entry) => string;

/** A new entry takes the bullet that its section uses, else the file's. */
function bulletChooser({ entries }: MemoryDocument): BulletChooser {
  const bulleted = entries.filter(({ marker }) => /^\D$/.test(marker ?? ""));
  const bySection = new Map(bulleted.map(({ section, marker }) => [section, marker]));
  return ({ section }) => bySection.get(section) ?? bulleted[0]?.marker ?? "-";
}

/** True of a copy, which spares formatting the fields of both. */
const hasSameValues = (a: Entry, b: Entry): boolean => ALL_FIELDS.every((field) => a[field] === b[field]);

function replacements(
  document: MemoryDocument,
  entries: readonly Entry[],
  lines: readonly string[],
  bullet: BulletChooser,
): Edit[] {
  const byPlace = new Map(entries.map((entry) => [entry.span?.start, entry]));
  return document.entries.flatMap((before): Edit | [] => {
    const after = byPlace.get(before.span.start);
    if (!after) return { ...before.span, lines: [] };
    const isItem = after.marker !== "";
    if (after.text !== before.text) return { ...before.span, lines: renderEntry(after, bullet(after)), isItem };
    if (after === before || hasSameValues(after, before) || formatMetadata(after) === formatMetadata(before)) return [];
    const kept = { ...after, marker: before.marker };
    return { ...before.span, lines: replaceMetadata(linesOf(lines, before.span), kept), isItem: before.marker !== "" };
  });
}

/** A heading goes with the last entry under it, unless someone has typed something else there. */
function removeEmptiedHeadings(document: MemoryDocument, entries: readonly Entry[], lines: readonly string[]): Edit[] {
  const { areas } = document;
  if (areas.every(({ group }) => group === undefined)) return [];
  const staying = new Set(entries.map(({ span }) => span?.start));
  const leaving = new Map(
    document.entries.filter(({ span }) => !staying.has(span.start)).map(({ span }) => [span.start, span.end]),
  );
  const filled = new Set(entries.filter(({ span }) => !span).map(({ section, group }) => `${section} ${group}`));
  const edits: Edit[] = [];
  /** The areas below the present one that no heading above them has claimed yet, the nearest last. */
  const below: { depth: number; isRemoved: boolean }[] = [];
  for (const [at, { section, group, depth, start, end }] of [...areas.entries()].reverse()) {
    let [hasLost, hasContent] = [false, group === undefined || filled.has(`${section} ${group}`)];
    // Entries below the archive index count as the last area's.
    if (at === areas.length - 1) hasContent ||= entries.some(({ span }) => span && span.start >= end);
    for (let row = start + 1; row < end; row = leaving.get(row) ?? row + 1) {
      if (leaving.has(row)) hasLost = true;
      else if (!isBlank(lines[row])) hasContent = true;
    }
    while ((below.at(-1)?.depth ?? 0) > Math.max(3, depth)) {
      if (below.pop()?.isRemoved) hasLost = true;
      else hasContent = true;
    }
    const isRemoved = hasLost && !hasContent;
    below.push({ depth: group === undefined ? 2 : Math.max(3, depth), isRemoved });
    if (isRemoved) edits.push({ start, end: start + 1, lines: [] });
  }
  return edits;
}

function insertions({ areas }: MemoryDocument, entries: readonly Entry[], bullet: BulletChooser): Edit[] {
  const inKnownAreas: Edit[] = [];
  const inNewGroups = new Map<string, Edit[]>();
  for (const entry of entries) {
    const own = areas.filter(({ section }) => section === entry.section);
    // An entry without a group goes above the groups, whose headings would otherwise claim it.
    const area = own.findLast(({ group }) => group === entry.group);
    const { end } = area ?? (own.at(-1) as Area);
    const edit = { start: end, end, lines: renderEntry(entry, bullet(entry)), isItem: entry.marker !== "" };
    const key = `${entry.section} ${entry.group}`;
    if (area) inKnownAreas.push(edit);
    else {
      if (!inNewGroups.has(key)) addTo(inNewGroups, key, { start: end, end, lines: [`### ${entry.group}`] });
      addTo(inNewGroups, key, edit);
    }
  }
  return [...inKnownAreas, ...[...inNewGroups.values()].flat()];
}

function indexEdits(
  { index, language, lineCount }: MemoryDocument,
  links: readonly string[],
  lines: readonly string[],
): Edit[] {
  const insert = (at: number): Edit[] => links.map((link) => ({ start: at, end: at, lines: [link], isItem: true }));
  if (!index) {
    const heading = { start: lineCount, end: lineCount, lines: [`## ${HEADINGS[language].index}`] };
    return links.length > 0 ? [heading, ...insert(lineCount)] : [];
  }
  const current = index.links.flatMap((span) => linesOf(lines, span));
  if (links.length > 0 && current.join("\n") === links.join("\n")) return [];
  const removals = index.links.map((span) => ({ ...span, lines: [] }));
  if (links.length > 0) return [...insert(index.links[0]?.start ?? index.heading.end), ...removals];
  const { start, end } = index.heading;
  return [
    {
      start: isBlank(lines[start - 1]) ? start - 1 : start,
      end: isBlank(lines[end]) && index.links.length > 0 ? end + 1 : end,
      lines: [],
    },
    ...removals,
  ];
}
