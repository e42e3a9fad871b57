// What an entry asserts, denies and sets, as far as the shape of its sentences shows.

import { stem } from "../similarity.js";
import { CJK_LETTERS } from "../text.js";
import { MEASURE_WORDS, readMeasure } from "./claim-measures.js";
import { ALTERNATIVES, ENVIRONMENTS, NUMBERS, ROLES, type Role, STATES, THROWS } from "./claim-words.js";

export interface Token {
  /** In lower case. */
  word: string;
  role?: Role;
  /** Code, or spelt like an identifier or a flag. */
  isName?: boolean;
  /** The 4 of `workers=4`. */
  assigned?: string;
}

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

export interface Setting {
  name: string;
  /** What is said of the name: its `value`, its `default`, what it is `assigned`, or one of the opposites. */
  question: string;
  answer: string;
  scope: string[];
  /** For an amount or a result, of which a name may have several: the sentence's other words, which tell them apart. */
  context?: string[];
}

export interface Claims {
  clauses: Clause[];
  settings: Setting[];
  words: Set<string>;
  names: Set<string>;
  environments: string;
}

// Unlike `visitWords`, this keeps code, identifiers and punctuation.
const TOKEN = new RegExp(
  `\`[^\`]+\`|-{0,2}[\\w$@]+(?:[-./'’=][\\w$@]+)*|[${CJK_LETTERS}]+|[.;!?。；！？,，:：—(（)）=]`,
  "g",
);
const IDENTIFIER = /^--|_|[a-z][A-Z]/;
const ASSIGNMENT = /^([\w$.-]+) ?[=:] ?["']?([\w.-]+)["']?$/;
const LONGEST_CJK_WORD = 4;
const SENTENCE_ENDS = ".;!?。；！？";
const CLAUSE_ENDS = ",，:：—(（)）";

export const isCjk = (word: string): boolean => word >= "\u3040";
/** Two CJK characters make one word. */
export const weigh = (word: string): number => (isCjk(word) ? 0.5 : 1);
const KNOWN = new Set([...ROLES.keys(), ...STATES.keys(), ...ENVIRONMENTS, ...MEASURE_WORDS]);
const isLiteral = (word: string): boolean => (word >= "0" && word < ":") || word === "true" || word === "false";

function splitCjk(run: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < run.length; ) {
    let word = run.slice(at, at + LONGEST_CJK_WORD);
    while (word.length > 1 && !KNOWN.has(word)) word = word.slice(0, -1);
    tokens.push({ word, role: ROLES.get(word) });
    at += word.length;
  }
  return tokens;
}

function readName(text: string): Token {
  const word = text.replaceAll("`", "").replace("()", "").toLowerCase();
  const [, name, assigned] = ASSIGNMENT.exec(word) ?? [];
  return { word: name ?? word, assigned, isName: !isLiteral(word) };
}

function splitSentences(text: string): Token[][] {
  const sentences: Token[][] = [];
  let tokens: Token[] = [];
  for (const piece of text.match(TOKEN) ?? []) {
    const word = piece.toLowerCase().replace("’", "'");
    const last = tokens.at(-1);
    const phrase = `${last?.word}_${word}`;
    if (SENTENCE_ENDS.includes(piece)) {
      sentences.push(tokens);
      tokens = [];
    } else if (CLAUSE_ENDS.includes(piece)) tokens.push({ word, role: "but" });
    else if (isCjk(piece)) tokens.push(...splitCjk(piece));
    else if (piece.startsWith("`") || piece.includes("=", 1) || IDENTIFIER.test(piece)) tokens.push(readName(piece));
    else if (last && !last.isName && KNOWN.has(phrase)) Object.assign(last, { word: phrase, role: ROLES.get(phrase) });
    else tokens.push({ word, role: ROLES.get(word) });
  }
  return [...sentences, tokens];
}

