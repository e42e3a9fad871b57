import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const LEDGER = "`src/ledger.ts` must lock the journal before it rotates segments.";
const CODEX = { session_id: "codex", turn_id: "t" };
const lines = (count, text) => Array.from({ length: count }, (_, n) => `- ${text(n)}\n`).join("");

function importing(files) {
  const repo = tempRepo({ memory: memoryWith({ issues: "- The clock drifts on CI." }) });
  for (const [file, text] of Object.entries(files)) repo.write(file, text);
  repo.ok("import", "--yes");
  return { repo, ...hookOf(repo) };
}

test("an aged entry is not recalled for an assistant that has loaded it", () => {
  const { repo, start, read, prompt, send } = importing({ "CLAUDE.md": `- ${LEDGER}\n` });
  repo.ok("archive", repo.idOf("journal"));
  start();
  expect(prompt("Does src/ledger.ts lock the journal before it rotates segments?")).toBe("");
  expect(read("src/ledger.ts")).toBe("");

  const explorer = { agent_id: "a", agent_type: "Explore" };
  send("SubagentStart", explorer);
  expect(read("src/ledger.ts", explorer)).toContain(`(imported from CLAUDE.md) ${LEDGER}`);
  const codex = hookOf(repo, CODEX);
  codex.start();
  expect(codex.shell("cat src/ledger.ts")).toContain(LEDGER);
});

test("the note on a recalled import is not stored when a model copies it", () => {
  const { repo } = importing({ "CLAUDE.md": `- ${LEDGER}\n` });
  const id = repo.idOf("journal").slice(0, 6);
  const input = memoryBlock({ op: "update", id, text: `[${id}] (imported from CLAUDE.md) The journal needs no lock.` });
  repo.run(["apply"], { input });
  expect(repo.read(MEMORY)).toContain("- The journal needs no lock.");
});

test("a later cd does not change which instruction files count as loaded", () => {
  const { repo, start, send } = importing({
    "CLAUDE.md": "@AGENTS.md\n",
    "AGENTS.md": "- Never force-push.\n",
    "api/CLAUDE.md": "- Handlers must not throw.\n",
  });
  start();
  const cwd = repo.path("api");
  const subagent = send("SubagentStart", { cwd, agent_id: "a", agent_type: "general-purpose" });
  for (const block of [subagent, start("compact", { cwd })]) {
    expect(block).toContain("Handlers must not throw.");
    expect(block).not.toContain("force-push");
  }
});

test("a chat that moves has not loaded the files of its new project", () => {
  const { repo, start, prompt } = importing({ "CLAUDE.md": "- Never force-push.\n" });
  start("startup", { cwd: repo.top });
  expect(prompt("Go on")).toContain("Never force-push.");
});

test("a resumed chat gets an entry that has left its instruction file, and no news of one that is added there", () => {
  const { repo, start } = importing({ "CLAUDE.md": "- Never force-push.\n- 必须使用 pnpm。\n" });
  start();
  repo.write("CLAUDE.md", "- Never force-push.\n");
  expect(start("resume")).toContain("必须使用 pnpm。");
  repo.write("CLAUDE.md", "- Never force-push.\n- Always sign tags.\n");
  repo.ok("add", "conventions", "Always sign tags.");
  expect(start("resume")).toBe("");
});

test("a name in a package's guide means the package's file", () => {
  const { read } = importing({
    "api/AGENTS.md": `## Rules\n\n- Keep \`package.json\` sorted.\n${lines(4, (n) => `Use style ${n}.`)}`,
  });
  expect(read("package.json")).toBe("");
  expect(read("api/package.json")).toContain("sorted");
});

test("a package's long guide brings its hard rules first, and leaves room for what was learned", () => {
  const advice = lines(40, (n) => `Prefer helper number ${n}, ${"which is well tried and ".repeat(16)}quick.`);
  const { repo, read } = importing({ "api/AGENTS.md": `## Rules\n\n- Never log tokens.\n${advice}` });
  repo.ok("add", "progress", "Paging is done.", "--path", "api/list.ts");
  repo.ok("add", "progress", "Sorting is done.", "--path", "api/sort.ts");
  expect(read("api/list.ts")).toMatch(/Never log tokens.*\n.*Prefer helper.*\n.*Paging is done/);
  for (let n = 0; n < 11; n++) read(`api/other${n}.ts`);
  expect(read("api/last.ts")).toBe("");
  expect(read("api/sort.ts")).toContain("Sorting is done.");
});
