import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { ask, installClients, prepareHome } from "./clients.js";
import { describeTools } from "./tool-calls.js";

beforeAll(installClients);

const countEach = (request, facts) =>
  Object.fromEntries(Object.entries(facts).map(([name, text]) => [name, request.split(text).length - 1]));
const onceEach = (facts) => Object.fromEntries(Object.keys(facts).map((name) => [name, 1]));
const propose = (text) => `Noted.\n\n${memoryBlock({ op: "add", section: "conventions", text })}`;
const listProposed = (repo) =>
  repo
    .json("inbox")
    .map(({ text }) => text)
    .sort();

/** Files that a client may or may not load when it starts in `app/web`, with what stands around each one's rule. */
const FILES = {
  "AGENTS.md": ["", "\n@docs/agents.md\n"],
  "docs/agents.md": ["", "\n@deeper.md\n"],
  "docs/deeper.md": [],
  "CLAUDE.md": ["", "\n@docs/claude.md\n"],
  "docs/claude.md": [],
  "GEMINI.md": ["", "\n@docs/gemini.md\n"],
  "docs/gemini.md": [],
  "app/AGENTS.md": [],
  "app/.github/copilot-instructions.md": [],
  "app/web/CLAUDE.md": [],
  "other/AGENTS.md": [],
  ".claude/rules/always.md": [],
  ".claude/rules/scoped.md": ["---\npaths:\n  - lib/**\n---\n"],
  ".github/copilot-instructions.md": [],
  ".github/instructions/all.instructions.md": ['---\napplyTo: "**"\n---\n'],
  ".github/instructions/plain.instructions.md": [],
  ".github/instructions/scoped.instructions.md": ['---\napplyTo: "lib/**"\n---\n'],
  "../home/.copilot/copilot-instructions.md": [],
  "../home/.copilot/instructions/mine.instructions.md": [],
  "../home/.config/opencode/AGENTS.md": [],
  "../home/.claude/CLAUDE.md": [],
};
const RULES = Object.fromEntries(Object.keys(FILES).map((file, n) => [file, `Queue q${n} must stay in region r${n}.`]));
const FACTS = {
  progress: "The checkout page is half finished.",
  personal: "I like terse answers.",
  prompt: "The Stripe webhook signature breaks behind the nginx proxy.",
  read: "Refunds are rounded towards the customer.",
  edited: "Every migration needs a way back.",
  error: "means that the nightly vacuum was skipped.",
  subagent: "Coupons never stack.",
};
const ERROR = "LedgerError: journal segment is sealed";
const PROMPT = "Why does the Stripe webhook signature fail?";
const TASK = "Have a look around.";
const [EARLY, LATE] = ["Exports are written as Parquet.", "订单超时由定时任务处理。"];

function project() {
  const conventions = Object.values(RULES)
    .map((rule) => `- ${rule}`)
    .join("\n");
  const issues = `- \`${ERROR}\` ${FACTS.error}\n- ${FACTS.prompt}`;
  const repo = tempRepo({ memory: memoryWith({ conventions, progress: `- ${FACTS.progress}`, issues }) });
  repo.ok("archive", repo.idOf("Stripe"));
  repo.ok("add", "conventions", FACTS.personal, "--global");
  for (const [fact, file] of Object.entries({ read: "pay.ts", edited: "0002.sql", subagent: "coupons.ts" })) {
    repo.ok("add", "conventions", FACTS[fact], "--path", `app/web/${file}`);
    repo.ok("archive", repo.idOf(FACTS[fact]));
  }
  for (const [file, [before = "", after = ""]] of Object.entries(FILES))
    repo.write(file, `${before}- ${RULES[file]}\n${after}`);
  for (const file of ["pay.ts", "coupons.ts"]) repo.write(`app/web/${file}`, "old\n");
  repo.write("app/web/build.sh", `echo '${ERROR}' >&2; exit 3\n`);
  return repo;
}

