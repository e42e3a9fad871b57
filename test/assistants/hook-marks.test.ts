import fs from "node:fs";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const RULE = "Call `loadUser` to get a user.";
const WARNING = /Call `loadUser` to get a user\..*⚠ loadUser is no longer in the code/;

function project(conventions = `- ${RULE} <!-- path:a.ts -->`, code = "export function loadUser() {}\n") {
  const repo = tempRepo();
  repo.write(MEMORY, memoryWith({ conventions }));
  /** A hook waits only so long for git, so `check` finds the doubts first. */
  function commit(file, content) {
    repo.write(file, content);
    repo.commit();
    repo.run(["check"]);
  }
  commit("a.ts", code);
  return { repo, commit, chat: hookOf(repo), rename: () => commit("a.ts", "export function fetchUser() {}\n") };
}

test("a new mark comes once, with the next prompt", () => {
  const { repo, chat, commit, rename } = project();
  chat.start();
  commit("b.ts", "");
  expect(chat.prompt("Go on.")).toBe("");
  rename();
  expect(chat.shell("make")).toBe("");
  const told = chat.prompt("And now?");
  expect(told).toMatch(WARNING);
  expect(told).toContain(`[${repo.idOf("loadUser").slice(0, 6)}]`);
  commit("a.ts", "export function getUser() {}\n");
  expect([chat.prompt("Next."), chat.shell("git commit"), chat.start("resume")]).toEqual(["", "", ""]);
});

test.each(["git commit -am Rename", "make && git -C . pull --rebase"])("it comes after `%s`", (command) => {
  const { chat, rename } = project();
  chat.start();
  chat.send("SubagentStart", { agent_id: "x" });
  expect(chat.shell(command)).toBe("");
  rename();
  expect(chat.shell(command, "", { agent_id: "x" })).toBe("");
  expect(chat.shell(command)).toMatch(WARNING);
  expect([chat.shell(command), chat.prompt("Go on.")]).toEqual(["", ""]);
});

test.each([
  [{ op: "update", text: "Call `fetchUser` to get a user." }, false],
  [{ op: "remove" }, false],
  [{ op: "update", paths: ["b.ts"] }, true],
])("with its own %j waiting, a chat is told of the mark: %s", (operation, isTold) => {
  const { repo, chat, rename } = project();
  const other = hookOf(repo, { session_id: "s2" });
  chat.start();
  other.start();
  chat.run("Stop", { last_assistant_message: memoryBlock({ ...operation, id: repo.idOf("loadUser") }) });
  rename();
  expect([WARNING.test(chat.shell("git commit")), WARNING.test(other.shell("git commit"))]).toEqual([isTold, true]);
});

/** Puts a git that never answers on the PATH, and gives the file that lists its calls. */
function stallGit(repo) {
  const log = `${repo.top}/git-calls`;
  repo.write(`${repo.top}/bin/git`, `#!/bin/sh\necho "$@" >> '${log}'\nexec sleep 100\n`);
  fs.chmodSync(`${repo.top}/bin/git`, 0o755);
  repo.env.PATH = `${repo.top}/bin:${repo.env.PATH}`;
  return log;
}

test("under autoApply a confirmation is stored though git does not answer", () => {
  const { repo, chat, rename } = project();
  repo.userConfig({ autoApply: true });
  rename();
  const reply = memoryBlock({ op: "confirm", id: repo.idOf("loadUser") });
  stallGit(repo);
  chat.run("Stop", { last_assistant_message: reply });
  expect(repo.read(MEMORY)).toContain("confirmed:");
});

test("a hook stops asking a git that does not answer, whatever it asks about", () => {
  const { repo, chat } = project("- Refunds in `pay/refund.ts` are rounded down.");
  repo.write("src/pay/refund.ts", "");
  const log = stallGit(repo);
  expect(chat.read("src/pay/refund.ts")).toContain("rounded down");
  expect(repo.read(log)).not.toContain("--others");
});

test("hooks that run together give it once", async () => {
  const { chat, rename } = project();
  chat.start();
  rename();
  const event = { tool_name: "Bash", tool_input: { command: "git commit" } };
  expect((await chat.together("PostToolUse", [event, event, event])).filter(Boolean)).toHaveLength(1);
});

