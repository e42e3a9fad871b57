import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { mockApi } from "../support/model.js";
import { PROJECT, tempRepo } from "../support/repo.js";

const LIBRARY = pathToFileURL(path.join(PROJECT, "dist/library/index.js")).href;
const { openMemory, deleteUser, MemoryError } = await import(LIBRARY);
const add = (text, section = "conventions") => ({ op: "add", section, text });

/** A repository whose scratch home this process uses too. */
function project(memory?: string) {
  const repo = tempRepo({ memory });
  for (const kind of ["DATA", "CONFIG", "CACHE"]) vi.stubEnv(`XDG_${kind}_HOME`, "");
  vi.stubEnv("HOME", repo.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  return repo;
}

test("it shares a folder's memory with the CLI", async () => {
  const repo = project(memoryWith({ conventions: "- Use pnpm", progress: bullets(30) }));
  repo.ok("add", "issues", "The Stripe webhook retries for three days");
  repo.ok("archive", repo.idOf("Stripe"));
  const memory = await openMemory(repo.dir);

  expect(await memory.systemPrompt()).toBe(repo.ok("inject"));
  expect(await memory.systemPrompt({ for: "why does the Stripe webhook retry?", rules: false })).toMatch(
    /Use pnpm[\s\S]*\] The Stripe webhook retries for three days \{.*\}\n<\/memory>\n$/,
  );
  expect(await memory.recall("webhook")).toMatchObject([
    { section: "issues", reason: "aged", score: expect.any(Number) },
  ]);
  expect(await memory.apply("Hello!")).toEqual({ changed: false, changes: [], notices: [] });
  expect((await memory.apply(`Sure.\n${memoryBlock(add("金额用分"))}`)).changes).toMatchObject([{ kind: "added" }]);
  expect(repo.texts("conventions")).toEqual(["Use pnpm", "金额用分"]);
  const refusal = await memory.apply([add(`ghp_${"a1B2".repeat(9)}`)]).catch((error) => error);
  expect([refusal instanceof MemoryError, refusal.code]).toEqual([true, "secret"]);
});

test("every user id has a memory of its own, on any disk, and git sees none", async () => {
  const repo = project(memoryWith({ overview: "- Shared" }));
  const odd = [
    "../x",
    "x",
    "A",
    "a",
    "",
    " ",
    ".",
    "..",
    "CON",
    "a/b",
    "a\\b",
    "a\0",
    "é",
    "e\u0301",
    "\ud800",
    "\ud801",
  ];
  const random = fc.sample(fc.string({ unit: "binary" }), { seed: 4, numRuns: 15 });
  const ids = [...new Set([...odd, "张三", "李四", "u".repeat(300), `${"u".repeat(299)}v`, ...random])];
  const memories = await Promise.all(ids.map((userId) => openMemory(repo.dir, { userId })));
  await Promise.all(memories.map((memory, n) => memory.apply([add(`Likes ${n}`)])));

  for (const [n, userId] of ids.entries()) {
    const memory = await openMemory(repo.dir, { userId });
    expect((await memory.recall("likes shared")).map(({ text }) => text)).toEqual([`Likes ${n}`]);
    expect(path.relative(repo.path(".claude-mem/users"), memory.folder)).toMatch(/^[a-z0-9-]{33,60}$/);
  }
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a misplaced user id is refused, not taken for no user", async () => {
  const repo = project();
  for (const options of ["alice", { user: "alice" }, { userId: undefined }, { userId: null }, { userId: 7 }])
    await expect(openMemory(repo.dir, options)).rejects.toMatchObject({ code: "bad-argument" });
  await expect(openMemory(repo.home)).rejects.toMatchObject({ code: "home-folder" });
});

test("the owner's personal memory and paths stay out", async () => {
  const repo = project();
  repo.ok("add", "conventions", "The owner likes tea", "--global");
  const [own, user] = [await openMemory(repo.dir), await openMemory(repo.dir, { userId: "a", language: "zh" })];
  for (const memory of [own, user]) {
    expect(await memory.systemPrompt({ for: "owner likes tea", short: true })).not.toContain("tea");
    expect(await memory.recall("tea")).toEqual([]);
  }
  expect((await user.apply(memoryBlock(add("The owner likes tea")))).changed).toBe(true);
  await user.apply(Array.from({ length: 20 }, (_, n) => add(`Step ${n}`, "progress")));
  expect(await user.systemPrompt({ budget: 50 })).toContain("见 memory.md");
});

