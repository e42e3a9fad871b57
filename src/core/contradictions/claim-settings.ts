// The values and states that a sentence gives to names.
import { readMeasure } from "./claim-measures.js";
import { isCjk, isLiteral, listStems, type Token } from "./claim-tokens.js";
import { NUMBERS, STATES } from "./claim-words.js";

export interface Setting {
  name: string;
  /** What is said of the name: its `value`, its `default`, what it is `assigned`, or one of the opposites. */
  question: string;
  answer: string;
  scope: string[];
  /** For an amount or a result, of which a name may have several: the sentence's other words, which tell them apart. */
  context?: string[];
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

export function readSettings(tokens: readonly Token[], scope: string[], soleName?: string): Setting[] {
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
