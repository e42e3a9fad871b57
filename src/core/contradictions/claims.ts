// What an entry asserts, denies and sets, as far as the shape of its sentences shows.

import { type Clause, readClauses } from "./claim-clauses.js";
import { MEASURE_WORDS } from "./claim-measures.js";
import { readSettings, type Setting } from "./claim-settings.js";
import { listStems, splitSentences, type Token } from "./claim-tokens.js";
import { ENVIRONMENTS, THROWS } from "./claim-words.js";

export interface Claims {
  clauses: Clause[];
  settings: Setting[];
  words: Set<string>;
  names: Set<string>;
  environments: string;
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
