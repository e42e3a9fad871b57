// Whether a model's new entry states the fact that an omitted one did. A wrong yes retires a true fact, and a wrong no
// only leaves one entry too many, so every doubt is a no.

import { groupBy } from "../core/collections.js";
import { alike, type Likeness } from "../core/similarity.js";
import { hasCjk } from "../core/text.js";
import { readWords, type Word } from "./clauses.js";
import { isCutShort } from "./cut-off.js";
import { sharesMostRows } from "./rows.js";

/** A place where two texts differ. */
interface Difference {
  removed: Word[];
  added: Word[];
  /** The shared words on either side, as the old text has them. */
  before?: Word;
  after?: Word;
}

const LEAST_LIKENESS = 0.2;
const MOST_TRIED = 4;
const LONGEST_VALUE = 3;
/** Aligning is quadratic in the words between the first difference and the last. */
const MOST_ALIGNED = 200;

const NUMBER = /^(?:v?\d+[a-z]{0,3}|[一二两三四五六七八九十百千半]+|one|two|thre|four|fiv|six|eight|ten|onc|twic)$/;
const UNIT =
  /^(?:m?s|sec|second|min|minut|h|hour|day|week|month|year|tim|[kmgt]i?b|毫秒|秒|秒钟|分钟|小时|天|周|月|年|次|个|条|倍|人)$/;
const DAY = /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:hour|dai|night|week|month)ly|(?:周|星期).)$/;
const STATE =
  /^(?:progress|review|done|complete|completed|finished|merged|reverted|shipped|released|live|pending|planned|blocked|enabled|disabled|进行中|开发中|测试中|完成|合并|上线|回滚|启用|禁用|开启|关闭)$/;
const JOINS = /^(?:and|or|和|或|与|及|以及)$/;

/** Pairs each of `added` with the one of `dropped` that states the same fact, unless either has a second such match. */
export function pairSameFacts<A extends { text: string }, B extends { text: string }>(
  dropped: readonly A[],
  added: readonly B[],
): Map<B, A> {
  const likePairs = groupBy(alike(dropped, added, LEAST_LIKENESS), ({ right }) => right);
  const tried = [...likePairs.values()].flatMap((pairs) => pairs.slice(0, MOST_TRIED));
  return keepSolePairs(tried.filter(({ left, right }) => isSameFact(left.text, right.text)));
}

/** The matches of which neither side has another, from right to left. */
export function keepSolePairs<A, B>(matches: readonly Likeness<A, B>[]): Map<B, A> {
  const [byOld, byNew] = [groupBy(matches, ({ left }) => left), groupBy(matches, ({ right }) => right)];
  const sure = matches.filter(({ left, right }) => byOld.get(left)?.length === 1 && byNew.get(right)?.length === 1);
  return new Map(sure.map(({ left, right }) => [right, left]));
}

/** `after` rewords `before`, extends it, or changes one of its values. */
function isSameFact(before: string, after: string): boolean {
  if (sharesMostRows(before, after)) return true;
  if (isCutShort(before, after)) return false;
  const old = readWords(before);
  const differences = withoutMove(align(old, readWords(after)));
  const shared = differences.reduce((count, { removed }) => count - removed.length, old.length);
  if (shared === 0) return false;
  if (differences.every(isExtension)) return differences.length === 0 || shared > 1;
  const [only] = differences;
  if (!only || differences.length > 1) return false;
  if ([...only.removed, ...only.added].every(({ key }) => key === "not")) return true;
  // One shared word is enough only as the subject of a name or a number, or before a means: "Indent with tabs".
  const isNamed = [only.removed, only.added].every(isName) && Boolean(only.before?.isSubject);
  return (shared > 1 || isNamed || only.removed[0]?.phrase?.link === "with") && isValueChange(only, old);
}

/** Words added to the end of a clause, to a value or to a list. Elsewhere they narrow the subject or the action. */
function isExtension({ removed, added, before, after }: Difference): boolean {
  if (removed.length > 0 || !before) return false;
  const isOwnClause = Boolean(added.at(-1)?.endsClause);
  return !after || isOwnClause || JOINS.test(added[0]?.key ?? "") || added.every(({ phrase }) => phrase !== undefined);
}

