import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { bullets, jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { startPage } from "../support/page.js";
import { tempRepo } from "../support/repo.js";
import { addWorktree, at } from "../support/worktrees.js";
import { IS_LONG, makeTally, TIMEOUT } from "./campaign.js";
import { teamRepo } from "./team.js";

const tally = makeTally("at once");

function finish(repo, args, input = "") {
  const { child, finished } = repo.start(args);
  child.stdin.end(input);
  return finished;
}

const stored = (repo) => [...repo.texts(), ...repo.texts("--archived")];

test("20 writers that find a dead writer's lock at once all land", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write(".claude-mem/local/lock/elsewhere-1-1-x", "");
  const texts = Array.from({ length: 20 }, (_, n) => `Writer ${n}`);
  const results = await Promise.all(texts.map((text) => repo.start(["add", "issues", text]).finished));
  expect(results.map(({ status }) => status)).toEqual(texts.map(() => 0));
  expect(repo.texts().sort()).toEqual(texts.sort());
});

test.each([
  { files: "memory.md", rounds: IS_LONG ? 20 : 1, count: 50 },
  { files: "change files", rounds: IS_LONG ? 10 : 1, count: IS_LONG ? 50 : 15 },
])(
  "$count writers of $files at once, across the CLI, hooks, MCP and the page, lose nothing while entries age out",
  async ({ files, rounds, count }) => {
    const sections = { progress: bullets(170) };
    const folds = files === "change files";
    const repo = folds ? teamRepo(sections) : tempRepo({ memory: memoryWith(sections) });
    repo.userConfig({ autoApply: true });
    const [page, ...servers] = await Promise.all([startPage(repo), connect(repo), connect(repo)]);
    const section = "progress";
    const viaProcess = async (args, input = "") => {
      const { status, stdout, stderr } = await finish(repo, args, input);
      return `${status} ${stdout}${stderr}`;
    };
    const writers = [
      async (text) => expect(await viaProcess(["add", section, text])).toMatch(/^0 .*\n.*added/),
      async (text) => {
        const event = {
          hook_event_name: "Stop",
          session_id: text,
          last_assistant_message: memoryBlock({ op: "add", section, text }),
        };
        expect(await viaProcess(["hook"], JSON.stringify(event))).toBe("0 ");
      },
      ...servers.map(
        ({ call }) =>
          async (text) =>
            expect(await call("remember", { section, text })).toMatch(/^added/),
      ),
      async (text) => expect(JSON.stringify(await page.call("add", { section, text }))).toContain('"added"'),
    ];

    const expected = stored(repo);
    let [isWriting, reads] = [true, 0];
    const reader = (async () => {
      for (; isWriting; reads++) expect(await viaProcess(["inject", "--no-rules"])).toMatch(/^0 <memory>/);
    })();
    for (let round = 0; round < rounds; round++) {
      const texts = Array.from({ length: count }, (_, n) => `Fact r${round}w${n}`);
      const write = async (text, n) => {
        await writers[n % writers.length](text);
        if (!folds || n % 11 !== 2) return;
        expect(await viaProcess(["resolve", "--fold"])).toMatch(/^0 /);
        tally("folds among them");
      };
      await Promise.all(texts.map(write));
      expected.push(...texts);
    }
    isWriting = false;
    await reader;

    expect(stored(repo).sort()).toEqual(expected.sort());
    expect(repo.run(["check"]).status).toBe(0);
    tally(`writes to ${files}`, rounds * count);
    tally("reads meanwhile", reads);
  },
  TIMEOUT,
);

test(
  "three work trees that capture and review at once store each proposal once",
  async () => {
    const repo = teamRepo({});
    const checkouts = [at(repo, repo.dir), addWorktree(repo, "one"), addWorktree(repo, "two")];
    const proposed: string[] = [];
    async function capture({ dir }, text) {
      proposed.push(text);
      const reply = memoryBlock({ op: "add", section: "issues", text });
      const event = { hook_event_name: "Stop", session_id: text, cwd: dir, last_assistant_message: reply };
      expect(await finish(repo, ["hook"], JSON.stringify(event))).toMatchObject({ status: 0, stdout: "", stderr: "" });
    }
    async function review({ dir }, ...args) {
      const { status, stderr } = await finish(repo, ["-C", dir, "review", ...args]);
      if (status !== 0)
        expect([args[0], stderr]).toEqual(["--accept", expect.stringMatching(/^error: No (?:candidate|proposal)/)]);
      tally("reviews");
    }
    for (let round = 0; round < (IS_LONG ? 15 : 2); round++) {
      // Every work tree asks for the same waiting proposal, which its own also takes with all the others.
      const ids = repo.json("inbox").map(({ candidate }) => candidate);
      await Promise.all(
        checkouts.flatMap((checkout, place) => [
          ...ids.slice(-1).map((id) => review(checkout, "--accept", id)),
          ...(round > 0 ? [review(checkout, "--accept-all")] : []),
          ...Array.from({ length: IS_LONG ? 4 : 2 }, (_, n) => capture(checkout, `Fact r${round}t${place}n${n}`)),
        ]),
      );
    }
    const everywhere = [...checkouts[0].waiting(), ...checkouts.flatMap(({ texts }) => texts())];
    expect(everywhere.sort()).toEqual(proposed.sort());
    tally("captures", proposed.length);
  },
  TIMEOUT,
);

test(
  "the tool hooks of one chat, beside writers and a fold, give each entry once",
  async () => {
    const repo = teamRepo({});
    for (let round = 0; round < (IS_LONG ? 12 : 1); round++) {
      const parts = Array.from({ length: IS_LONG ? 8 : 4 }, (_, n) => `r${round}/p${n}.ts`);
      const entries = [...parts, `r${round}/`].map((file, n) => ({ text: `Mind r${round}n${n}.`, paths: [file] }));
      const operations = entries.map((entry) => ({ op: "add", section: "conventions", ...entry }));
      expect(repo.apply(jsonLines(...operations)).status).toBe(0);
      async function read(file_path) {
        const event = {
          hook_event_name: "PostToolUse",
          session_id: `s${round}`,
          tool_name: "Read",
          tool_input: { file_path },
        };
        const { status, stdout, stderr } = await finish(repo, ["hook"], JSON.stringify(event));
        expect([status, stderr]).toEqual([0, ""]);
        tally("tool hooks");
        return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
      }
      async function write(...args) {
        expect(await finish(repo, args)).toMatchObject({ status: 0 });
        return "";
      }
      const writes = [
        write("resolve", "--fold"),
        ...[1, 2].map((n) => write("add", "progress", `Step r${round}w${n}`)),
      ];
      const answers = await Promise.all([...writes, ...[...parts, ...parts, ...parts].map(read)]);
      expect(
        answers
          .join("")
          .match(/Mind \w+\./g)
          .sort(),
      ).toEqual(entries.map(({ text }) => text));
      tally("entries given", entries.length);
    }
  },
  TIMEOUT,
);
