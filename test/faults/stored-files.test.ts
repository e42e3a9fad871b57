// Mutates the files beside memory.md, and the events of tool calls. In process, like the readers of text.
import fs from "node:fs";
import { expect, onTestFinished, vi } from "vitest";
import { addNote, readChat } from "../../src/assistants/hook/chats.js";
import { readRequest } from "../../src/assistants/hook/hook.js";
import { onTool } from "../../src/assistants/hook/tool.js";
import { entryId } from "../../src/core/id.js";
import { readMaskedInbox } from "../../src/inbox/list-proposals.js";
import { acceptAll } from "../../src/inbox/review.js";
import { unconfirmedNote } from "../../src/inbox/unconfirmed.js";
import { requireProject } from "../../src/store/locate.js";
import { readMemory } from "../../src/store/memory-file.js";
import { applyOperations, fold } from "../../src/write/write.js";
import { hookOf } from "../support/hook.js";
import { jsonLines } from "../support/memory.js";
import { addWorktree } from "../support/worktrees.js";
import { IS_LONG, makeTally } from "./campaign.js";
import { below, mutate, mutateJson, mutateValue, pick, testMutations } from "./mutate.js";
import { listChangeFiles, teamRepo } from "./team.js";

const RUNS = IS_LONG ? 1000 : 25;
const tally = makeTally("mutated files and events");
const idOf = (text) => entryId("conventions", text);
const UNTOUCHED = "Prices are cents";

