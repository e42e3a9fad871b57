import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { BIN, MEMORY, tempRepo } from "../support/repo.js";

const SAMPLE = memoryWith({ progress: "- Step" });

/** Root ignores permissions unless it gives up that power. */
const unprivileged = (repo, ...args) =>
  process.getuid() === 0
    ? repo.exec("setpriv", ["--bounding-set=-dac_override", process.execPath, BIN, ...args])
    : repo.run(args);

test.each([".claude-mem", MEMORY])("a read-only %s can be read, and refuses a write", (target) => {
  const repo = tempRepo({ memory: SAMPLE });
  for (const path of [repo.path(target), repo.home]) {
    fs.chmodSync(path, 0o555);
    onTestFinished(() => fs.chmodSync(path, 0o755));
  }
  for (const args of [["inject"], ["search", "step"]])
    expect(unprivileged(repo, ...args)).toMatchObject({ status: 0, stdout: expect.stringContaining("Step") });
  expect(unprivileged(repo, "remove", repo.idOf("Step"))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/claude-mem.*Permission denied.\nGive/),
  });
  expect(fs.readdirSync(repo.path(".claude-mem")).filter((name) => name !== "local")).toEqual(["memory.md"]);
  expect(repo.read()).toBe(SAMPLE);
});

test("a write keeps the file's mode", () => {
  const repo = tempRepo({ memory: SAMPLE });
  fs.chmodSync(repo.path(MEMORY), 0o660);
  repo.ok("add", "issues", "Bug");
  expect(fs.statSync(repo.path(MEMORY)).mode & 0o777).toBe(0o660);
});

test("a real full disk never leaves half a file", ({ skip }) => {
  const memory = memoryWith({ overview: bullets(150, (n) => `Fact ${n} ${"padding ".repeat(10)}`) });
  const repo = tempRepo({ git: false });
  repo.write("original", memory);
  if (repo.exec("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/mnt"]).status !== 0)
    skip("cannot mount a small disk here");
  const outcomes = [24, 40, 56, 60, 64, 68, 72, 200].map((kilobytes) => {
    const script = `mkdir -p .claude-mem; mount -t tmpfs -o size=${kilobytes}k none .claude-mem; cp original ${MEMORY}; claude-mem add issues Bug >&2; cat ${MEMORY}`;
    const { stdout, stderr } = repo.exec("unshare", ["-rm", "sh", "-c", script]);
    if (stderr.includes("disk is full")) expect(stdout).toBe(memory);
    else expect(stdout.replace(/- Bug.*\n\n/, "")).toBe(memory);
    return stdout === memory;
  });
  expect(new Set(outcomes)).toEqual(new Set([true, false]));
});

test.each([
  ".claude-mem",
  MEMORY,
  ".claude-mem/update_rule.md",
  ".claude-mem/config.json",
  ".claude-mem/archive",
  ".claude-mem/archive/2020-01-01-archive.md",
  ".claude-mem/local",
  ".claude-mem/local/tmp",
  ".claude-mem/local/history",
  ".claude-mem/local/lock",
  ".claude-mem/local/shown.json",
  ".claude-mem/local/.gitignore",
])("nothing is read or written through a link at %s", (link) => {
  const repo = tempRepo({ memory: SAMPLE, git: false });
  const outside = `${repo.top}/outside`;
  const confidential = memoryWith({ progress: "- Confidential step" });
  repo.write(`${outside}/memory.md`, confidential);
  fs.mkdirSync(repo.path(`${link}/..`), { recursive: true });
  fs.rmSync(repo.path(link), { recursive: true, force: true });
  fs.symlinkSync(/\.(?:md|json|gitignore)$/.test(link) ? `${outside}/memory.md` : outside, repo.path(link));
  for (const args of [
    ["inject"],
    ["search", "step"],
    ["list", "--archived"],
    ["summary", "One"],
    ["summary", "Two"],
    ["check"],
    ["export", "--json"],
  ]) {
    const { status, stdout, stderr } = repo.run(args);
    expect(stdout + stderr).not.toContain("Confidential");
    if (status !== 0) expect(stdout + stderr).toContain("link");
  }
  expect([fs.readdirSync(outside), repo.read(`${outside}/memory.md`)]).toEqual([["memory.md"], confidential]);
});

test("files that a clone brings under local/ neither block a write nor reach other files", () => {
  const repo = tempRepo({ memory: SAMPLE, git: false });
  repo.write("victim", "mine");
  const record = {
    time: "2026-01-01",
    command: "add",
    changes: [],
    files: [{ name: "../victim", before: "theirs", during: "mine", after: "mine" }],
  };
  const planted = {
    "history/00000001.done.json": JSON.stringify(record),
    "history/00000002.writing.json": JSON.stringify(record),
    "history/00000003.undone.json": "[",
    "lock/elsewhere-1-99999999999999-x": "",
    "shown.json": '{"a":1}',
    "recalled.json": '"text"',
    ".gitignore": "",
  };
  for (const [name, content] of Object.entries(planted)) repo.write(`.claude-mem/local/${name}`, content);
  expect(repo.run(["undo"])).toMatchObject({ status: 1, stderr: expect.stringContaining("nothing to undo") });
  for (const args of [["log"], ["search", "step"], ["add", "issues", "Bug"], ["undo"]]) repo.ok(...args);
  expect([repo.read("victim"), repo.read(), repo.read(".claude-mem/local/.gitignore")]).toEqual([
    "mine",
    SAMPLE,
    "*\n",
  ]);
});

test.each([
  ['{"budget": "lots"}', /"budget" must be a number/],
  ["[1]", /one JSON object/],
  ['{\n"budget": 5,\n}', /config.json(?::3)?: .*not valid JSON/],
  [Buffer.from("\uFEFF{}", "utf16le"), /UTF-16/],
])("the config %s is refused with its cause", (config, cause) => {
  const repo = tempRepo({ memory: SAMPLE, git: false });
  repo.write(".claude-mem/config.json", config);
  expect(repo.run(["inject"])).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
});
