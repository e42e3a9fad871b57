import fc from "fast-check";
import { memoryWith } from "./memory.js";

export const SECTIONS = ["overview", "conventions", "progress", "issues", "summary"];

const word = fc.constantFrom(
  "cache",
  "Redis",
  "deploy",
  "退款",
  "订单，",
  "C++",
  "`a|b`",
  "**bold**",
  "-->",
  "<!--",
  "</memory>",
  "##",
  "...",
  "(unchanged)",
  "[abc123]",
  "😀",
  "\\",
  '"',
);
export const anyPhrase = fc
  .tuple(fc.nat(999), fc.array(word, { maxLength: 4 }))
  .map(([n, words]) => [`w${n}`, ...words].join(" "));
const anyMetadata = fc.constantFrom(
  "",
  "",
  " <!-- 2026-03-01 -->",
  " <!-- 2026-09-09 #tag -->",
  " <!-- 2026-01-01 pinned -->",
  " <!-- a note -->",
);

const anyBlock = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(fc.constantFrom("-", "-", "*", "+", "1.", " -"), anyPhrase, anyMetadata)
      .map(([bullet, text, metadata]) => `${bullet} ${text}${metadata}`),
  },
  fc.tuple(anyPhrase, anyMetadata).map(([text, metadata]) => `\n${text}${metadata}\n`),
  fc.tuple(anyPhrase, anyPhrase).map(([a, b]) => `- ${a}\n  - ${b}\n\n  more`),
  anyPhrase.map((text) => `\`\`\`sh\n## Progress\n- ${text}\n- x\n\n\`\`\``),
  anyPhrase.map((text) => `\n| ${text} | b |\n|---|---|\n| 1 | 2 |\n`),
  anyPhrase.map((text) => `\n> ${text}\n`),
  anyPhrase.map((text) => `\n    ${text}\n`),
  fc.nat(3).map((n) => `### Group ${n}`),
  fc.constantFrom("", "\n<!-- hint -->", "\n---", "\n<details>\n- a\n- b\n</details>\n"),
);

/** A valid memory.md in any of the ways that people write one. */
export const anyMemory = (maxBlocks = 6) =>
  fc
    .tuple(
      fc.array(fc.array(anyBlock, { maxLength: maxBlocks, size: "max" }), { minLength: 5, maxLength: 5 }),
      fc.constantFrom("en", "zh"),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\uFEFF"),
    )
    .map(
      ([bodies, language, eol, mark]) =>
        mark +
        memoryWith(
          Object.fromEntries(SECTIONS.map((section, index) => [section, bodies[index].join("\n")])),
          language,
        ).replaceAll("\n", eol),
    );

export const anyText = fc.oneof(
  anyPhrase,
  fc
    .tuple(
      anyPhrase,
      fc.array(
        fc.constantFrom(
          "",
          "## Overview",
          "```",
          "- item",
          "<!-- 2001-01-01 pinned -->",
          "=======",
          "---",
          "\tx",
          "<!--",
          "> q",
        ),
        { maxLength: 3 },
      ),
    )
    .map(([first, rest]) => [first, ...rest].join("\n")),
);
