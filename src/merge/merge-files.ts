import type { ArchivedEntry, Entry, REASONS } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { withDistinctIds } from "../core/id.js";
import { HEADINGS } from "../core/section.js";
import { type ArchiveDocument, parseArchive } from "../format/archive-file.js";
import { type ArchiveSummary, renderIndex } from "../format/archive-index.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { type Finding, refuseInvalid } from "../format/finding.js";
import { byteOrderMark, lineEnding, splitLines } from "../format/lines.js";
import { contentKey, sameEntries } from "../format/splice.js";
import { arrange, type Placed } from "./arrange.js";
import { indexLines, mergeSummaries } from "./index-summaries.js";
import { type Branch, type MergedEntry, mergeEntries } from "./merge-entries.js";
import { printUnits } from "./print.js";
import { changed, mapSides, type Sides } from "./three-way.js";
import { INDEX, type Parsed, type Unit } from "./units.js";

export interface MergedFile {
  source: string;
  /** Entries that both sides edited. Each has markers around it. */
  conflicts: number;
}

/** What a merge of memory.md can learn from the archive. Without it, the three versions have to do. */
export interface ArchiveKnowledge {
  archived?: Record<"ours" | "theirs", Branch["archived"]>;
  /** The files of the merged archive, oldest first, given what the three indexes suggest. */
  summaries?(suggested: ArchiveSummary[]): ArchiveSummary[];
}

/** @throws {MemoryError} unless our and their version are valid. */
export function mergeMemory(sources: Sides<string>, { archived, summaries }: ArchiveKnowledge = {}): MergedFile {
  const documents = parseSides(sources, parseMemory);
  const branch = (side: "ours" | "theirs"): Branch => ({
    entries: documents[side].entries,
    archived: archived?.[side] ?? new Map(),
  });
  const merged = mergeEntries(documents.base.entries, branch("ours"), branch("theirs"));
  const { placed, tail } = arrange(documents, merged);

  const indexes = mapSides(documents, indexLines);
  const texts = mapSides(indexes, (lines) => lines.join("\n"));
  const language = changed(mapSides(documents, (document) => document.language));
  const staying = new Set([...documents.ours.entries, ...documents.theirs.entries].map(({ id }) => id));
  const suggested = mergeSummaries(indexes, documents.base.entries.filter(({ id }) => !staying.has(id)).length);
  const links =
    texts.ours === texts.base || texts.theirs === texts.base
      ? splitLines(changed(texts))
      : renderIndex(summaries?.(suggested) ?? suggested.toReversed(), language);
  const title = `## ${HEADINGS[language].index}`;
  return finish(documents, withIndex(placed, documents, links, title), tail, merged, parseMemory);
}

/** `placed` with `links` for the index's generated lines. */
function withIndex(
  placed: readonly Placed[],
  documents: Sides<MemoryDocument>,
  links: string[],
  title: string,
): Placed[] {
  const generated = new Set(
    Object.values(documents).flatMap((document) => indexLines(document).map((line) => line.trim())),
  );
  const start = placed.findIndex(({ key }) => key === INDEX);
  const [heading = { key: INDEX, text: title, depth: 2, versions: {} }, ...below] =
    start < 0 ? [] : placed.slice(start);
  const isLink = ({ text }: Placed): boolean => generated.has(splitLines(text)[0]?.trim() ?? "");
  const known = new Map(below.filter(isLink).map((unit) => [unit.text.trimEnd(), unit]));
  const lines = links.map((text): Placed => known.get(text) ?? { key: text, text, run: "item", versions: {} });
  const first = Math.max(0, below.findIndex(isLink));
  const body = below.filter((unit) => !isLink(unit)).toSpliced(first, 0, ...lines);
  const isWanted = body.length > 0 || (start >= 0 && generated.size === 0);
  return [...(start < 0 ? placed : placed.slice(0, start)), ...(isWanted ? [heading, ...body] : [])];
}

/** An entry that left for two reasons is filed under the one that says most about it. */
const WEIGHT = ["aged", "removed", "replaced"] satisfies (typeof REASONS)[number][];

/** @throws {MemoryError} unless our and their version are valid. */
export function mergeArchive(sources: Sides<string>): MergedFile {
  const parse = (source: string): ArchiveDocument => {
    const document = parseArchive("", source);
    return { ...document, entries: withDistinctIds(document.entries) };
  };
  const documents = parseSides(sources, parse);
  const branch = ({ entries }: ArchiveDocument): Branch => ({ entries, archived: new Map() });
  const merged = mergeEntries(documents.base.entries, branch(documents.ours), branch(documents.theirs), false);
  const rank = ({ entry, parent }: Unit): string =>
    `${WEIGHT.indexOf((entry as ArchivedEntry | undefined)?.reason ?? "aged")}${parent}`;
  const { placed, tail } = arrange(documents, merged, (a, b) => (rank(a) >= rank(b) ? a : b).parent);
  return finish(documents, placed, tail, merged, parse);
}

type Parse<T> = (source: string) => T & Parsed & { findings: Finding[] };

const CONFLICT = /^<{7,}(?: .*)?\r?\n[\s\S]*?^>{7,}(?: .*)?(?:\r?\n|$)/gm;

function parseSides<T>(sources: Sides<string>, parse: Parse<T>): Sides<ReturnType<Parse<T>>> {
  const eol = endingOf(sources);
  // After a criss-cross merge the base is itself merged. What conflicts in it is new on both sides.
  const documents = mapSides({ ...sources, base: sources.base.replace(CONFLICT, "") }, (source) =>
    parse(lineEnding(source) === eol ? source : source.replace(/\r\n|\r|\n/g, eol)),
  );
  refuseInvalid([...documents.ours.findings, ...documents.theirs.findings]);
  refuseInvalid(documents.base.findings.filter(({ code }) => code !== "missing-section"));
  return documents;
}

const endingOf = ({ base, ours, theirs }: Sides<string>): string =>
  changed(mapSides({ base, ours: ours || base || theirs, theirs: theirs || base || ours }, lineEnding));

/** Prints the merged file, and reads it back to be sure that it holds what was decided. */
function finish(
  documents: Sides<Parsed>,
  placed: readonly Placed[],
  tail: string,
  merged: readonly MergedEntry[],
  parse: Parse<unknown>,
): MergedFile {
  const sources = mapSides(documents, ({ source }) => source);
  const eol = endingOf(sources);
  const lacksEnding = changed(mapSides(sources, (source) => /[^\r\n]$/.test(source)));
  const print = (markers: boolean, setApart: boolean): string => {
    const body = changed(mapSides(sources, byteOrderMark)) + printUnits(placed, { eol, markers, setApart }) + tail;
    return lacksEnding ? body.replace(/\r?\n$/, "") : body;
  };
  const expected = merged.map(({ entry }): Entry => entry);
  for (const setApart of [false, true]) {
    const { entries, findings } = parse(print(false, setApart));
    if (findings.length === 0 && sameEntries(expected, entries, contentKey))
      return { source: print(true, setApart), conflicts: merged.filter(({ isConflict }) => isConflict).length };
  }
  throw new MemoryError("unmergeable", "Merged entry by entry, the text would be read differently.", {
    hint: "Merge this file by hand.",
  });
}
