// What each clause of a sentence asserts, denies or chooses.
import { stem } from "../similarity.js";
import type { Token } from "./claim-tokens.js";
import { ALTERNATIVES } from "./claim-words.js";

export interface Clause {
  /** The stems that carry meaning. Each CJK character is one. */
  words: string[];
  isDenied: boolean;
  /** The word after "use". */
  choice?: string;
  /** It opens the entry, or takes part in a choice, as both halves of "use pnpm, not npm" do. */
  isMain: boolean;
  /** The words of its sentence that say of what, or where, it holds. */
  scope: string[];
}

/** The other words of the row that has `choice`, which is code or a stem, in both forms. */
export function listAlternatives(choice = ""): string[] {
  const isChoice = (word: string): boolean => word === choice || (word.startsWith(choice) && stem(word) === choice);
  const row = choice ? ALTERNATIVES.find((words) => words.some(isChoice)) : undefined;
  return row?.filter((word) => !isChoice(word)).flatMap((word) => [word, stem(word)]) ?? [];
}

interface Sentence {
  tokens: Token[];
  /** Those of each token. */
  stems: string[][];
}

/** "Install with npm" and "Installer: npm" choose it too. */
const introducesTool = ({ word }: Token, next?: Token): boolean =>
  (word === "with" || word === ":" || word === "：") && ALTERNATIVES.some((row) => row.includes(next?.word ?? ""));

export function readClauses({ tokens, stems: stemsByToken }: Sentence, isFirst: boolean): Clause[] {
  const clauses: Clause[] = [];
  const scope: string[] = [];
  let [isChoosing, isScope, isLeaving] = [false, false, false];
  const open = (isDenied: boolean, isMain: boolean): Clause => {
    [isChoosing, isScope, isLeaving] = [false, false, false];
    clauses.push({ words: [], isDenied, isMain, scope });
    return clauses.at(-1) as Clause;
  };
  let clause = open(false, isFirst);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const role = introducesTool(token, tokens[at + 1]) ? "use" : token.role;
    if (role === "but") clause = open(false, false);
    else if (role === "instead" || (role === "not" && clause.choice)) clause = open(true, true);
    else if (role === "not") {
      clause.isDenied = true;
      clause.isMain ||= clause.words.length === 0 && Boolean(clauses.at(-2)?.isMain);
    } else if (role === "from") isLeaving = true;
    else if (role === "to" && isLeaving) {
      clause.isDenied = true;
      clause = open(false, true);
      isChoosing = true;
    } else if (role === "use" && !clause.choice) {
      scope.push(...clause.words);
      [isChoosing, isScope, clause.isMain] = [true, false, true];
    } else if (role === "where") [isChoosing, isScope] = [false, true];
    const stems = stemsByToken[at] as string[];
    clause.words.push(...stems);
    if (isScope) scope.push(...stems);
    if (isChoosing && stems.length > 0) [clause.choice, isChoosing] = [stems[0], false];
  }
  return clauses.filter(({ words }) => words.length > 0);
}
