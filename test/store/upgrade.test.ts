import fs from "node:fs";
import { expect, test } from "vitest";
import old from "../fixtures/project-0.1.0.json";
import { memoryBlock } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function oldProject() {
  const repo = tempRepo();
  for (const [name, content] of Object.entries(old.files)) repo.write(name, content);
  fs.chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
  repo.git("config", "merge.claude-mem.driver", old.mergeDriver);
  // The inbox's folder is named for this time, in whole milliseconds.
  const sealed = (old.sealTime + 0.5) / 1000;
  fs.utimesSync(repo.path(".claude-mem/local/inbox/seal"), sealed, sealed);
  return repo;
}

/** Only the id of an entry that holds code may differ between releases, and 0.1.0 had no paths. */
const comparable = (entries) =>
  entries.map((entry) => ({ paths: [], ...entry, id: entry.text.includes("`") ? "" : entry.id }));
const oldEntry = (part) => [...old.live, ...old.archived].find(({ text }) => text.includes(part));

test("every entry is listed with its date, tags and pin, and reading changes no file", () => {
  const repo = oldProject();
  repo.commit();
  expect(comparable(repo.json("list"))).toEqual(comparable(old.live));
  expect(comparable(repo.json("list", "--archived"))).toEqual(comparable(old.archived));
  const block = repo.ok("inject");
  for (const { text } of old.live) expect(block).toContain(text);
  expect(repo.json("search", "OrderService")).toMatchObject([{ text: oldEntry("OrderService").text }]);
  expect(repo.json("check", "--strict")).toEqual([]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([12, 6])("commands find entries by %i digits of their old ids", (digits) => {
  const repo = oldProject();
  const changed = (command, part, ...args) =>
    repo.json(command, oldEntry(part).id.slice(0, digits), ...args, "--dry-run").changes[0];
  for (const { text } of old.live) expect(changed("remove", text)).toMatchObject({ kind: "removed", entry: { text } });
  // These include every id that a `replaces:` holds.
  for (const { text } of old.archived)
    expect(changed("restore", text)).toMatchObject({ kind: "restored", entry: { text } });
  expect(changed("pin", "cp -P")).toMatchObject({ kind: "pinned", entry: { text: oldEntry("cp -P").text } });

  const text = "金额用 `Long` 保存，单位是分。";
  repo.apply(memoryBlock({ op: "update", id: oldEntry("两位小数").id.slice(0, digits), text }));
  expect(repo.json("list", "conventions")[1]).toMatchObject({ text, tags: ["金额", "db"], pinned: true });
});

test("waiting proposals are accepted, by their old ids too", () => {
  for (const choice of [["--accept-all"], ["--accept", ...old.inbox.map(({ candidate }) => candidate)]]) {
    const repo = oldProject();
    expect(repo.json("inbox")).toEqual(old.inbox.map((proposal) => ({ ...proposal, branch: "main" })));
    expect(repo.ok("review", ...choice)).toContain("3 accepted, 0 rejected, 0 waiting");
    expect(repo.texts("conventions").slice(2)).toEqual(["Copy with `cp -RP`, to keep links."]);
    expect(repo.json("list", "progress")).toMatchObject([{ text: "对账任务改用 `CronJob`。", tags: ["对账"] }]);
    expect(repo.texts("issues")).toEqual([]);
  }
});

test("what was rejected is not proposed again", () => {
  const repo = oldProject();
  const reply = memoryBlock(
    { op: "add", section: "conventions", text: "Name tables in `PascalCase`." },
    { op: "add", section: "issues", text: "发票不用开。" },
  );
  const event = { hook_event_name: "Stop", session_id: "chat2", cwd: repo.dir, last_assistant_message: reply };
  expect(repo.run(["hook"], { input: JSON.stringify(event) }).stderr).toBe("");
  expect(repo.json("inbox")).toEqual(old.inbox.map((proposal) => ({ ...proposal, branch: "main" })));
});

test("undo walks back through a new write and all the old ones", () => {
  const repo = oldProject();
  expect(repo.json("log")).toHaveLength(old.memoryBeforeEachWrite.length);
  const states = [...old.memoryBeforeEachWrite, repo.read()];
  repo.ok("remove", repo.idOf("traceId"));
  for (const state of states.reverse()) {
    repo.ok("undo");
    expect(repo.read()).toBe(state);
  }
  expect(repo.json("list", "--archived")).toEqual([]);
});

test("the old hook lines work", () => {
  const repo = oldProject();
  const fire = (file, name, fields = {}) => {
    const [{ command }] = JSON.parse(repo.read(file)).hooks[name][0].hooks;
    const input = JSON.stringify({ hook_event_name: name, session_id: file, cwd: repo.dir, ...fields });
    return repo.exec("sh", ["-c", command], { input }).stdout;
  };
  for (const file of [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"])
    expect(fire(file, "SessionStart")).toContain("退款接口偶尔超时");
  const reply = memoryBlock({ op: "add", section: "issues", text: "The printer jams." });
  fire(".claude/settings.json", "Stop", { last_assistant_message: reply });
  expect(repo.json("inbox").at(-1).text).toBe("The printer jams.");

  repo.write(".claude-mem/memory.md", "No sections");
  expect(() => repo.commit()).toThrow("is missing");
});

test("setup and doctor know the old hook lines as their own", () => {
  const repo = oldProject();
  repo.commit();
  for (const host of ["claude", "codex", "gemini", "cursor", "git"]) repo.ok("setup", host);
  // It adds the events that are new, and no second hook to the old ones.
  const withoutLines = (text) => JSON.parse(text.replace(/"claude-mem-md hook[^"]*"/g, '"hook"'));
  for (const file of [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", ".cursor/hooks.json"])
    expect(withoutLines(repo.read(file))).toMatchObject(withoutLines(old.files[file]));
  expect(repo.read(".git/hooks/pre-commit")).toBe(old.files[".git/hooks/pre-commit"]);
  const { ok, hosts } = repo.json("doctor");
  expect([ok, hosts.map(({ reachesModel }) => reachesModel)]).toEqual([true, [true, true, true, true]]);

  for (const host of ["claude", "codex", "gemini", "cursor", "git"]) repo.ok("setup", host, "--remove");
  const others = Object.keys(old.files).filter((name) => !name.startsWith(".claude-mem/"));
  expect(others.filter((name) => repo.exists(name) && repo.read(name).includes("claude-mem"))).toEqual([]);
});