test.each([
  ["copilot", [["claude"]]],
  ["copilot", [["copilot"], ["copilot", "--user"], ["claude"]]],
  ["opencode", [["opencode"], ["opencode", "--user"]]],
])("%s is given each fact once, at its moment, after setting up %j", (name, setups) => {
  const repo = project();
  for (const args of setups) repo.ok("setup", ...args);
  const cwd = repo.path("app/web");
  const { read, create, run, delegate } = describeTools(cwd)[name];
  const turns = [
    [propose(EARLY), read("pay.ts")],
    [create("0002.sql")],
    [run("sh build.sh")],
    ...delegate(TASK),
    [propose(LATE)],
  ];
  const scripts = [
    { when: PROMPT, turns },
    { when: TASK, turns: [[read("coupons.ts")], [propose("A subagent proposes nothing.")]] },
  ];
  const { requests } = ask(repo, name, PROMPT, { cwd, scripts });

  const own = requests.filter((request) => request.includes(PROMPT));
  const atStart = { progress: 1, personal: 1, prompt: 1, read: 0, edited: 0, error: 1, subagent: 0 };
  const atEnd = { ...atStart, read: 1, edited: 1, error: 2 };
  expect(own.map((request) => countEach(request, FACTS))).toEqual([
    atStart,
    { ...atStart, read: 1 },
    { ...atStart, read: 1, edited: 1 },
    atEnd,
    atEnd,
  ]);
  expect(countEach(own[0], RULES)).toEqual(onceEach(RULES));
  expect(own[0]).toMatch(/"name":"claude-mem[\w-]*recall"/);
  // A prompt cache needs each request to begin as the first did.
  const [first, last] = [own[0], own.at(-1)].map((request) => JSON.parse(request).messages);
  expect(last.slice(0, first.length)).toEqual(first);

  const subagents = requests.filter((request) => !request.includes(PROMPT));
  const forSubagent = { ...atStart, progress: 0, personal: 0, prompt: 0 };
  expect(subagents.map((request) => countEach(request, FACTS))).toEqual([forSubagent, { ...forSubagent, subagent: 1 }]);
  expect(countEach(subagents[0], RULES)).toEqual(onceEach(RULES));

  expect(listProposed(repo)).toEqual([EARLY, LATE]);
  const delivered = fs.readdirSync(repo.path(".claude-mem/local")).filter((file) => file.startsWith("delivered"));
  expect(delivered).toEqual([`delivered-${name}.json`]);
  expect(
    repo
      .json("doctor")
      .hosts.map(({ host, reachesModel }) => [host, reachesModel])
      .sort(),
  ).toEqual([...new Set(setups.map(([host]) => host))].sort().map((host) => [host, true]));

  const resumed = ask(repo, name, "go on", { cwd, resume: true }).sent;
  expect(countEach(resumed, FACTS)).toEqual(atEnd);
  expect(countEach(resumed, RULES)).toEqual(onceEach(RULES));
});

test("opencode has the memory once after compacting, and goes on without the program", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: `- ${FACTS.progress}` }) });
  repo.ok("setup", "opencode");
  const { run } = describeTools(repo.dir).opencode;
  const turns = [[500_000, run(`claude-mem add progress '${EARLY}'`)], [`A summary.\n\n${propose(LATE)}`]];
  const { sent } = ask(repo, "opencode", PROMPT, { scripts: [{ when: PROMPT, turns }] });
  const facts = { summary: "A summary.", progress: FACTS.progress, addedSince: EARLY };
  expect(countEach(sent, facts)).toEqual(onceEach(facts));
  expect(listProposed(repo)).toEqual([]);

  fs.rmSync(path.join(repo.top, "bin/claude-mem-md"));
  repo.env.PATH = "/usr/bin:/bin";
  const without = ask(repo, "opencode", "hi");
  expect(without.sent).not.toContain(FACTS.progress);
  expect(without.output).not.toMatch(/claude-mem|error/i);
});

test("copilot's compaction is noticed in its transcript, and the next prompt brings the memory back", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: `- ${FACTS.progress}` }) });
  repo.ok("setup", "copilot");
  ask(repo, "copilot", "hi");
  ask(repo, "copilot", "/compact", { resume: true });
  const chats = fs.readdirSync(path.join(repo.home, ".copilot/session-state"));
  const sessionId = chats.find((name) => !name.startsWith("."));
  const nextPrompt = (timestamp) =>
    repo.run(["hook"], { input: JSON.stringify({ sessionId, timestamp, prompt: "more" }) }).stdout;
  expect(nextPrompt(1)).toContain(FACTS.progress);
  expect(nextPrompt(2)).toBe("");
});

test.each(["claude", "codex", "gemini"])("%s's block before a tool call is captured", (name) => {
  const repo = tempRepo({ memory: memoryWith({}) });
  prepareHome(repo);
  repo.ok("setup", name);
  repo.write("a.txt", "old\n");
  const turns = [[propose(EARLY), describeTools(repo.dir)[name].read("a.txt")]];
  ask(repo, name, PROMPT, { scripts: [{ when: PROMPT, turns }] });
  expect(listProposed(repo)).toEqual([EARLY]);
});
