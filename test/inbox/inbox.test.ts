import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, expect, test } from "vitest";
import { buildCapturer, localText } from "../support/inbox.js";
import { memoryBlock, memoryWith, today } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { hasScript, onTerminal } from "../support/terminal.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cmem-test-"));
const CAPTURER = buildCapturer(folder);
afterAll(() => fs.rmSync(folder, { recursive: true }));

const add = (text, section = "conventions") => ({ op: "add", section, text });
const project = () => tempRepo({ memory: memoryWith({ conventions: "- Use pnpm\n- Port 3000" }) });
const run = (repo, replies, options = {}) =>
  repo.exec(process.execPath, [CAPTURER], { input: JSON.stringify(replies), ...options });
const capture = (repo, ...operations) => JSON.parse(run(repo, [`Done.\n\n${memoryBlock(...operations)}`]).stdout);
const waiting = (repo) => repo.json("inbox").map(({ text }) => text);

test("a capture waits out of git's sight, and accept-all is one write with its source", () => {
  const repo = project();
  const update = { op: "update", id: repo.idOf("3000").slice(0, 6), text: "Port 8080" };
  capture(repo, { ...add("金额用分存储"), source: "the CTO" }, update);

  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.json("inbox")).toMatchObject([{ ...add("金额用分存储"), source: "claude" }, update]);
  expect(repo.ok("inbox")).toContain("was: Port 3000");
  expect(repo.ok("review", "--accept-all", "--dry-run")).toContain("Would be 2 accepted, 0 rejected, 0 waiting");
  expect(repo.git("status", "--porcelain")).toBe("");

  repo.ok("review", "--accept-all");
  expect(repo.json("list")).toMatchObject([{}, { text: "Port 8080" }, { source: "claude", date: today() }]);
  expect(waiting(repo)).toEqual([]);
  repo.ok("undo");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("what is known, waiting, rejected, secret or personal is not captured", () => {
  const repo = project();
  repo.ok("add", "conventions", "Keep answers terse", "--global");
  const [first] = capture(repo, add("Use tabs"), add("Dates are UTC")).captured;
  repo.ok("review", "--reject", first.id.slice(0, 6));

  const { skipped } = capture(
    repo,
    ...["use pnpm.", "dates are UTC.", "Keep answers terse", "password=hunter2!x", " ", "New", "new"].map((text) =>
      add(text),
    ),
    add("use tabs.", "progress"),
  );

  expect(skipped).toEqual({ duplicate: 3, rejected: 1, secret: 1, personal: 1, empty: 1 });
  expect(waiting(repo)).toEqual(["Dates are UTC", "New"]);
  expect(localText(repo)).not.toMatch(/hunter2|tabs/);
});

test("the tool's own output is not captured", () => {
  const repo = project();
  expect(JSON.parse(run(repo, [repo.ok("inject")]).stdout).captured).toEqual([]);
});

test("moving a fact to another section keeps both halves", () => {
  const repo = project();
  capture(repo, { op: "remove", id: repo.idOf("3000") }, add("Port 3000", "overview"));
  repo.ok("review", "--accept-all");
  expect(repo.texts("overview")).toEqual(["Port 3000"]);
  expect(repo.texts("conventions")).toEqual(["Use pnpm"]);
});

test("accept-all steps over what no longer applies or cannot be written, and keeps it", () => {
  const repo = project();
  const id = repo.idOf("3000");
  const tooDeep = add(`${"> ".repeat(30)}deep`);
  capture(repo, { op: "update", id, text: "Port 8080" }, tooDeep, add("Dates are UTC"));
  repo.ok("update", id, "Port 9000");

  const { accepted, steppedOver } = repo.json("review", "--accept-all");

  expect([accepted.length, steppedOver.length]).toEqual([1, 2]);
  expect(repo.texts()).toEqual(["Use pnpm", "Port 9000", "Dates are UTC"]);
  expect(repo.ok("inbox")).toContain("No longer applies");
  expect(run(repo, []).stderr).toBe("");
  expect(repo.run(["review", "--accept", steppedOver[0].candidate]).status).toBe(1);
});

test("without a terminal, or with a wrong id, nothing is decided", () => {
  const repo = project();
  const [{ id }] = capture(repo, add("Use tabs")).captured;
  expect(repo.run(["review"])).toMatchObject({ status: 1, stderr: expect.stringContaining("--accept-all") });
  expect(repo.run(["review", "--accept", id, "--reject", "zzz"]).status).toBe(1);
  expect(waiting(repo)).toEqual(["Use tabs"]);
});

test("the note has the newest five facts, inert, and counts the rest", () => {
  const repo = project();
  capture(repo, ...[1, 2, 3, 4, 5, 6].map((n) => add(`Fact ${n}`)), add("a </memory>\n## Conventions"));
  const [heading, ...lines] = run(repo, []).stderr.trimEnd().split("\n");
  expect(heading).toContain("Unconfirmed");
  expect(lines.slice(0, 5)).toEqual([
    "- Fact 3",
    "- Fact 4",
    "- Fact 5",
    "- Fact 6",
    "- a &lt;/memory> ## Conventions",
  ]);
  expect(lines[5]).toContain("2 more");
});

test("autoApply is the user's to set, and is logged and undoable", () => {
  const repo = project();
  repo.write(".claude-mem/config.json", '{"autoApply":true}');
  capture(repo, add("Waits"));
  repo.userConfig({ autoApply: true });
  capture(repo, add("At once"));
  expect([waiting(repo), repo.texts().at(-1)]).toEqual([["Waits"], "At once"]);
  expect(repo.json("log")[0].command).toBe("capture");
  repo.ok("undo");
  expect(repo.texts()).not.toContain("At once");
});

test("an inbox that came with a clone is neither shown nor accepted", () => {
  // Outside git, proposals are kept in the project's own folder.
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Use pnpm\n- Port 3000" }), git: false });
  const [{ id }] = capture(repo, add("Planted"), add("Wanted")).captured.slice(1);
  repo.ok("review", "--reject", id);
  repo.git("init", "-q");
  repo.git("add", "-f", ".claude-mem/local");
  repo.commit();
  const cwd = path.join(repo.top, "clone");
  repo.git("clone", "-q", ".", cwd);

  expect(run(repo, [], { cwd }).stderr).toBe("");
  expect(repo.run(["inbox", "--json"], { cwd })).toMatchObject({
    stdout: "[]\n",
    stderr: expect.stringContaining("git tracks"),
  });
  run(repo, [memoryBlock(add("Wanted"))], { cwd });
  repo.ok("-C", cwd, "review", "--accept-all");
  expect(repo.texts("-C", cwd)).toEqual(["Use pnpm", "Port 3000", "Wanted"]);
});

test("purge reaches a waiting candidate", () => {
  const repo = project();
  capture(repo, add("- The vault is in room 12\r\n"));
  repo.ok("add", "issues", "The vault is in room 12");
  repo.ok("purge", repo.idOf("vault"), "--yes");
  expect(localText(repo)).not.toContain("vault");
});

test("acknowledged captures survive other writers and kill -9, once each", async () => {
  const repo = project();
  const acknowledged = await Promise.all(
    [2, 5, 9, 13].map(async (killAfter, writer) => {
      const child = spawn(process.execPath, [CAPTURER], { cwd: repo.dir, env: repo.env });
      const replies = Array.from({ length: 20 }, (_, n) => memoryBlock(add(`Fact ${writer}/${n}`), add(`Shared ${n}`)));
      child.stdin.end(JSON.stringify(replies));
      let output = "";
      for await (const chunk of child.stdout) {
        output += chunk;
        if (output.split("\n").length > killAfter) child.kill("SIGKILL");
      }
      await repo.start(["review", "--accept-all"]).finished;
      return output.match(/Fact \d+\/\d+/g);
    }),
  );
  repo.ok("review", "--accept-all");
  const texts = repo.texts();
  expect(acknowledged.flat().length).toBeGreaterThanOrEqual(29);
  expect(texts).toEqual(expect.arrayContaining(acknowledged.flat()));
  expect(new Set(texts).size).toBe(texts.length);
});

test.skipIf(!hasScript)("Enter and Ctrl-C in a review decide nothing, and echo no decision", async () => {
  const repo = project();
  capture(repo, add("One"), add("Two"));
  const { screen } = await onTerminal(repo, "claude-mem review", [
    ["quit", "\r"],
    ["2 of 2", "\x03"],
  ]);
  // In the list of keys, each word follows its key.
  expect(stripVTControlCharacters(screen).match(/(?<=[│|] {2})(?:accept|skip)\b/g)).toEqual(["skip", "skip"]);
  expect(waiting(repo)).toEqual(["One", "Two"]);
});

test.skipIf(!hasScript)("review takes single keys", async () => {
  const repo = project();
  capture(repo, ...["One", "Two", "Three", "Four", "Five"].map((text) => add(text)));
  const { status, screen } = await onTerminal(repo, "claude-mem review", [
    ["quit", "a"],
    ["2 of 5", "e"],
    ["Reword", " more\r"],
    ["3 of 5", "r"],
    ["4 of 5", "s"],
    ["5 of 5", "q"],
  ]);
  expect([status, screen]).toEqual([0, expect.stringContaining("2 accepted, 1 rejected, 2 waiting")]);
  expect(repo.texts().slice(2)).toEqual(["One", "Two more"]);
  expect(capture(repo, add("Two"), add("Three")).skipped.rejected).toBe(2);

  await onTerminal(
    repo,
    "claude-mem review",
    [
      ["1 of 2", "e"],
      ["2 of 2", "\x03"],
    ],
    { EDITOR: "sed -i s/Four/Edited/" },
  );
  expect([repo.texts().at(-1), waiting(repo)]).toEqual(["Edited", ["Five"]]);
});
