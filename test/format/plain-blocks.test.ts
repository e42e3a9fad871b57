import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBlocks } from "../../src/format/blocks.js";
import { parseMetadata } from "../../src/format/comment.js";
import { readPlainBlocks } from "../../src/format/plain-blocks.js";

const ITEMS = [
  "a",
  "`a`",
  "```",
  "# h",
  "<!--",
  "<pre>",
  "[a]: b",
  "-a",
  "--",
  "**a**",
  "- a",
  "1. a",
  "> a",
  " a",
  "中",
];
const INDENTED = ["a", "```", "- a", "-->", "===", "---", "<!-- a -->", "  a", "• a", "\ta"];
const OTHERS = [
  "",
  "",
  " ",
  "a",
  "中",
  "# h",
  "## Progress",
  "##",
  "# ",
  "####### h",
  "<!-- a -->",
  "<!-- --> -->",
  "* b",
];

test("a plain layout has the blocks that remark finds", () => {
  const anyLine = fc.constantFrom(
    ...ITEMS.map((text) => `- ${text}`),
    ...INDENTED.map((text) => `  ${text}`),
    ...OTHERS,
  );
  let plain = 0;
  const property = fc.property(fc.array(anyLine, { minLength: 2, maxLength: 7 }), (lines) => {
    const blocks = readPlainBlocks(lines);
    if (!blocks) return;
    plain++;
    // A quote at the end sends the file to remark.
    expect(parseBlocks([...lines, "", "> q"]).slice(0, -1)).toEqual(blocks);
  });
  fc.assert(property, { seed: 4217, numRuns: 10_000 });
  expect(plain).toBeGreaterThan(1000);
}, 120_000);

test("a comment as we write it means the same with other spacing", () => {
  const anyDate = fc.constantFrom("2027-01-02", "2027-02-30", "2027-13-01", "2024-02-29");
  const anyPath = fc.array(fc.constantFrom("a", "B", ".", "..", "/", "-", "_", "1", ","), { maxLength: 6 });
  const anyValue = fc.array(fc.constantFrom("a", "1", ":", "#", "-", "path:", ".", ";"), { maxLength: 4 });
  const anyWord = fc.oneof(
    anyPath.map((parts) => `path:${parts.join("")}`),
    fc
      .tuple(fc.constantFrom("source", "folded", "replaces", "Source", "other"), anyValue)
      .map(([name, parts]) => `${name}:${parts.join("")}`),
  );
  const property = fc.property(anyDate, fc.array(anyWord, { maxLength: 4 }), (date, others) => {
    const words = [date, ...others].join(" ");
    expect(parseMetadata(` ${words} `)).toEqual(parseMetadata(words));
  });
  fc.assert(property, { seed: 4217, numRuns: 10_000 });
});
