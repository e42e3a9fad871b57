// The sentences of an entry, as words with their roles.
import { stem } from "../similarity.js";
import { CJK_LETTERS } from "../text.js";
import { MEASURE_WORDS } from "./claim-measures.js";
import { ENVIRONMENTS, ROLES, type Role, STATES } from "./claim-words.js";

export interface Token {
  /** In lower case. */
  word: string;
  role?: Role;
  /** Code, or spelt like an identifier or a flag. */
  isName?: boolean;
  /** The 4 of `workers=4`. */
  assigned?: string;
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
export const isLiteral = (word: string): boolean => (word >= "0" && word < ":") || word === "true" || word === "false";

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

export function splitSentences(text: string): Token[][] {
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

export function listStems({ word, role, isName, assigned }: Token): string[] {
  if (role && role !== "plain" && role !== "default") return [];
  if (isName) return assigned ? [word, assigned] : word.split(" ");
  return isCjk(word) ? [...word] : [stem(word.slice(word.indexOf("_") + 1))];
}
