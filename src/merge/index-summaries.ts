import { type ArchiveSummary, linkedFiles } from "../format/archive-index.js";
import type { MemoryDocument } from "../format/document.js";
import { linesOf, splitLines } from "../format/lines.js";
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

/**
 * The merged archive as far as three indexes can tell, the latest file first. It serves for files that cannot be read.
 * The `leftBoth` entries that both sides took out of the memory are taken to be in the latest file that both added to.
 */
export function mergeSummaries(indexes: Sides<readonly string[]>, leftBoth: number): ArchiveSummary[] {
  const sides = mapSides(indexes, readIndex);
  let uncounted = leftBoth;
  return [...new Set([...sides.ours.keys(), ...sides.theirs.keys()])].flatMap((file) => {
    const { base, ours, theirs } = mapSides(sides, (side) => side.get(file) ?? { file, count: 0, topics: [] });
    const shared = Math.max(0, Math.min(uncounted, ours.count - base.count, theirs.count - base.count));
    uncounted -= shared;
    const count = ours.count + theirs.count - base.count - shared;
    const most = Math.max(ours.topics.length, theirs.topics.length);
    return count > 0 ? { file, count, topics: [...new Set([...theirs.topics, ...ours.topics])].slice(0, most) } : [];
  });
}
