import type { ArchivedEntry, Reason } from "../core/entry.js";
import { withDistinctIds } from "../core/id.js";
import { HEADINGS } from "../core/section.js";
import { type ArchiveDocument, parseArchive } from "../format/archive-file.js";
import { type ArchiveSummary, renderIndex } from "../format/archive-index.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { refuseInvalid } from "../format/finding.js";
import { byteOrderMark, lineEnding, rawLines, splitLines } from "../format/lines.js";
import { sortArchiveFiles } from "../store/archive-files.js";
import { arrange, type Placed } from "./arrange.js";
import { indexLines, mergeSummaries } from "./index-summaries.js";
import { mergeEntries } from "./merge-entries.js";
import { findNewContradictions } from "./new-contradictions.js";
import type { Past } from "./past.js";
import { type MergedFile, mergeLineEndings, printMerged } from "./print.js";
import { bothChanged, mapSides, pickChanged, type Sides } from "./three-way.js";
import { INDEX, type Parsed, type Unit } from "./units.js";

/** What a merge of memory.md can learn from the repository. Without it, the three versions have to do. */
export interface Branches {
  past: Past;
  /** The archive's files that could be read, and what the index says of them once they are merged. */
  files: readonly string[];
  summaries: readonly ArchiveSummary[];
}

/**
 * An `earlier` version of the file spares some of the work.
 * @throws {MemoryError} unless our and their version are valid.
 */
export function mergeMemory(sources: Sides<string>, branches?: Branches, earlier?: MemoryDocument): MergedFile {
  let latest = earlier;
  const parse = (source: string): MemoryDocument => {
    latest = parseMemory(source, latest);
    return latest;
  };
  const documents = parseSides(sources, parse);
  const merged = mergeEntries(documents, branches?.past);
  const { placed, tail } = arrange(documents, merged);

  const indexes = mapSides(documents, indexLines);
  const texts = mapSides(indexes, (lines) => lines.join("\n"));
  const language = pickChanged(mapSides(documents, (document) => document.language));
  const read = new Set(branches?.files);
  const summaries = [...(branches?.summaries ?? []), ...mergeSummaries(indexes).filter(({ file }) => !read.has(file))];
  const byFile = new Map(summaries.map((summary) => [summary.file, summary]));
  const sorted = sortArchiveFiles([...byFile.keys()]).flatMap((file) => byFile.get(file) ?? []);
  const links = branches || bothChanged(texts) ? renderIndex(sorted, language) : splitLines(pickChanged(texts));
  const title = `## ${HEADINGS[language].index}`;
  const file = printMerged(documents, { placed: withIndex(placed, indexes, links, title), tail }, merged, parse);
  return file.conflicts > 0 ? file : { ...file, contradictions: findNewContradictions(documents, file.entries) };
}

/** `placed` with `links` for the index's generated lines. */
function withIndex(placed: readonly Placed[], indexes: Sides<string[]>, links: string[], title: string): Placed[] {
  const generated = new Set(Object.values(indexes).flatMap((lines) => lines.map((line) => line.trim())));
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
const WEIGHT: Reason[] = ["aged", "removed", "replaced"];

/**
 * Two sides change one archive file only by a purge or an undo, or if release 0.1.0 wrote it.
 * @throws {MemoryError} unless our and their version are valid.
 */
export function mergeArchive(sources: Sides<string>): MergedFile {
  const parse = (source: string): ArchiveDocument => {
    const document = parseArchive("", source);
    return { ...document, entries: withDistinctIds(document.entries) };
  };
  // git takes a deleted file and a like one of another day for a rename. What one lacks was then never taken out of it.
  const days = Object.values(sources).flatMap((source) => /^\uFEFF?# .*?(\d{4}-\d\d-\d\d)/.exec(source)?.[1] ?? []);
  const documents = parseSides(new Set(days).size > 1 ? { ...sources, base: "" } : sources, parse);
  const merged = mergeEntries(documents, undefined, false);
  const rank = ({ entry, parent }: Unit): string =>
    `${WEIGHT.indexOf((entry as ArchivedEntry | undefined)?.reason ?? "aged")}${parent}`;
  const arranged = arrange(documents, merged, (a, b) => (rank(a) >= rank(b) ? a : b).parent);
  return printMerged(documents, arranged, merged, parse);
}

/** After a criss-cross merge the base is itself merged, perhaps twice over. What conflicts in it is new on both sides. */
function withoutConflicts(source: string): string {
  let depth = 0;
  const kept = rawLines(source).filter((line) => {
    if (/^<{7,}\s/.test(line)) depth++;
    const isOutside = depth === 0;
    if (depth > 0 && /^>{7,}(?:\s|$)/.test(line)) depth--;
    return isOutside;
  });
  return depth === 0 ? byteOrderMark(source) + kept.join("") : source;
}

function parseSides<T extends Parsed>(sources: Sides<string>, parse: (source: string) => T): Sides<T> {
  const eol = mergeLineEndings(sources);
  const documents = mapSides({ ...sources, base: withoutConflicts(sources.base) }, (source) =>
    parse(lineEnding(source) === eol ? source : source.replace(/\r\n|\r|\n/g, eol)),
  );
  refuseInvalid([...documents.ours.findings, ...documents.theirs.findings]);
  refuseInvalid(documents.base.findings.filter(({ code }) => code !== "missing-section"));
  return documents;
}