test("a mark that came with the start is not repeated", () => {
  const { chat, commit, rename } = project();
  rename();
  expect(chat.start()).toMatch(WARNING);
  commit("b.ts", "");
  expect(chat.prompt("Go on.")).toBe("");
});

test("an aged entry that was recalled gets its mark too", async () => {
  const { repo, chat, rename } = project();
  repo.ok("archive", repo.idOf("loadUser"));
  repo.commit();
  chat.start();
  expect(chat.read("a.ts")).toContain(RULE);
  rename();
  await expect.poll(() => chat.prompt("Go on."), { timeout: 30_000 }).toMatch(WARNING);
  expect(chat.prompt("Next.")).toBe("");
});

test("a mark that git is too slow for comes later", async () => {
  const { repo, chat } = project();
  chat.start();
  repo.write("a.ts", "export function fetchUser() {}\n");
  repo.commit();
  repo.write(`${repo.top}/bin/git`, '#!/bin/sh\nsleep 0.2\nexec /usr/bin/git "$@"\n');
  repo.exec("chmod", ["+x", `${repo.top}/bin/git`]);
  expect(chat.shell("git commit")).toBe("");
  await expect.poll(() => chat.prompt("Go on."), { timeout: 60_000, interval: 500 }).toMatch(WARNING);
}, 90_000);

test("many marks come a few at a time, each once", () => {
  const names = Array.from({ length: 45 }, (_, n) => `loadThing${n}`);
  const { chat, rename } = project(
    names.map((name) => `- Call \`${name}\`.`).join("\n"),
    names.map((name) => `export function ${name}() {}\n`).join(""),
  );
  chat.start();
  rename();
  const told = ["One.", "Two.", "Three."].map((prompt) => chat.prompt(prompt));
  expect(Buffer.byteLength(told[0])).toBeLessThanOrEqual(4000);
  expect(told.map(Boolean)).toEqual([true, true, false]);
  expect(told.join("").match(/loadThing\d+(?= is no longer)/g)).toEqual(names);
});

test("a resume gives only the mark, also of the memory's only entry", () => {
  const { chat, rename } = project();
  chat.start();
  rename();
  const told = chat.start("resume");
  expect(told).toMatch(WARNING);
  expect(told).not.toContain("update_rule");
  expect(chat.prompt("Go on.")).toBe("");
});

const NEW_RULE = "Call `loadUser` with a tenant.";

test.each([
  ["update", "prompt", false],
  ["update", "shell", true],
  ["remove", "prompt", true],
  ["remove", "shell", false],
])(
  "after a commit's %s, the next %s says once what no longer holds (change files: %s)",
  (command, moment, hasFiles) => {
    const { repo, chat, commit } = project(`- ${RULE}\n- Use pnpm.\n- Dates are UTC.`);
    if (hasFiles) repo.write(".claude-mem/config.json", '{ "pullRequests": true }');
    const id = repo.idOf("loadUser").slice(0, 6);
    chat.start();
    repo.ok(command, id, ...(command === "update" ? [NEW_RULE] : []));
    commit("b.ts", "");
    const told = moment === "prompt" ? chat.prompt("Which tenant does `loadUser` take?") : chat.shell("git pull");
    expect(told).toContain(`no longer to be relied on: [${id}]`);
    expect(told.split(NEW_RULE).length - 1).toBe(command === "update" ? 1 : 0);
    commit("c.ts", "");
    expect([chat.prompt("A tenant for `loadUser`?"), chat.start("resume")]).toEqual(["", ""]);
  },
);

test("a withdrawn entry that a checkout brings back counts again, and can be withdrawn again", () => {
  const { repo, chat, commit } = project();
  repo.git("branch", "old");
  chat.start();
  repo.ok("remove", repo.idOf("loadUser"));
  commit("b.ts", "");
  const told = ["main", "old", "old", "main"].map((branch) => {
    repo.git("checkout", "-q", branch);
    return chat.shell(`git checkout ${branch}`);
  });
  const withdrawal = expect.stringContaining("no longer to be relied on");
  expect(told).toEqual([withdrawal, expect.stringContaining("relied on again"), "", withdrawal]);
});

