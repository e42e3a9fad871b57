import type { ArchivedEntry, Reason } from "../core/entry.js";
import { withDistinctIds } from "../core/id.js";
import { HEADINGS } from "../core/section.js";
import { type ArchiveDocument, parseArchive } from "../format/archive-file.js";
import { type ArchiveSummary, renderIndex } from "../format/archive-index.js";
import { parseMemory } from "../format/document.js";
import { refuseInvalid } from "../format/finding.js";
import { lineEnding, splitLines } from "../format/lines.js";
import { arrange, type Placed } from "./arrange.js";
import { indexLines, mergeSummaries } from "./index-summaries.js";
import { type Archives, mergeEntries } from "./merge-entries.js";
import { type MergedFile, mergeLineEndings, printMerged } from "./print.js";
import { mapSides, pickChanged, type Sides } from "./three-way.js";
import { INDEX, type Parsed, type Unit } from "./units.js";

/** What a merge of memory.md can learn from the archive. Without it, the three versions have to do. */
export interface BranchArchives {
  archived?: Archives;
  /** The files of the merged archive, oldest first, given what the three indexes suggest. */
  summaries?(suggested: ArchiveSummary[]): ArchiveSummary[];
}

/** @throws {MemoryError} unless our and their version are valid. */
export function mergeMemory(sources: Sides<string>, { archived, summaries }: BranchArchives = {}): MergedFile {
  const documents = parseSides(sources, parseMemory);
  const merged = mergeEntries(documents, archived);
  const { placed, tail } = arrange(documents, merged);

  const indexes = mapSides(documents, indexLines);
  const texts = mapSides(indexes, (lines) => lines.join("\n"));
  const language = pickChanged(mapSides(documents, (document) => document.language));
  const staying = new Set([...documents.ours.entries, ...documents.theirs.entries].map(({ id }) => id));
  const suggested = mergeSummaries(indexes, documents.base.entries.filter(({ id }) => !staying.has(id)).length);
  const links =
    texts.ours === texts.base || texts.theirs === texts.base
      ? splitLines(pickChanged(texts))
      : renderIndex(summaries?.(suggested) ?? suggested.toReversed(), language);
  const title = `## ${HEADINGS[language].index}`;
  return printMerged(documents, { placed: withIndex(placed, indexes, links, title), tail }, merged, parseMemory);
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

/** @throws {MemoryError} unless our and their version are valid. */
export function mergeArchive(sources: Sides<string>): MergedFile {
  const parse = (source: string): ArchiveDocument => {
    const document = parseArchive("", source);
    return { ...document, entries: withDistinctIds(document.entries) };
  };
  const documents = parseSides(sources, parse);
  const merged = mergeEntries(documents, undefined, false);
  const rank = ({ entry, parent }: Unit): string =>
    `${WEIGHT.indexOf((entry as ArchivedEntry | undefined)?.reason ?? "aged")}${parent}`;
  const arranged = arrange(documents, merged, (a, b) => (rank(a) >= rank(b) ? a : b).parent);
  return printMerged(documents, arranged, merged, parse);
}

const CONFLICT = /^<{7,}(?: .*)?\r?\n[\s\S]*?^>{7,}(?: .*)?(?:\r?\n|$)/gm;

function parseSides<T extends Parsed>(sources: Sides<string>, parse: (source: string) => T): Sides<T> {
  const eol = mergeLineEndings(sources);
  // After a criss-cross merge the base is itself merged. What conflicts in it is new on both sides.
  const documents = mapSides({ ...sources, base: sources.base.replace(CONFLICT, "") }, (source) =>
    parse(lineEnding(source) === eol ? source : source.replace(/\r\n|\r|\n/g, eol)),
  );
  refuseInvalid([...documents.ours.findings, ...documents.theirs.findings]);
  refuseInvalid(documents.base.findings.filter(({ code }) => code !== "missing-section"));
  return documents;
}
