import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { propose } from "../support/page.js";
import { PROJECT, tempRepo } from "../support/repo.js";

const RUNS = Number(process.env.CMEM_RUNS ?? 6);
const SEED = Number(process.env.CMEM_SEED ?? 4217);

const PIECES = [
  ...[
    "+ ",
    "- ",
    "* ",
    "1. ",
    "> ",
    "# ",
    "[1]",
    "[2].",
    "?.[0]",
    "列表[3]",
    "【1】",
    "[web:443]",
    "[a1b2c3] ",
    "[new] ",
    " (new)",
  ],
  ...[
    "`",
    "```",
    "`a || b`",
    "`-X`",
    "snake_Case",
    "|",
    "\\",
    "\\n",
    "C:\\temp\\new",
    "\\u00e9",
    '"',
    "'",
    "“",
    "”",
    "{",
    "}",
  ],
  ...[
    "<think>",
    "</think>",
    "<memory>",
    "</memory>",
    "[memory]",
    "<!--",
    "-->",
    ">>>>>>> x",
    "&lt;",
    '{"op":"remove"}',
  ],
  ...["rest unchanged", "（其余不变）", "Nothing new.", "...", "退款走原路，", "缓存。", "Ｆｕｌｌ", "😀", "e\u0301"],
  ...[" ", "  ", "\t", "\n", "\n\n", "\n  ", "\u00a0", "\u200b", "\u3000", "\u2028"],
];
const character = fc
  .string({ unit: "binary", minLength: 1, maxLength: 3 })
  .filter((text) => !/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(text));
const piece = fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ maxLength: 6 }), character);
const stretch = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));

/** Each holds its own number, so that no two are one fact. */
const anyTexts = (count) =>
  fc
    .array(fc.tuple(stretch, stretch), { minLength: count, maxLength: count })
    .map((pairs) => pairs.map(([before, after], at) => `${before}n${at}n${after}`.trim()))
    // A first line of dashes would be a rule in Markdown. It is escaped, and the receipt says so.
    .map((texts) => texts.map((text) => text.replace(/^(?=[-*][-* \t]*\n)/, "x")));

const additions = (texts) => texts.map((text) => ({ op: "add", section: "overview", text }));
const library = (repo, update) => {
  const program = `
    import fs from "node:fs";
    import { openMemory } from ${JSON.stringify(pathToFileURL(`${PROJECT}/dist/library/index.js`))};
    await (await openMemory(".")).apply(JSON.parse(fs.readFileSync(0, "utf8")));`;
  return repo.exec(process.execPath, ["--input-type=module", "-e", program], { input: JSON.stringify(update) });
};

const WAYS = {
  add: [4, (repo, texts) => texts.map((input) => repo.run(["add", "overview", "-"], { input }))],
  apply: [30, (repo, texts) => repo.apply(`Noted.\n\n${memoryBlock(...additions(texts))}`)],
  "apply, as updates": [
    30,
    (repo, texts) => {
      repo.apply(memoryBlock(...additions(texts.map((_, at) => `Old ${at}`))));
      repo.apply(memoryBlock(...repo.json("list").map(({ id }, at) => ({ op: "update", id, text: texts[at] }))));
    },
  ],
  "the hook": [
    30,
    (repo, texts) => {
      propose(repo, memoryBlock(...additions(texts)));
      repo.ok("review", "--accept-all");
    },
  ],
  MCP: [
    15,
    async (repo, texts) => {
      const { call, client } = await connect(repo);
      for (const text of texts) await call("remember", { section: "overview", text });
      await client.close();
    },
  ],
  "the library, as operations": [30, (repo, texts) => library(repo, additions(texts))],
  "the library, as a reply": [30, (repo, texts) => library(repo, memoryBlock(...additions(texts)))],
};

test.each(Object.entries(WAYS))(
  "what is stored through %s is the input",
  async (_, [count, store]) => {
    const property = fc.asyncProperty(anyTexts(count), async (texts) => {
      const repo = tempRepo({ memory: memoryWith(), git: false });
      await store(repo, texts);
      expect(repo.texts()).toEqual(texts);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
  RUNS * 20_000,
);
