import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { startPage } from "../support/page.js";
import { tempRepo } from "../support/repo.js";
import { IS_LONG, report, TIMEOUT } from "./campaign.js";

const stored = (repo) => [...repo.texts(), ...repo.texts("--archived")];

test("20 writers that find a dead writer's lock at once all land", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write(".claude-mem/local/lock/elsewhere-1-1-x", "");
  const texts = Array.from({ length: 20 }, (_, n) => `Writer ${n}`);
  const results = await Promise.all(texts.map((text) => repo.start(["add", "issues", text]).finished));
  expect(results.map(({ status }) => status)).toEqual(texts.map(() => 0));
  expect(repo.texts().sort()).toEqual(texts.sort());
});

test(
  "50 writers at once, across the CLI, hooks, MCP and the page, lose nothing while entries age out",
  async () => {
    const repo = tempRepo({ memory: memoryWith({ progress: bullets(170) }) });
    repo.userConfig({ autoApply: true });
    const [page, ...servers] = await Promise.all([startPage(repo), connect(repo), connect(repo)]);
    const section = "progress";
    const viaProcess = async (args, input = "") => {
      const { child, finished } = repo.start(args);
      child.stdin.end(input);
      const { status, stdout, stderr } = await finished;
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
    for (let round = 0; round < (IS_LONG ? 20 : 1); round++) {
      const texts = Array.from({ length: 50 }, (_, n) => `Fact r${round}w${n}`);
      await Promise.all(texts.map((text, n) => writers[n % writers.length](text)));
      expected.push(...texts);
    }
    isWriting = false;
    await reader;

    expect(stored(repo).sort()).toEqual(expected.sort());
    expect(repo.run(["check"]).status).toBe(0);
    report(`writers: ${expected.length - 170} acknowledged and stored, with ${reads} valid reads meanwhile`);
  },
  TIMEOUT,
);
