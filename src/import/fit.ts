import type { Entry } from "../core/entry.js";
import { COMFORTABLE_LINES, LINE_THRESHOLD, MAX_MEMORY_BYTES } from "../core/limits.js";
import type { MemoryDocument } from "../format/document.js";
import { renderedLineCount } from "../format/render-memory.js";
import { type ImportItem, isNumbered, lineCount, PATH_SEPARATOR, RANK, type Rank, toEntry } from "./content.js";

/** Neighbours that stay or leave together: the steps of a numbered list, or a handful of bullets. */
interface Bundle {
  items: ImportItem[];
  rank: Rank;
  lines: number;
}

const BUNDLE_LINES = { bullets: 8, steps: 60 };
/** Once this many bundles have not fitted, the memory is full. */
const MAX_MISSES = 40;
/** The archive index is never longer than this. */
const LONGEST_INDEX = ["1", "2", "3", "4", "5"];

/**
 * Which of `items` join the `remaining` entries of memory.md, which are not weighed. None stays in place of a better one.
 * Ageing's order will not do: most imported text has no date, so it is ranked by what its headings say.
 */
export function chooseWhatFits(items: ImportItem[], document: MemoryDocument, remaining: Entry[]): Set<ImportItem> {
  const bytesUsed = Buffer.byteLength(document.source);
  const linesWith = (chosen: readonly ImportItem[]): number => {
    const hasIndex = chosen.length < items.length || remaining.length < document.entries.length;
    return renderedLineCount(document, [...remaining, ...chosen.map(toEntry)], hasIndex ? LONGEST_INDEX : undefined);
  };
  const wanted = items.filter(({ reason }) => !reason);
  const fits = (chosen: readonly ImportItem[], limit: number): boolean =>
    chosen.length <= limit &&
    chosen.reduce((sum, { entry }) => sum + Buffer.byteLength(entry.text), bytesUsed) <= MAX_MEMORY_BYTES * 0.75 &&
    linesWith(chosen) <= limit;
  if (fits(wanted, LINE_THRESHOLD)) return new Set(wanted);

  const bundles = bundleNeighbours(wanted);
  let chosen: ImportItem[] = [];
  for (const rank of Object.values(RANK)) {
    const equals = interleaveByHeading(bundles.filter((bundle) => bundle.rank === rank));
    const all = [...chosen, ...equals.flatMap(({ items }) => items)];
    // Rules may use the last line. Other things leave room for what the next sessions will add.
    const most = rank <= RANK.practice ? LINE_THRESHOLD : COMFORTABLE_LINES;
    if (fits(all, most)) {
      chosen = all;
      continue;
    }
    const halfway = (linesWith([]) + LINE_THRESHOLD) / 2;
    const limit = Math.min(most, Math.max(COMFORTABLE_LINES, halfway));
    let misses = 0;
    for (const { items: more } of equals) {
      if (fits([...chosen, ...more], limit)) chosen.push(...more);
      else if (++misses === MAX_MISSES) break;
    }
    break;
  }
  return new Set(chosen);
}

function bundleNeighbours(items: readonly ImportItem[]): Bundle[] {
  const bundles: Bundle[] = [];
  for (const item of items) {
    const { entry } = item;
    const lines = lineCount(entry.text);
    // What could never fit must not keep smaller things out.
    const isHuge = lines > COMFORTABLE_LINES / 2 || entry.text.length > MAX_MEMORY_BYTES / 16;
    const rank = isHuge && !entry.pinned ? RANK.history : item.rank;
    const last = bundles.at(-1);
    const above = last?.items.at(-1)?.entry;
    const isNeighbour = (["source", "section", "group", "date"] as const).every((key) => above?.[key] === entry[key]);
    const isNextStep = above && isNumbered(above) && isNumbered(entry);
    const most = isNextStep ? BUNDLE_LINES.steps : last?.rank === rank ? BUNDLE_LINES.bullets : 0;
    if (last && isNeighbour && last.lines + lines <= most) {
      last.items.push(item);
      last.lines += lines;
      last.rank = Math.min(last.rank, rank) as Rank;
    } else bundles.push({ items: [item], rank, lines });
  }
  return bundles;
}

/** The main headings of each file take turns, newest first, so that no long one crowds out the others. */
function interleaveByHeading(bundles: readonly Bundle[]): Bundle[] {
  const first = ({ items }: Bundle): ImportItem["entry"] => (items[0] as ImportItem).entry;
  const newestFirst = bundles.toSorted((a, b) => (first(b).date ?? "").localeCompare(first(a).date ?? ""));
  const taken = new Map<string, number>();
  const turns = newestFirst.map((bundle) => {
    const { source, section, group } = first(bundle);
    const heading = `${section} ${source} ${group?.split(PATH_SEPARATOR, 1)[0]}`;
    const turn = (taken.get(heading) ?? 0) + bundle.lines;
    taken.set(heading, turn);
    return { bundle, turn };
  });
  return turns.sort((a, b) => a.turn - b.turn).map(({ bundle }) => bundle);
}
