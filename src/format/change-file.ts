import { ACTIONS, type Action, type Effect, isDeparture } from "../core/effect.js";
import type { Origin, PlacedEntry } from "../core/entry.js";
import { entryId } from "../core/id.js";
import { HEADINGS, partNamed, type Section } from "../core/section.js";
import { CHANGES_FOLDER } from "../core/store.js";
import { say as sayInFile } from "../messages/change-file.js";
import { say } from "../messages/changes.js";
import type { Language } from "../messages/language.js";
import type { ArchiveDocument, StoredEntry } from "./archive-file.js";
import { formatSupersedes, parseSupersedes } from "./archive-records.js";
import { renderEntry } from "./entry-lines.js";
import type { Finding } from "./finding.js";
import { splitLines } from "./lines.js";
import { checkSyntax, outline } from "./outline.js";
import { contentKey, type Edit, sameEntries, spliceChecked } from "./splice.js";

export type ChangedEntry = PlacedEntry & { origin: Origin };

export interface ChangeDocument {
  /** Such as `changes/0007-f3a91c07.md`. */
  file: string;
  source: string;
  lineCount: number;
  /** In the order in which they happened. */
  effects: Effect<ChangedEntry>[];
  /** The names of the archived records that no longer count. */
  supersedes: string[];
  /** Each `##` and `###` heading, with the ids of the entries under it. */
  headings: { start: number; ids: string[] }[];
  findings: Finding[];
}

const stemOf = (file: string): string => file.slice(CHANGES_FOLDER.length + 1, -".md".length);

function parseHeading(title: string): { section: Section; action: Action } | undefined {
  const lower = title.toLowerCase();
  const action = ACTIONS.find((known) => lower.includes(known));
  const part = action && partNamed(lower.replace(action, ""));
  return action && part && part !== "index" ? { section: part, action } : undefined;
}

/** Reads a change file: entries under headings such as `## Conventions (added)`. Prose above them is for reviewers. */
export function parseChange(file: string, source: string): ChangeDocument {
  const lines = splitLines(source);
  const pieces = outline(lines);
  const [effects, supersedes, headings]: [Effect<ChangedEntry>[], string[], ChangeDocument["headings"]] = [[], [], []];
  const findings = checkSyntax(lines, pieces);
  let placement: ReturnType<typeof parseHeading>;
  let group: string | undefined;
  let open: ChangeDocument["headings"] = [];
  const refuse = (start: number): unknown =>
    findings.push({ line: start + 1, code: "bad-change", explanation: say.badHeading({ actions: ACTIONS }) });
  for (const { entry, kind, depth = 0, title = "", start, end } of pieces) {
    if (entry && placement) {
      const { section, action } = placement;
      const id = entryId(section, entry.text);
      const changed = { ...entry, id, section, group, origin: { file, line: start + 1, id } };
      effects.push({ action, entry: changed });
      for (const heading of open) heading.ids.push(id);
    } else if (entry?.marker && headings.length === 0) refuse(start);
    else if (kind === "comment")
      supersedes.push(...lines.slice(start, end).flatMap((line) => parseSupersedes(line) ?? []));
    else if (depth > 1) {
      const heading = { start, ids: [] };
      headings.push(heading);
      open = depth === 2 ? [heading] : [...open.slice(0, 1), heading];
      group = depth === 2 ? undefined : title;
      if (depth === 2) placement = parseHeading(title);
      if (!placement) refuse(start);
    }
  }
  return { file, source, lineCount: lines.length, effects, supersedes, headings, findings };
}

export const listChanged = ({ effects }: ChangeDocument): ChangedEntry[] => effects.map(({ entry }) => entry);

export const emptyChange = (file: string, language: Language): ChangeDocument =>
  parseChange(file, `# ${sayInFile.title({ name: stemOf(file) })[language]}\n`);

