import { expect, test } from "vitest";
import { isHardRule } from "../../src/core/hard-rule.js";
import { makeStandsInTest } from "../../src/core/stands-in.js";

test.each([
  ["another bullet and wrapping", "* Deploy from the\r\n  release branch", "Deploy from the release branch."],
  ["one sentence of a paragraph", "We ship weekly. Tags are signed.", "tags are signed"],
  [
    "a lead-in with its list",
    "Never do these:\n\n1. Rebase main\n2. Skip CI",
    "Never do these:\n- Rebase main\n- Skip CI",
  ],
  ["a harmless lead-in", "Our habits:\n- Squash commits", "Squash commits"],
  ["a lead-in that sets no condition", "Be tidy. In particular:\n- Squash commits", "Squash commits"],
  ["indented code", "Build with:\n\n    make all\n    make docs", "Build with:\n```\nmake all\nmake docs\n```"],
  ["wrapped Chinese", "- 金额一律用整数\n  分存储。", "金额一律用整数分存储"],
  ["text beside a comment", "- Squash commits <!-- why? -->", "Squash commits"],
  ["a comment in code", "- Keep the `<!-- toc -->` line", "Keep the `<!-- toc -->` line"],
])("an entry stands in a file despite %s", (_, file, text) => {
  expect(makeStandsInTest(["", file])({ text })).toBe(true);
});

test.each([
  ["a longer sentence", "- Never use yarn", "use yarn"],
  ["a wrapped one", "Never\nuse yarn.", "use yarn"],
  ["one that goes on", "- Use yarn only in docs/", "Use yarn"],
  ["an abbreviation", "Don't improvise, e.g. Use yarn.", "Use yarn."],
  ["a Chinese one", "- 不要使用 yarn。", "使用 yarn。"],
  ["a lead-in that forbids", "Never do these:\n\n- Use yarn", "Use yarn"],
  ["an item that forbids", "- 禁止：\n  - 使用 yarn", "使用 yarn"],
  ["a heading that forbids", "## Don't\n\n### Tools\n\n- Use yarn", "Use yarn"],
  ["a condition", "On Windows:\n- Use yarn", "Use yarn"],
  ["a comment", "<!--\n\n- Use yarn\n\n-->", "Use yarn"],
  ["front matter", "---\nnote: x\n\nUse yarn\n---\n", "Use yarn"],
  ["an example", "```\nUse yarn\n```", "Use yarn"],
  ["struck text", "- ~~Use yarn~~", "Use yarn"],
  ["another flag", "- Delete with git branch -D", "Delete with git branch -d"],
  ["a part of the entry", "- Use yarn.", "Use yarn. Pin its version."],
])("%s does not hold an entry", (_, file, text) => {
  expect(makeStandsInTest([file])({ text })).toBe(false);
});

test("an entry's group must reverse it if the file does, and only then", () => {
  const entry = { text: "Use yarn", group: "Tools › Never do these:" };
  expect(makeStandsInTest(["Never do these:\n- Use yarn"])(entry)).toBe(true);
  expect(makeStandsInTest(["- Use yarn"])(entry)).toBe(false);
});

test("hard rules are told from advice and reports", () => {
  const hard = [
    "NEVER push tags.",
    "Ids must be UUIDs.",
    "**Do not** edit dist/.",
    "Always lint.",
    "严禁直连生产库。",
    "提交前必须跑测试。",
    "不要改生成的文件。",
  ];
  const mild = [
    "The cache must have been stale.",
    "As always, CI is slow.",
    "It is not always set.",
    "Set `restart: always`.",
    "Prefer small files.",
    "Tests don't run on ARM.",
    "不必写注释。",
    "这不是必须的。",
    "不得不回滚了一次。",
  ];
  expect([...hard, ...mild].filter(isHardRule)).toEqual(hard);
});
