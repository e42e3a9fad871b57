import { beforeAll, describe, expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { ask, installClients, prepareHome } from "./clients.js";
import { describeTools } from "./tool-calls.js";

beforeAll(installClients);

const count = (text, part) => text.split(part).length - 1;
/** How often a request holds each of the facts, by name. */
const countEach = (request, facts) =>
  Object.fromEntries(Object.entries(facts).map(([name, text]) => [name, count(request, text)]));
const onceEach = (facts) => Object.fromEntries(Object.keys(facts).map((name) => [name, 1]));

function project(sections) {
  const repo = tempRepo({ memory: memoryWith(sections) });
  prepareHome(repo);
  return repo;
}

/** Files that some of the clients load and others do not, with what stands before and after each one's rule. */
const FILES = {
  "CLAUDE.md": ["", "\n@docs/claude.md\n"],
  "docs/claude.md": [],
  "CLAUDE.local.md": [],
  ".claude/CLAUDE.md": ["<!--\n", "-->\n"],
  ".claude/rules/always.md": [],
  ".claude/rules/scoped.md": ["---\npaths:\n  - src/**\n---\n"],
  "AGENTS.md": ["", `\n${"filler ".repeat(5000)}\n\n- The rule beyond the cap must hold.\n`],
  "GEMINI.md": ["", "\n@./docs/gemini.md\n"],
  "docs/gemini.md": [],
  "src/CLAUDE.md": [],
  "src/AGENTS.md": [],
  "src/GEMINI.md": [],
};
const RULES = {
  ...Object.fromEntries(Object.keys(FILES).map((file, n) => [file, `Queue q${n} must stay in region r${n}.`])),
  "beyond Codex's cap": "The rule beyond the cap must hold.",
  learned: "Money is stored in integer cents.",
};

const FACTS = {
  convention: "Money is stored in integer cents.",
  progress: "The checkout page is half finished.",
  personal: "I like terse answers.",
  read: "Refunds are rounded towards the customer.",
  edited: "Every migration needs a way back.",
  error: "means that the nightly vacuum was skipped.",
  subagent: "Coupons never stack.",
};
const ERROR = "LedgerError: journal segment is sealed";
const PROMPT = "Please carry on.";
const TASK = "Have a look around.";

describe.each(["claude", "codex", "gemini"])("%s", (name) => {
  test("has each rule once, from its own files or from the memory, though registered twice and resumed", () => {
    const conventions = Object.values(RULES).map((rule) => `- ${rule}`);
    const repo = project({ conventions: conventions.join("\n") });
    for (const [file, [before = "", after = ""]] of Object.entries(FILES))
      repo.write(file, `${before}- ${RULES[file]}\n${after}`);
    repo.ok("setup", name);
    repo.ok("setup", name, "--user");

    expect(countEach(ask(repo, name, "hi").sent, RULES)).toEqual(onceEach(RULES));
    const all = { ...RULES, addedSince: "Deploys wait for a green build." };
    repo.ok("add", "conventions", all.addedSince);
    expect(countEach(ask(repo, name, "go on", { resume: true }).sent, all)).toEqual(onceEach(all));
  });

  test("is handed facts as it reads, edits and meets an error, and so is its subagent", () => {
    const repo = project({
      conventions: `- ${FACTS.convention}`,
      progress: `- ${FACTS.progress}`,
      issues: `- \`${ERROR}\` ${FACTS.error}`,
    });
    repo.ok("add", "conventions", FACTS.personal, "--global");
    const paths = { read: "src/pay/*.ts", edited: "db/0002.sql", subagent: "src/coupons.ts" };
    for (const [fact, path] of Object.entries(paths)) {
      repo.ok("add", "conventions", FACTS[fact], "--path", path);
      repo.ok("archive", repo.idOf(FACTS[fact]));
    }
    for (const file of ["src/pay/a.ts", "src/pay/b.ts", "src/coupons.ts", "db/0001.sql"]) repo.write(file, "old\n");
    repo.write("build.sh", `echo 'Building'; echo '${ERROR}' >&2; exit 3\n`);
    repo.ok("setup", name);

    const { read, create, run, delegate, finish } = describeTools(repo.dir)[name];
    const turns = [
      [read("src/pay/a.ts"), read("src/pay/b.ts")],
      [create("db/0002.sql")],
      [run("sh build.sh")],
      [run("sh build.sh"), read("src/pay/a.ts")],
      ...delegate(TASK),
    ];
    const scripts = [
      { when: PROMPT, turns },
      { when: TASK, turns: [[read("src/coupons.ts")], ...finish] },
    ];
    const { requests } = ask(repo, name, PROMPT, { scripts });

    const own = requests.filter((request) => request.includes(PROMPT)).map((request) => countEach(request, FACTS));
    const atStart = { convention: 1, progress: 1, personal: 1, read: 0, edited: 0, error: 1, subagent: 0 };
    const atEnd = { ...atStart, read: 1, edited: 1, error: 2 };
    expect(own.slice(0, 5)).toEqual([
      atStart,
      { ...atStart, read: 1 },
      { ...atStart, read: 1, edited: 1 },
      atEnd,
      atEnd,
    ]);
    expect(own.at(-1)).toEqual(atEnd);

    const [first, second] = requests.filter((request) => !request.includes(PROMPT));
    const subagents = { ...atStart, progress: 0, personal: 0 };
    expect(first).toContain(TASK);
    expect(first).not.toContain("```memory");
    expect(countEach(first, FACTS)).toEqual(subagents);
    expect(countEach(second, FACTS)).toEqual({ ...subagents, subagent: 1 });
  });
});

test.each([
  ["claude", "CLAUDE.md", ["general-purpose", "Explore"]],
  ["codex", "AGENTS.md", ["none", "all"]],
  ["gemini", "GEMINI.md", ["generalist"]],
])("%s's subagents have each rule once, whatever they load or inherit", (name, file, kinds) => {
  const rules = { inFile: RULES[file], learned: RULES.learned };
  const repo = project({ conventions: `- ${rules.inFile}\n- ${rules.learned}` });
  repo.write(file, `- ${rules.inFile}\n`);
  repo.ok("setup", name);
  const { delegate, finish } = describeTools(repo.dir)[name];
  // Only a Codex subagent's own requests are addressed to it. They may also hold the parent's prompt.
  const forked = { when: '"recipient":"/root/with_all"', turns: [] };
  const scripts = [
    forked,
    { when: PROMPT, turns: kinds.flatMap((kind) => delegate(TASK, kind)) },
    { when: TASK, turns: finish },
  ];
  const { requests } = ask(repo, name, PROMPT, { scripts });

  const subagents = requests.filter((request) => request.includes(forked.when) || !request.includes(PROMPT));
  expect(subagents.map((request) => countEach(request, rules))).toEqual(kinds.map(() => onceEach(rules)));
});

test("a fork of a Claude Code chat has each rule once", () => {
  const all = { old: FACTS.convention, addedSince: "Deploys wait for a green build." };
  const repo = project({ conventions: `- ${all.old}` });
  repo.ok("setup", "claude");
  ask(repo, "claude", "hi");
  repo.ok("add", "conventions", all.addedSince);
  expect(count(ask(repo, "claude", "go on", { resume: true, flags: ["--fork-session"] }).sent, all.old)).toBe(1);
  expect(countEach(ask(repo, "claude", "and on", { resume: true }).sent, all)).toEqual(onceEach(all));
});
