// Inputs at the size limit, shaped to make a reader slow. The harness ends any run that hangs, and the heap is capped.
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { ENGLISH } from "../support/replies.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { IS_LONG, report, TIMEOUT } from "./campaign.js";

const UNITS = [
  "a",
  " ",
  "\n",
  "`",
  "```\n",
  "```memory\n",
  "<!--",
  "<",
  "<memory>\n",
  "<think>",
  "{",
  '{"',
  '{"op":"a"}\n',
  "[",
  "(",
  "- a\n\n",
  "1. a\n",
  "> a\n",
  "a\n",
  "| a ",
  "#",
  "## Progress\n",
  "### a\n",
  "\\",
  "*",
  "-",
  ".",
  "中",
  "password=",
  "://a:",
  "sk-",
  "eyJ",
  "\x1b]",
  "a/",
  "aB",
  "【",
  "1 ",
  "key: ",
  "mysql ",
  "。[1]",
  '{"a":"b"}',
];
const OPTIONS = { env: { NODE_OPTIONS: "--max-old-space-size=512" }, timeout: 60_000 };
const fill = (unit, bytes) => unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)));
const [REPLY_BYTES, FILE_BYTES] = IS_LONG ? [2_000_000, 500_000] : [200_000, 50_000];

test.each(IS_LONG ? UNITS : UNITS.filter((_, index) => index % 4 === 0))(
  "a flood of %j is handled or clearly refused",
  (unit) => {
    const repo = tempRepo({ memory: ENGLISH, git: false });
    const [reply, text] = [fill(unit, REPLY_BYTES), `x${fill(unit, FILE_BYTES)}x`];
    let slowest = { name: "", ms: 0 };
    const attempt = (name, args, input = "") => {
      const start = performance.now();
      const { status, stderr } = repo.run(args, { ...OPTIONS, input });
      if (performance.now() - start > slowest.ms) slowest = { name, ms: Math.round(performance.now() - start) };
      expect([name, status]).toEqual([name, expect.toBeOneOf([0, 1])]);
      expect(stderr, name).not.toContain("Unexpected error");
    };
    attempt("reply", ["apply", "--dry-run"], reply);
    attempt("fenced reply", ["apply", "--dry-run"], `\`\`\`memory\n${reply}\n\`\`\``);
    attempt("rewrite", ["apply", "--dry-run"], memoryWith({ progress: `${reply}x` }));
    attempt("add", ["add", "issues", "-", "--dry-run"], text);
    attempt("import", ["import", "-", "--dry-run"], `${reply}x`);
    attempt("transcript", ["extract", "-", "--prompt"], `${reply}x`);
    attempt("query", ["search", "--batch"], text.slice(0, 20_000));
    repo.write(
      MEMORY,
      memoryWith({ progress: text, issues: `- a <!-- ${text.replaceAll("\n", " ").slice(0, 10_000)} -->` }),
    );
    for (const args of [["check"], ["inject"], ["search", "x"], ["apply", "--dry-run"]])
      attempt(args[0], args, ENGLISH);
    if (IS_LONG) report(`${JSON.stringify(unit)}: slowest was ${slowest.name}, ${slowest.ms} ms`);
  },
  TIMEOUT,
);
