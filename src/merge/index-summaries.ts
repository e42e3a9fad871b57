import { type ArchiveSummary, linkedFiles } from "../format/archive-index.js";
import type { MemoryDocument } from "../format/document.js";
import { linesOf, splitLines } from "../format/lines.js";
import { isArchiveFile } from "../store/archive-files.js";
import { mapSides, type Sides } from "./three-way.js";

export const indexLines = ({ source, index }: MemoryDocument): string[] => {
  const lines = splitLines(source);
  return (index?.links ?? []).flatMap((span) => linesOf(lines, span));
};

/** What the lines of an index say about each file. */
function readIndex(lines: readonly string[]): Map<string, ArchiveSummary> {
  const summaries = lines.flatMap((line) =>
    Array.from(line.matchAll(/(\]\([^)\s]*\)) ?(\d*)[^:,[]*(?:: (.*))?/g)).flatMap(([, link = "", count, topics]) =>
      linkedFiles(link).map((file) => ({ file, count: Number(count), topics: topics?.split("; ") ?? [] })),
    ),
  );
  return new Map(summaries.map((summary) => [summary.file, summary]));
}

/** The merged archive as far as three indexes can tell, in no order. It serves for files that cannot be read. */
export function mergeSummaries(indexes: Sides<readonly string[]>): ArchiveSummary[] {
  const sides = mapSides(indexes, readIndex);
  return [...new Set([...sides.ours.keys(), ...sides.theirs.keys()])].flatMap((file) => {
    const { base, ours, theirs } = mapSides(sides, (side) => side.get(file) ?? { file, count: 0, topics: [] });
    const count = base.count > 0 ? ours.count + theirs.count - base.count : Math.max(ours.count, theirs.count);
    const topics = String(ours.topics) === String(base.topics) ? theirs.topics : ours.topics;
    return count > 0 && isArchiveFile(file) ? { file, count, topics } : [];
  });
}
