import { COMFORTABLE_LINES, LINE_THRESHOLD, MAX_MEMORY_BYTES } from "../core/limits.js";
import { type ImportItem, isNumbered, lineCount, PATH_SEPARATOR, RANK, type Rank } from "./content.js";

/** Neighbours that stay or leave together: the steps of a numbered list, or a handful of bullets. */
interface Bundle {
  items: ImportItem[];
  rank: Rank;
  lines: number;
}

const BUNDLE_LINES = { bullets: 8, steps: 60 };
/** Once this many bundles have not fitted, the memory is full. */
const MAX_MISSES = 40;

interface Room {
  /** How long memory.md would be with `items`, and with an archive index if `hasIndex`. */
  linesWith(items: readonly ImportItem[], hasIndex: boolean): number;
  bytesUsed: number;
}

/**
 * Which of `items` stay in memory.md. None stays in place of a better one, and what is there already is not weighed.
 * Ageing's order will not do: most imported text has no date, so it is ranked by what its headings say.
 */
export function chooseWhatFits(items: readonly ImportItem[], { linesWith, bytesUsed }: Room): Set<ImportItem> {
  const wanted = items.filter(({ reason }) => !reason);
  const fits = (chosen: readonly ImportItem[], limit: number): boolean =>
    chosen.length <= limit &&
    chosen.reduce((sum, { entry }) => sum + Buffer.byteLength(entry.text), bytesUsed) <= MAX_MEMORY_BYTES * 0.75 &&
    linesWith(chosen, chosen.length < items.length) <= limit;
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
    const halfway = (linesWith([], true) + LINE_THRESHOLD) / 2;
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
  const taken = new Map<string, number>();
  return bundles
    .toSorted((a, b) => (first(b).date ?? "").localeCompare(first(a).date ?? ""))
    .map((bundle) => {
      const { source, section, group } = first(bundle);
      const subject = `${section} ${source} ${group?.split(PATH_SEPARATOR, 1)[0]}`;
      const turn = (taken.get(subject) ?? 0) + bundle.lines;
      taken.set(subject, turn);
      return { bundle, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ bundle }) => bundle);
}
