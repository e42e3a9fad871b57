import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { termsOf } from "../../src/search/segment.js";
import { makeSieve } from "../../src/search/sieve.js";
import { tokenize } from "../../src/search/terms.js";
import { IRREGULAR_FORMS } from "../../src/search/vocabulary.js";
import { PROJECT } from "../support/repo.js";

const listMissed = (text: string): string[] =>
  tokenize(text)
    .flatMap(termsOf)
    .filter((term) => !makeSieve([term]).test(text))
    .map((term) => `${term} in ${text}`);

test("the sieve of a term passes every word of the manual that has it", () => {
  const pages = fs.readdirSync(path.join(PROJECT, "docs")).filter((name) => name.endsWith(".md"));
  const words = pages.flatMap((name) => fs.readFileSync(path.join(PROJECT, "docs", name), "utf8").split(/\s+/));
  const odd = "dying lying tying skies idly gently ugly early singly news Next.js C++ C# OAuth2 café ＡＰＩ".split(" ");
  expect([...new Set([...words, ...odd, ...IRREGULAR_FORMS.keys()])].flatMap(listMissed)).toEqual([]);
});

test("and every made-up word, whatever its endings", () => {
  const anyEnding = fc.constantFrom(
    ..."y ies ied ing ingly ed eed s ational tional ency ancy ably ently izer ization ation ator alism ality ally fulness ously ousness iveness ivity bility bly ogy ogist fully lessly alize icate icity ical ative e l ll at bl iz ying .js".split(
      " ",
    ),
  );
  const property = fc.property(
    fc.stringMatching(/^[A-Za-z][a-z]{0,5}$/),
    fc.array(anyEnding, { maxLength: 3 }),
    (start, endings) => {
      expect(listMissed(start + endings.join(""))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 4217, numRuns: 20_000 });
});
