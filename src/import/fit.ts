import { COMFORTABLE_LINES, LINE_THRESHOLD, MAX_MEMORY_BYTES } from "../core/limits.js";
import { type Find, isNumbered, lineCount, PATH_SEPARATOR, RANK, type Rank } from "./find.js";

/** Neighbours that stay or leave together: the steps of a numbered list, or a handful of bullets. */
interface Bundle {
  finds: Find[];
  rank: Rank;
  lines: number;
}

const BUNDLE_LINES = { bullets: 8, steps: 60 };
/** Once this many bundles have not fitted, the memory is full. */
const MISSES = 40;

export interface Room {
  /** How long memory.md would be with `finds`, and with an archive index if `hasLeavers`. */
  linesWith(finds: readonly Find[], hasLeavers: boolean): number;
  bytesUsed: number;
}

/** Which of `finds` stay in memory.md. None stays in place of a better one, and what is there already is not weighed. */
export function chooseStayers(finds: readonly Find[], { linesWith, bytesUsed }: Room): Set<Find> {
  const wanted = finds.filter(({ reason }) => !reason);
  const fits = (chosen: readonly Find[], limit: number): boolean =>
    chosen.length <= limit &&
    chosen.reduce((sum, { entry }) => sum + Buffer.byteLength(entry.text), bytesUsed) <= MAX_MEMORY_BYTES * 0.75 &&
    linesWith(chosen, chosen.length < finds.length) <= limit;
  if (fits(wanted, LINE_THRESHOLD)) return new Set(wanted);

  const bundles = bundle(wanted);
  let chosen: Find[] = [];
  for (const rank of Object.values(RANK)) {
    const equals = takingTurns(bundles.filter((candidate) => candidate.rank === rank));
    const all = [...chosen, ...equals.flatMap((candidate) => candidate.finds)];
    // Rules may use the last line. Other things leave room for what the next sessions will add.
    if (fits(all, rank <= RANK.practice ? LINE_THRESHOLD : COMFORTABLE_LINES)) {
      chosen = all;
      continue;
    }
    const halfway = (linesWith([], true) + LINE_THRESHOLD) / 2;
    const limit =
      rank <= RANK.practice ? Math.min(LINE_THRESHOLD, Math.max(COMFORTABLE_LINES, halfway)) : COMFORTABLE_LINES;
    let misses = 0;
    for (const { finds: more } of equals) {
      if (fits([...chosen, ...more], limit)) chosen.push(...more);
      else if (++misses === MISSES) break;
    }
    break;
  }
  return new Set(chosen);
}

function bundle(finds: readonly Find[]): Bundle[] {
  const bundles: Bundle[] = [];
  for (const find of finds) {
    const { entry } = find;
    const lines = lineCount(entry.text);
    // What could never fit must not keep smaller things out.
    const isHuge = lines > COMFORTABLE_LINES / 2 || entry.text.length > MAX_MEMORY_BYTES / 16;
    const rank = isHuge && !entry.pinned ? RANK.history : find.rank;
    const last = bundles.at(-1);
    const above = last?.finds.at(-1)?.entry;
    const isNeighbour = (["source", "section", "group", "date"] as const).every((key) => above?.[key] === entry[key]);
    const isNextStep = above && isNumbered(above) && isNumbered(entry);
    const most = isNextStep ? BUNDLE_LINES.steps : last?.rank === rank ? BUNDLE_LINES.bullets : 0;
    if (last && isNeighbour && last.lines + lines <= most) {
      last.finds.push(find);
      last.lines += lines;
      last.rank = Math.min(last.rank, rank) as Rank;
    } else bundles.push({ finds: [find], rank, lines });
  }
  return bundles;
}

/** The main headings of each file take turns, newest first, so that no long one crowds out the others. */
function takingTurns(bundles: readonly Bundle[]): Bundle[] {
  const first = ({ finds }: Bundle): Find["entry"] => (finds[0] as Find).entry;
  const taken = new Map<string, number>();
  return bundles
    .toSorted((a, b) => (first(b).date ?? "").localeCompare(first(a).date ?? ""))
    .map((candidate) => {
      const { source, section, group } = first(candidate);
      const subject = `${section} ${source} ${group?.split(PATH_SEPARATOR, 1)[0]}`;
      const turn = (taken.get(subject) ?? 0) + candidate.lines;
      taken.set(subject, turn);
      return { candidate, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ candidate }) => candidate);
}