test("what a resume has withdrawn is not withdrawn again", () => {
  const { repo, chat, commit } = project(`- ${RULE}\n- Use pnpm.\n- Dates are UTC.`);
  chat.start();
  repo.ok("update", repo.idOf("loadUser"), NEW_RULE);
  commit("b.ts", "");
  expect(chat.start("resume")).toContain("no longer to be relied on");
  expect(chat.run("UserPromptSubmit", { prompt: "Go on." })).toBe("");
});

test("a chat hears nothing of its own rewording, nor of a new summary", () => {
  const { repo, chat, commit } = project();
  repo.ok("summary", "Worked on users.");
  chat.start();
  chat.run("Stop", {
    last_assistant_message: memoryBlock({ op: "update", id: repo.idOf("loadUser"), text: NEW_RULE }),
  });
  repo.ok("review", "--accept-all");
  repo.ok("summary", "Worked on tenants.");
  commit("b.ts", "");
  expect(chat.run("UserPromptSubmit", { prompt: "Go on." })).toBe("");
});

test("many rewordings come a few at a time, each once", () => {
  const { repo, chat, commit } = project(bullets(30));
  const ids = repo.json("list").map(({ id }) => id.slice(0, 6));
  chat.start();
  repo.apply(memoryBlock(...ids.map((id, n) => ({ op: "update", id, text: `第${n}步：${"要等很久".repeat(20)}。` }))));
  commit("b.ts", "");
  const told = ["a", "b", "c", "d", "e"].map((prompt) => chat.prompt(prompt));
  expect([told[1] !== "", told[4]]).toEqual([true, ""]);
  expect(told.join("").match(/第\d+步/g)).toEqual(ids.map((_, n) => `第${n}步`));
  expect(told.flatMap((text) => /relied on: .*/.exec(text)?.[0].match(/\w{6}(?=\])/g) ?? [])).toEqual(ids);
});

test("an entry that was reworded twice is followed to its last wording, and a revert withdraws that", () => {
  const { repo, chat, commit } = project();
  const first = repo.idOf("loadUser").slice(0, 6);
  chat.start();
  repo.ok("update", first, "Call `loadUser` with a realm.");
  repo.ok("update", repo.idOf("realm"), NEW_RULE);
  const last = repo.idOf("tenant").slice(0, 6);
  commit("b.ts", "");
  expect(chat.shell("git pull")).toContain(`relied on: [${first}]\n- [${last}] ${NEW_RULE}`);
  repo.git("revert", "--no-edit", "HEAD");
  expect(chat.shell("git revert HEAD")).toMatch(new RegExp(`again: .${first}.\\n.*relied on: .${last}`));
});

test("a chat is told when someone rewords the entry that it proposed, and not of a personal entry", () => {
  const { repo, chat, commit } = project();
  repo.ok("init", "--global");
  repo.ok("add", "--global", "conventions", "I like short answers.");
  chat.run("Stop", {
    last_assistant_message: memoryBlock({ op: "add", section: "issues", text: "Deploys are slow." }),
  });
  repo.ok("review", "--accept-all");
  expect(chat.start()).toContain("short answers");
  const id = repo.idOf("Deploys").slice(0, 6);
  repo.ok("update", id, "Deploys hang on Fridays.");
  commit("b.ts", "");
  expect(chat.shell("git pull")).toMatch(new RegExp(`relied on: .${id}.\\n.*hang on Fridays`));
});

test.each([
  ["reworded", { conventions: `- Use pnpm.\n- ${NEW_RULE}` }, NEW_RULE],
  ["moved", { conventions: "- Use pnpm.", issues: `- Deploys are slow.\n- ${RULE}` }, RULE],
])("an entry that is %s by hand comes under its new id", (_, sections, text) => {
  const { repo, chat, commit } = project(`- Use pnpm.\n- ${RULE}`);
  const old = repo.idOf("loadUser").slice(0, 6);
  chat.start();
  commit(MEMORY, memoryWith(sections));
  expect(chat.shell("git pull")).toContain(`[${old}]\n- [${repo.idOf("loadUser").slice(0, 6)}] ${text}\n</memory>`);
});
