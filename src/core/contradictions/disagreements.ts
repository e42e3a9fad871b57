// Entries that disagree in other words: one rules out what the other asks for, or they set one name differently.

import { addTo } from "../collections.js";
import type { Entry } from "../entry.js";
import { MOST_COMPARED, TOO_COMMON } from "../similarity.js";
import { type Clause, listAlternatives } from "./claim-clauses.js";
import type { Setting } from "./claim-settings.js";
import { weigh } from "./claim-tokens.js";
import { type Claims, readClaims } from "./claims.js";
import { mayDisagree } from "./may-disagree.js";

export interface Disagreement {
  left: Entry;
  right: Entry;
  /** `left` rules out what `right` asks for. */
  isCorrection: boolean;
}

const countWords = (words: readonly string[]): number => words.reduce((sum, word) => sum + weigh(word), 0);

/** Each says where it holds, and the places have too little in common. */
function haveOtherScopes(a: readonly string[], b: readonly string[], subject: readonly string[]): boolean {
  const [x, y] = [a, b].map((scope) => scope.filter((word) => !subject.includes(word))) as [string[], string[]];
  return (
    x.length > 0 && y.length > 0 && x.filter((word) => y.includes(word)).length * 2 <= Math.min(x.length, y.length)
  );
}

function rulesOut(denial: Clause, denier: Claims, other: Claims): boolean {
  const isIn = ({ words }: Clause): boolean => denial.words.every((word) => words.includes(word));
  // An entry that both denies a thing and asks for it draws a line, as does one that denies it too.
  if (denier.clauses.some((clause) => !clause.isDenied && clause.choice === denial.words[0] && isIn(clause)))
    return false;
  if (other.clauses.some((clause) => clause.isDenied && isIn(clause))) return false;
  return other.clauses.some((clause) => {
    if (!clause.isMain || !isIn(clause) || haveOtherScopes(denial.scope, clause.scope, denial.words)) return false;
    const isChosen = clause.choice !== undefined && clause.choice === (denial.choice ?? denial.words[0]);
    // "`x` does not stream" leaves no room for "`x` streams large tables".
    const isSaidOfName =
      denier.names.has(denial.words[0] ?? "") && denial.words.length > 1 && denial.scope.length === 0;
    return (
      isChosen ||
      (isSaidOfName && clause.words[0] === denial.words[0]) ||
      countWords(clause.words.filter((word) => !denier.words.has(word))) <= 1
    );
  });
}

function choosesOtherwise(clause: Clause, chooser: Claims, other: Claims): boolean {
  const alternatives = listAlternatives(clause.choice);
  return other.clauses.some(
    ({ choice = "", isDenied, scope }) =>
      !isDenied &&
      alternatives.includes(choice) &&
      !chooser.words.has(choice) &&
      !other.words.has(clause.choice ?? "") &&
      (scope.length === 0) === (clause.scope.length === 0) &&
      !haveOtherScopes(scope, clause.scope, []),
  );
}

/** A default may be overridden, so it is not held against an assignment. A plain value is held against both. */
function isSameQuestion(a: string, b: string): boolean {
  const isValue = (question: string): boolean => question === "default" || question === "assigned";
  return a === b || (a === "value" && isValue(b)) || (b === "value" && isValue(a));
}

/** Both say next to nothing else, or half of what the shorter says is in the other. */
function haveSameContext(a: readonly string[], b: readonly string[]): boolean {
  const [x, y] = [countWords(a), countWords(b)];
  const shared = countWords(a.filter((word) => b.includes(word)));
  return Math.max(x, y) <= 1 || (shared >= 1 && shared * 2 >= Math.min(x, y));
}

function setsOtherwise(setting: Setting, setter: Claims, other: Claims): boolean {
  if (setter.environments !== other.environments) return false;
  const findComparable = ({ settings }: Claims): Setting[] =>
    settings.filter(({ name, question }) => name === setting.name && isSameQuestion(question, setting.question));
  const [own, theirs] = [findComparable(setter), findComparable(other)];
  const [first] = theirs;
  if (!first || setting !== own[0] || first.answer === setting.answer) return false;
  if (haveOtherScopes(setting.scope, first.scope, [setting.name])) return false;
  if (setting.question === "result" && (setting.scope.length === 0) !== (first.scope.length === 0)) return false;
  if (setting.context && first.context)
    return own.length === 1 && theirs.length === 1 && haveSameContext(setting.context, first.context);
  if (setting.question !== "assigned" || first.question !== "assigned") return true;
  // An option is given many values for many ends, so the entries must have more in common than its name.
  const shared = [...setter.words].filter((word) => other.words.has(word)).length;
  return own.length === 1 && theirs.length === 1 && shared * 2 >= Math.min(setter.words.size, other.words.size);
}

const FEW = 4;

/** A write compares the same entries several times. */
const claimsByEntry = new WeakMap<Entry, Claims>();

function findClaims(entry: Entry): Claims {
  const claims = claimsByEntry.get(entry) ?? readClaims(entry.text);
  claimsByEntry.set(entry, claims);
  return claims;
}

/** The pairs of one of `subjects` and one of `entries` that disagree. A pair may come more than once. */
export function findDisagreements(entries: readonly Entry[], subjects: readonly Entry[]): Disagreement[] {
  const read = new Map(subjects.map((entry) => [entry, findClaims(entry)]));
  const isSubject = new Set(subjects);
  const tests = subjects.length <= FEW ? [...read.values()].map(mayDisagree) : undefined;
  for (const entry of entries) {
    const lower = entry.text.toLowerCase();
    if (!read.has(entry) && (!tests || tests.some((test) => test(lower)))) read.set(entry, findClaims(entry));
  }
  if (read.size < 2) return [];
  const holders = new Map<string, Entry[]>();
  for (const [entry, { words }] of read) for (const word of words) addTo(holders, word, entry);
  const findHolders = (word: string): Entry[] => holders.get(word) ?? [];

  const found: Disagreement[] = [];
  for (const [left, claims] of read) {
    const compare = (others: Entry[], isCorrection: boolean, disagrees: (other: Claims) => boolean): void => {
      const most = found.length + MOST_COMPARED;
      for (const right of others.slice(0, TOO_COMMON)) {
        if (found.length === most) break;
        const isWanted = right !== left && (isSubject.has(left) || isSubject.has(right));
        if (isWanted && disagrees(read.get(right) as Claims)) found.push({ left, right, isCorrection });
      }
    };
    for (const clause of claims.clauses.filter(({ isMain }) => isMain)) {
      if (clause.isDenied) {
        const [fewest = []] = clause.words.map(findHolders).sort((a, b) => a.length - b.length);
        compare(fewest, true, (other) => rulesOut(clause, claims, other));
      } else {
        const others = listAlternatives(clause.choice).flatMap((word) => findHolders(word).slice(0, TOO_COMMON));
        compare(others, false, (other) => choosesOtherwise(clause, claims, other));
      }
    }
    for (const setting of claims.settings)
      compare(findHolders(setting.name), false, (other) => setsOtherwise(setting, claims, other));
  }
  return found;
}
