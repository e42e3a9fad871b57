// The amounts, units and results that a sentence gives, whatever its shape.
import { RESULTS, RETURNS, THROWS, UNITS } from "./claim-words.js";

interface Word {
  word: string;
}

export interface Measure {
  /** `unit`, `result`, or what an amount measures. */
  question: string;
  answer: string;
  /** The tokens that the answer was read from. */
  tokens: (Word | undefined)[];
}

export const MEASURE_WORDS = new Set([...UNITS.keys(), ...RESULTS.keys(), ...RETURNS, ...THROWS]);

/** What the sentence says from the token at `at` on, as in "10 MB", "in seconds" and "returns null". */
export function readMeasure(tokens: readonly Word[], at: number): Measure | undefined {
  const token = tokens[at] as Word;
  const { word } = token;
  if (!MEASURE_WORDS.has(word) && !/^\d/.test(word)) return undefined;
  const [before, next] = [tokens[at - 1], tokens[at + 1]];
  const [, amount, suffix] = /^(\d+(?:\.\d+)?)(.*)/.exec(word) ?? [];
  if (amount) {
    const unit = UNITS.get(suffix || (next?.word ?? ""));
    // "Retries" is a unit, and also says what is counted.
    const given = suffix || unit?.measure === "count" ? [token] : [token, next];
    // Rounded, since 1.1 hours are otherwise not quite 66 minutes.
    return unit && { question: unit.measure, answer: (Number(amount) * unit.size).toPrecision(12), tokens: given };
  }
  const unit = UNITS.get(word);
  const isUnitOfName = before?.word === "in" || before?.word === "以" || tokens[at - 2]?.word === "位";
  if (unit && isUnitOfName) return { question: "unit", answer: `${unit.measure} ${unit.size}`, tokens: [token] };
  if (THROWS.includes(word)) return { question: "result", answer: "throws", tokens: [token] };
  const result = RETURNS.includes(word) && tokens.slice(at + 1, at + 4).find((own) => RESULTS.has(own.word));
  return result
    ? { question: "result", answer: RESULTS.get(result.word) as string, tokens: [token, result] }
    : undefined;
}
