import { expect, test } from "vitest";
import { MemoryError } from "../../src/core/errors.js";
import { report, seeded, TIMEOUT } from "./campaign.js";

export const { below, pick } = seeded();
const SPLINTERS = [
  "```",
  "```memory\n",
  "~~~\n",
  "<!--",
  "-->",
  "\n## Progress\n",
  "\n### ",
  "\n- ",
  "\n    ",
  "\n> ",
  "<memory>\n",
  "</memory>\n",
  "<think>",
  "{",
  "}",
  "[",
  "]",
  '"',
  "“",
  "\\",
  ",",
  ":",
  "null",
  "\r",
  "\t",
  "\x1b[",
  "\ud83d",
  "中",
  "…",
  "\n=======\n",
  "\n---\n",
  "|",
  "2026-13-45",
  "#",
  "pinned",
  'source:"',
  "__proto__",
  "\n\n",
];

export function mutate(text) {
  let result = text;
  for (let count = below(4); count >= 0; count--) {
    const [at, length] = [below(result.length + 1), below(60)];
    const [before, piece, after] = [result.slice(0, at), result.slice(at, at + length), result.slice(at + length)];
    result = pick([
      before + pick(SPLINTERS) + piece + after,
      before + pick(SPLINTERS) + piece + after,
      before + after,
      before + piece + piece + after,
      before + pick(SPLINTERS).repeat(length) + after,
      before,
    ]);
  }
  return result;
}

const ODD_VALUES = [
  null,
  true,
  -1,
  1e308,
  "",
  "x",
  "--help",
  "../..",
  "\0",
  "\x1b[2J",
  [],
  [null],
  [[]],
  {},
  { toString: 1 },
];

/** Changes or drops values and leaves the JSON valid, which a change to its text seldom does. */
export function mutateValue(value) {
  if (!value || typeof value !== "object")
    return typeof value === "string" && below(2) ? mutate(value) : pick(ODD_VALUES);
  const copy = structuredClone(value);
  const key = pick(Object.keys(copy)) ?? 0;
  copy[key] = below(4) === 0 ? pick([...ODD_VALUES, undefined]) : mutateValue(copy[key]);
  return copy;
}

export function mutateJson(value) {
  if (below(4) === 0) return mutate(JSON.stringify(value));
  return JSON.stringify(below(2) ? mutateValue(value) : mutateValue(mutateValue(value)));
}

/** `prepare` gives a function that tries one mutated input. That may throw only an error that names a next step. */
export function testMutations(name: string, runs: number, tally, prepare) {
  test(
    `mutated ${name} are handled or clearly refused`,
    async () => {
      const tryOne = prepare();
      const refusals: Record<string, number> = {};
      for (let run = 0; run < runs; run++) {
        try {
          await tryOne();
        } catch (error) {
          if (!(error instanceof MemoryError)) throw error;
          expect(error.details.hint).not.toBe("");
          refusals[error.code] = (refusals[error.code] ?? 0) + 1;
        }
      }
      const refused = Object.values(refusals).reduce((sum, count) => sum + count, 0);
      report(`${name}: ${runs - refused} handled, ${refused} refused ${JSON.stringify(refusals)}`);
      expect(refused).toBeLessThan(runs * 0.9);
      tally("inputs", runs);
    },
    TIMEOUT,
  );
}