function isValueChange({ removed, added, before, after }: Difference, old: readonly Word[]): boolean {
  const sides = [removed, added];
  if (sides.some((words) => words.length === 0 || words.length > LONGEST_VALUE)) return false;
  const words = sides.flat();
  if (before && words.every(({ text }) => STATE.test(text))) return true;
  if (words.every(({ key, isOneOfMany }) => DAY.test(key) && !isOneOfMany)) return true;
  if (before && sides.every(isQuantity)) {
    // A bare number may be a name, as in "Node 18 leaks" or "Merged PR 41".
    const hasUnit = [...words, after].some((word) => UNIT.test(word?.key ?? ""));
    const isLabel = words.some((word) => word.isSubject || word.isOneOfMany || word.text.startsWith("#"));
    const isLimit = /^(?:than|over|abov|most|超过)$/.test(before.key);
    return hasUnit || isLimit || !(isLabel || (before === old[0] && removed[0]?.phrase === undefined));
  }
  if (!sides.every(isOneValue)) return false;
  // Chinese has no small word between a value and the verb after it, so only the start of the phrase is certain.
  if (words.some(({ text }) => hasCjk(text))) return before?.phrase !== removed[0]?.phrase;
  return old.filter(({ phrase }) => phrase === removed[0]?.phrase).length <= LONGEST_VALUE || hasCjk(after?.text ?? "");
}

const isName = (words: readonly Word[]): boolean => /[A-Z\d`/]/.test(words[0]?.text ?? "");

const isQuantity = (words: readonly Word[]): boolean =>
  words.every(({ key }, at) => UNIT.test(key) || (at === 0 && NUMBER.test(key)));

function isOneValue([first, ...rest]: readonly Word[]): boolean {
  if (!first?.phrase) return false;
  return rest.every(({ phrase, text }) => phrase === first.phrase && hasCjk(text) === hasCjk(first.text));
}

/** Leaves out words that only changed places with their neighbours, as when a clause moves to the front. */
function withoutMove(differences: Difference[]): Difference[] {
  const spell = (words: readonly Word[]): string => words.map(({ key }) => key).join(" ");
  const isMove =
    differences.length === 2 &&
    differences.every(({ removed, added }) => removed.length === 0 || added.length === 0) &&
    spell(differences.flatMap(({ removed }) => removed)) === spell(differences.flatMap(({ added }) => added));
  return isMove ? [] : differences;
}

/** What lies between the words of the texts' longest common subsequence. */
function align(old: readonly Word[], now: readonly Word[]): Difference[] {
  let [start, oldEnd, nowEnd] = [0, old.length, now.length];
  while (start < Math.min(oldEnd, nowEnd) && old[start]?.key === now[start]?.key) start++;
  while (start < Math.min(oldEnd, nowEnd) && old[oldEnd - 1]?.key === now[nowEnd - 1]?.key) {
    oldEnd--;
    nowEnd--;
  }
  const [left, right] = [old.slice(start, oldEnd), now.slice(start, nowEnd)];
  const shared = Math.max(left.length, right.length) > MOST_ALIGNED ? [] : sharedPlaces(left, right);
  const differences: Difference[] = [];
  let [row, column] = [0, 0];
  for (const [nextRow, nextColumn] of [...shared, [left.length, right.length] as const]) {
    const [removed, added] = [left.slice(row, nextRow), right.slice(column, nextColumn)];
    if (removed.length + added.length > 0)
      differences.push({ removed, added, before: old[start + row - 1], after: old[start + nextRow] });
    [row, column] = [nextRow + 1, nextColumn + 1];
  }
  return differences;
}

/** The longest common subsequence, as pairs of indexes. */
function sharedPlaces(left: readonly Word[], right: readonly Word[]): [number, number][] {
  const width = right.length + 1;
  const lengths = new Uint16Array((left.length + 1) * width);
  const lengthFrom = (row: number, column: number): number => lengths[row * width + column] ?? 0;
  for (let row = left.length - 1; row >= 0; row--) {
    for (let column = right.length - 1; column >= 0; column--) {
      const skipping = Math.max(lengthFrom(row + 1, column), lengthFrom(row, column + 1));
      lengths[row * width + column] =
        left[row]?.key === right[column]?.key ? lengthFrom(row + 1, column + 1) + 1 : skipping;
    }
  }
  const places: [number, number][] = [];
  for (let row = 0, column = 0; row < left.length && column < right.length; ) {
    if (left[row]?.key === right[column]?.key) places.push([row++, column++]);
    else if (lengthFrom(row + 1, column) >= lengthFrom(row, column + 1)) row++;
    else column++;
  }
  return places;
}
