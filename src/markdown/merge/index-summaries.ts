import { mapSides, type Sides } from "../../memory/three-way.js";
import { type ArchiveSummary, linkedFiles } from "../archive-index.js";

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
 * The merged archive as far as three indexes can tell, in no order. An entry that both sides put in the same file is
 * counted twice, so this serves only for files that cannot be read.
 */
export function mergeSummaries(indexes: Sides<readonly string[]>): ArchiveSummary[] {
  const sides = mapSides(indexes, readIndex);
  return [...new Set([...sides.ours.keys(), ...sides.theirs.keys()])].flatMap((file) => {
    const { base, ours, theirs } = mapSides(sides, (side) => side.get(file) ?? { file, count: 0, topics: [] });
    const isSame = ours.count === theirs.count && ours.topics.join() === theirs.topics.join();
    const count = isSame ? ours.count : ours.count + theirs.count - base.count;
    const topics = [...new Set([...theirs.topics, ...ours.topics])].slice(
      0,
      Math.max(ours.topics.length, theirs.topics.length),
    );
    return count > 0 ? { file, count, topics } : [];
  });
}