function listStems({ word, role, isName, assigned }: Token): string[] {
  if (role && role !== "plain" && role !== "default") return [];
  if (isName) return assigned ? [word, assigned] : word.split(" ");
  return isCjk(word) ? [...word] : [stem(word.slice(word.indexOf("_") + 1))];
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

function readClauses({ tokens, stems: stemsByToken }: Sentence, isFirst: boolean): Clause[] {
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

/** How many tokens may stand between a name and what is said of it. */
const REACH = 8;

function findNearestName(tokens: readonly Token[], at: number): string | undefined {
  const before = tokens.slice(Math.max(0, at - REACH), at).findLast(({ isName }) => isName);
  return (before ?? tokens.slice(at + 1, at + REACH).find(({ isName }) => isName))?.word;
}

/** "On" is a state only where no place follows it. */
function readState({ word }: Token, next?: Token): ReturnType<typeof STATES.get> {
  const isSwitch = word === "on" && (!next || next.word === "by" || next.role === "but" || next.role === "where");
  return STATES.get(isSwitch ? "enabled" : word);
}

/** The value that the token at `at` gives to a name, as in "is 5", "is `json`" and "defaults to json". */
function readValue(tokens: readonly Token[], at: number): string | undefined {
  const { word, role, isName } = tokens[at] as Token;
  const link = tokens[at - 1]?.role;
  if (role || (link !== "is" && link !== "to" && link !== "default")) return undefined;
  const subject = tokens[at - 2];
  if (isLiteral(word)) return word;
  if (NUMBERS.includes(word)) return String(NUMBERS.indexOf(word));
  const followsDefault = subject?.role === "default" && !isCjk(word);
  return followsDefault || (isName && link === "is" && subject?.isName) ? word : undefined;
}

function readSettings(tokens: readonly Token[], scope: string[], soleName?: string): Setting[] {
  const settings: Setting[] = [];
  if (!soleName && !tokens.some(({ isName, assigned }) => isName || assigned)) return settings;
  const isDefault = tokens.some(({ role }) => role === "default");
  let isDenied = false;
  const add = (name: string | undefined, question: string, answer: unknown): void => {
    if (name && name !== answer) settings.push({ name, question, answer: String(answer), scope });
  };
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const { word, role, assigned } = token;
    const state = readState(token, tokens[at + 1]);
    const value = readValue(tokens, at);
    if (role === "not" || role === "instead") isDenied = true;
    else if (role === "but") isDenied = false;
    else if (state) {
      // What is enabled by default is what one opts out of.
      const question = isDefault && state.question === "enabled" ? "automatic" : state.question;
      add(
        findNearestName(tokens, at) ?? (tokens[0]?.word === "it" ? soleName : undefined),
        question,
        state.answer !== isDenied,
      );
    } else if (assigned && !isDenied) add(word, "assigned", assigned);
    else if (value && !isDenied) add(findNearestName(tokens, at), isDefault ? "default" : "value", value);

    const measure = soleName && !isDenied ? readMeasure(tokens, at) : undefined;
    if (soleName && measure) {
      const others = tokens.filter((own) => !own.isName && !isLiteral(own.word) && !measure.tokens.includes(own));
      const { question, answer } = measure;
      // A name has one unit, wherever it is used.
      const where = question === "unit" ? { scope: [], context: [] } : { scope, context: others.flatMap(listStems) };
      settings.push({ name: soleName, question, answer, ...where });
    }
  }
  return settings;
}

export function readClaims(text: string): Claims {
  const sentences = splitSentences(text);
  const tokens = ([] as Token[]).concat(...sentences);
  const isName = ({ isName, word }: Token, at: number): boolean =>
    Boolean(isName) && !MEASURE_WORDS.has(word) && !THROWS.includes(tokens[at - 1]?.word ?? "");
  const names = new Set(tokens.filter(isName).map(({ word }) => word));
  const [soleName] = names.size === 1 ? names : [];
  const clauses: Clause[] = [];
  const settings: Setting[] = [];
  const words = new Set<string>();
  for (const tokens of sentences) {
    if (tokens.length === 0) continue;
    const stems = tokens.map(listStems);
    for (const own of stems) for (const word of own) words.add(word);
    if (tokens.some(({ role }) => role === "if")) continue;
    const own = readClauses({ tokens, stems }, tokens === sentences[0]);
    clauses.push(...own);
    settings.push(...readSettings(tokens, own[0]?.scope ?? [], soleName));
  }
  // "It runs by default; set `x: false`" says that one opts out.
  const switchedOff = settings.find(({ question, answer }) => question === "assigned" && answer === "false");
  if (switchedOff && tokens.some(({ role }) => role === "default"))
    settings.push({ ...switchedOff, question: "automatic", answer: "true" });
  const environments = new Set(tokens.filter(({ word }) => ENVIRONMENTS.has(word)).map(({ word }) => word));
  return {
    clauses,
    settings,
    words,
    names,
    environments: [...environments].sort().join(),
  };
}