test("purge and deleteUser leave no trace", async () => {
  const repo = project();
  const memory = await openMemory(repo.dir, { userId: "a" });
  const traces = (word) => repo.exec("grep", ["-rl", word, repo.top]).stdout;
  const { changes } = await memory.apply([add("zanzibar"), add("timbuktu")]);
  await memory.purge(changes[0].entry.id);
  await memory.recall("timbuktu");
  expect([traces("zanzibar"), traces("timbuktu")]).toEqual(["", expect.stringContaining(".cache")]);
  await deleteUser(repo.dir, "a");
  expect(traces("timbuktu")).toBe("");
});

test("purge gives the earlier wordings that stay, and takes them as a list", async () => {
  const memory = await openMemory(project().dir, { userId: "a" });
  const { id: first } = (await memory.apply([add("Lives in Porto")])).changes[0].entry;
  const { id } = (await memory.apply([{ op: "update", id: first, text: "Lives in Faro" }])).changes[0].entry;
  const { related, notices } = await memory.purge(id);
  expect([related, notices]).toEqual([[first], [expect.stringContaining("earlier wordings remain")]]);
  expect(await memory.purge(related)).toMatchObject({ changes: [{ kind: "purged" }], related: [] });
  expect(await memory.list({ archived: true })).toEqual([]);
});

test("importing it does nothing", () => {
  const repo = tempRepo({ git: false });
  const script = `const state = () => JSON.stringify([Object.keys(globalThis), process.eventNames(), process.env]);
    const before = state(); await import("${LIBRARY}"); process.exitCode = Number(state() !== before);`;
  const result = repo.exec(process.execPath, ["--input-type=module", "-e", script]);
  expect(result).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect([fs.readdirSync(repo.dir), fs.readdirSync(repo.home)]).toEqual([[], [".gitconfig"]]);
});

test("its types compile for a consumer who has nothing else installed", () => {
  const repo = tempRepo({ git: false });
  for (const name of ["package.json", "dist/types"])
    fs.cpSync(path.join(PROJECT, name), repo.path(`node_modules/claude-mem-md/${name}`), { recursive: true });
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [], lib: ["es2022"] };
  repo.write("tsconfig.json", JSON.stringify({ compilerOptions: { ...compilerOptions, skipLibCheck: false } }));
  repo.write(
    "app.mts",
    `import { MemoryError, openMemory } from "claude-mem-md";
    const memory = await openMemory(".", { userId: "a" });
    export const scores: number[] = (await memory.recall("x")).map(({ score }) => score);
    export const hint = (error: MemoryError): string => error.details.hint;
    // @ts-expect-error
    await memory.apply([{ op: "add", section: "nowhere", text: "x" }]);`,
  );
  const result = repo.exec(process.execPath, [path.join(PROJECT, "node_modules/typescript/bin/tsc")]);
  expect(result).toMatchObject({ status: 0, stdout: "" });
});

test("the example chat remembers a user in the next run, and tells nobody else", async () => {
  const repo = tempRepo({ git: false });
  const api = await mockApi(`Noted.\n\n${memoryBlock(add("Is allergic to peanuts"))}`, "Pasta.", "Satay.");
  const chat = (user, line) => {
    const options = { cwd: repo.dir, env: { ...repo.env, ...api.env } };
    const running = promisify(execFile)(process.execPath, [path.join(PROJECT, "examples/chat.js"), user], options);
    running.child.stdin.end(`${line}\n`);
    return running;
  };
  expect((await chat("alice", "I can't eat peanuts")).stdout).toBe("Noted.\n");
  await chat("alice", "Dinner?");
  await chat("Alice", "Dinner?");
  expect(api.requests.map(({ system }) => system.includes("allergic"))).toEqual([false, true, false]);
});