function project() {
  const repo = teamRepo();
  for (const name of ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, repo.env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { repo, store: requireProject(repo.dir) };
}
const readTexts = async (store) => (await readMemory(store)).entries.map(({ text }) => text);

testMutations("change files", RUNS, tally, () => {
  const { repo, store } = project();
  repo.ok("archive", idOf("Port 3000"));
  const operations = [
    { op: "update", id: idOf("Use npm"), text: "Use pnpm" },
    { op: "add", section: "conventions", text: "Port 3000" },
    { op: "add", section: "issues", text: "很慢\n\n```sh\nmake\n```", tags: ["db"], paths: ["src/*"] },
    { op: "summary", text: "- a\n- b" },
  ];
  expect(repo.apply(jsonLines(...operations)).status).toBe(0);
  repo.ok("pin", idOf("Use pnpm"));
  const file = `.claude-mem/${listChangeFiles(repo)[0]}`;
  const source = repo.read(file);
  return async () => {
    repo.write(file, mutate(source));
    expect(await readTexts(store)).toContain(UNTOUCHED);
    const add = { op: "add", section: "progress", text: "Fresh", tags: [], paths: [] } as const;
    const operation = pick([add, { op: "purge", id: idOf("Use npm") }, undefined]);
    const options = { command: "test", dryRun: true };
    expect((await (operation ? applyOperations(store, [operation], options) : fold(store, options))).changed).toBe(
      true,
    );
  };
});

testMutations("purge markers and fold records", RUNS, tally, () => {
  const { repo, store } = project();
  repo.write(".claude-mem/changes/0001-a.md", "## Progress (added)\n\n- Begun\n");
  const id = idOf("Use npm");
  return async () => {
    const name =
      Buffer.from(mutate(`${id}-f3a91c07`).replaceAll("/", ""))
        .toString()
        .slice(0, 60) || "x";
    const record = mutate("0001-a.md\n0000-b.md\n");
    fs.rmSync(repo.path(".claude-mem/purged"), { recursive: true, force: true });
    repo.write(`.claude-mem/purged/${name}`, below(2) ? "" : mutate(id));
    repo.write(".claude-mem/changes/0002-a.folded", record);
    const texts = await readTexts(store);
    expect(texts).toContain(UNTOUCHED);
    if (!name.startsWith(id)) expect(texts).toContain("Use npm");
    if (!record.includes("0001-a.md")) expect(texts).toContain("Begun");
    await fold(store, { dryRun: true });
  };
});

testMutations("inbox files", RUNS, tally, () => {
  const { repo, store } = project();
  const operations = [
    { op: "add", section: "issues", text: "很慢 slow", tags: ["a"], paths: ["src/a.ts"] },
    { op: "update", id: idOf("Use npm"), text: "Use pnpm" },
    { op: "remove", id: idOf("Port 3000") },
    { op: "summary", text: "- a\n- b" },
  ];
  addWorktree(repo, "other").reply("s1", ...operations);
  const inbox = repo.path(".git/claude-mem/.inbox");
  const names = fs.readdirSync(inbox).filter((name) => name.endsWith(".json"));
  const files = names.map((name) => ({ file: `${inbox}/${name}`, value: JSON.parse(repo.read(`${inbox}/${name}`)) }));
  expect(files).toHaveLength(operations.length);
  return async () => {
    const damaged = pick(files);
    for (const { file, value } of files)
      repo.write(file, file === damaged.file ? mutateJson(value) : JSON.stringify(value));
    // One damaged proposal stops neither a chat nor the review of the others.
    const review = async () => {
      unconfirmedNote(store, "en");
      const only = (await readMaskedInbox(store)).proposals.map(({ id }) => id);
      return (await acceptAll(store, { only, dryRun: true })).accepted.length;
    };
    await expect(review(), repo.read(damaged.file)).resolves.toBeGreaterThanOrEqual(files.length - 2);
  };
});

testMutations("chat records", RUNS, tally, () => {
  const { repo, store } = project();
  const { start, use } = hookOf(repo);
  start();
  use("Edit", { file_path: "src/a.ts" }, { agent_id: "a" });
  const file = ".claude-mem/local/chats/chat-s1.json";
  const notes = repo
    .read(file)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const describeTypes = (chat) => Object.entries(chat).map(([key, value]) => [key, value?.constructor]);
  const types = describeTypes(readChat({ store, event: { chat: "none", agent: "" } }));
  return () => {
    repo.write(file, notes.map((note) => mutateJson({ ...note, ...pick([{}, { agent: "a" }]) })).join("\n"));
    const place = { store, event: { chat: "s1", agent: pick(["", "a"]) } };
    expect(addNote(place, { seen: ["fresh"] })?.isRepeat).toBe(false);
    const chat = readChat(place);
    expect([describeTypes(chat), chat.seen.at(-1)], repo.read(file)).toEqual([types, "fresh"]);
  };
});

testMutations("tool events", RUNS, tally, () => {
  const { repo, store } = project();
  repo.ok("add", "issues", "`ledger checksum mismatch` means old fixtures.", "--path", "src/a.ts");
  const command = "cd src && cat a.ts 'b c.ts' | tee log; make <<E\n*** Update File: a.ts\nE";
  const output = "\x1b[31mError:\x1b[0m ledger checksum mismatch\r\n  at src/a.ts:3\n";
  const uses = [
    { tool_name: "Bash", tool_input: { command }, tool_response: { stdout: output, stderr: "" } },
    {
      tool_name: "Bash",
      tool_input: { command: ["bash", "-lc", command], workdir: "src" },
      tool_response: output,
      turn_id: "t",
    },
    {
      tool_name: "apply_patch",
      tool_input: { command: "*** Update File: b.ts\n*** Move to: src/a.ts\n" },
      turn_id: "t",
    },
    { hook_event_name: "PostToolUseFailure", tool_name: "Bash", tool_input: { command: "make" }, error: output },
    { tool_name: "Edit", tool_input: { file_path: repo.path("src/a.ts") }, agent_id: "a" },
    { hook_event_name: "AfterTool", tool_name: "read_many_files", tool_input: { include: ["src/a.ts"] } },
    {
      hook_event_name: "AfterTool",
      tool_name: "run_shell_command",
      tool_input: { command },
      tool_response: { llmContent: output },
    },
    {
      hook_event_name: "postToolUse",
      cursor_version: "2",
      tool_name: "Shell",
      tool_input: { command },
      tool_output: output,
    },
  ];
  let chats = 0;
  // The hook keeps silent about any error in a tool call, so its handler is called directly.
  return async () => {
    const input = {
      hook_event_name: "PostToolUse",
      session_id: `s${chats++}`,
      ...mutateValue(mutateValue(pick(uses))),
    };
    const { assistant, event } = await readRequest(input);
    const { context = "" } = await onTool({ input, assistant, event, store, folder: repo.dir });
    expect(context, JSON.stringify(input)).toMatch(/^$|old fixtures/);
  };
});