/** `document` with `effects` and `supersedes` at its end. */
export function appendEffects(
  document: ChangeDocument,
  { effects, supersedes }: { effects: readonly Effect[]; supersedes: readonly string[] },
  language: Language,
): ChangeDocument {
  const at = { start: document.lineCount, end: document.lineCount };
  const edits: Edit[] = [];
  let last: Effect | undefined = document.effects.at(-1);
  for (const effect of effects) {
    const { action, entry } = effect;
    const { section, group } = entry;
    const isElsewhere =
      last?.action !== action ||
      last.entry.section !== section ||
      (last.entry.group !== undefined && group === undefined);
    if (isElsewhere) edits.push({ ...at, lines: [`## ${HEADINGS[language][section]} (${action})`] });
    if (group !== undefined && (isElsewhere || group !== last?.entry.group))
      edits.push({ ...at, lines: [`### ${group}`] });
    edits.push({ ...at, lines: renderEntry(entry, "-"), isItem: entry.marker !== "" });
    last = effect;
  }
  if (supersedes.length > 0) edits.push({ ...at, lines: supersedes.map(formatSupersedes) });
  return applyEdits(document, edits, [...document.effects, ...effects]);
}

/** `document` without the entries that have one of `ids`, nor the headings that only they stood under. */
export function dropEffects(document: ChangeDocument, ids: ReadonlySet<string>): ChangeDocument {
  const leaves = ({ id }: ChangedEntry): boolean => ids.has(id);
  const emptied = document.headings.filter(
    (heading) => heading.ids.length > 0 && heading.ids.every((id) => ids.has(id)),
  );
  const spans = [
    ...listChanged(document).flatMap((entry) => (leaves(entry) ? entry.span : [])),
    ...emptied.map(({ start }) => ({ start, end: start + 1 })),
  ];
  const edits = spans.map((span) => ({ ...span, lines: [] }));
  const staying = document.effects.filter(({ entry }) => !leaves(entry));
  return edits.length > 0 ? applyEdits(document, edits, staying) : document;
}

function applyEdits(document: ChangeDocument, edits: readonly Edit[], expected: readonly Effect[]): ChangeDocument {
  const flatten = (effects: readonly Effect[]) => effects.map(({ action, entry }) => ({ ...entry, action }));
  return spliceChecked(document.source, listChanged(document), edits, (source) => {
    const next = parseChange(document.file, source);
    const isRight = sameEntries(flatten(expected), flatten(next.effects), (item) => item.action + contentKey(item));
    return isRight && next.findings.length === 0 ? next : undefined;
  });
}

const PADDING = /\r?\n<!-- \d+-[\w-]+: .* -->\r?\n$/;

export const withoutPadding = (source: string): string => source.replace(PADDING, "");

/**
 * The text of `document`, of which less than half can be in any other file. Otherwise git may take it for a renamed
 * file that a fold deleted, which conflicts if both sides of a merge have that fold.
 */
export function padChange({ file, source, effects }: ChangeDocument, language: Language): string {
  let own = source.indexOf("\n");
  for (const [at, { action, entry }] of effects.entries()) {
    if (action !== "added") continue;
    // git compares the starts of lines, which an update may have kept.
    const previous = entry.replaces ? (effects[at - 1]?.entry.text ?? "") : "";
    let shared = 0;
    while (shared < previous.length && previous[shared] === entry.text[shared]) shared++;
    own += Buffer.byteLength(entry.text.slice(shared));
  }
  const missing = Buffer.byteLength(source) - 2 * own;
  if (missing < 0) return source;
  const start = `\n<!-- ${stemOf(file)}: ${sayInFile.padding()[language]} `;
  return `${source}${start.padEnd(missing + 1, stemOf(file))} -->\n`;
}

/**
 * What left the memory in `documents`, as one archive file: a reader of the archive then pays for one file, however
 * many there are. Each record has the name that it keeps after a fold.
 */
export function joinDepartures(documents: readonly ChangeDocument[]): ArchiveDocument {
  const entries: StoredEntry[] = [];
  let lineCount = 0;
  for (const document of documents) {
    const counts = new Map<string, number>();
    for (const { action, entry } of document.effects) {
      if (!isDeparture(action)) continue;
      const count = (counts.get(entry.id) ?? 0) + 1;
      counts.set(entry.id, count);
      const span = { start: lineCount + entry.span.start, end: lineCount + entry.span.end };
      const folded = stemOf(document.file) + (count > 1 ? `#${count}` : "");
      entries.push({ ...entry, reason: action, file: document.file, span, folded });
    }
    lineCount += document.lineCount;
  }
  const source = documents.flatMap((document) => splitLines(document.source)).join("\n");
  const supersedes = documents.flatMap((document) => document.supersedes);
  return { file: CHANGES_FOLDER, source, lineCount, entries, supersedes, headings: [], findings: [] };
}
