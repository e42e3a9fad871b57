import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bullets, jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { propose } from "../support/page.js";
import { BIN, MEMORY, tempRepo } from "../support/repo.js";
import { IS_LONG, report, seeded, TIMEOUT } from "./campaign.js";

const INJECT = path.join(import.meta.dirname, "inject.cjs");

/** Each prepares a repository with 180 entries and an archive, and gives the command to interrupt. */
const SCENARIOS = {
  writing: () => ({ args: ["add", "issues", "Fresh"] }),
  "archiving at the threshold": () => ({
    args: ["apply"],
    input: jsonLines(...Array.from({ length: 30 }, (_, n) => ({ op: "add", section: "issues", text: `Fresh ${n}` }))),
  }),
  "archiving and restoring at once": (repo) => ({
    args: ["apply"],
    input: jsonLines(
      { op: "add", section: "progress", text: "Step 0 is done." },
      { op: "remove", id: repo.idOf("Step 5 ") },
    ),
  }),
  restoring: (repo) => ({ args: ["restore", repo.idOf("Step 0 ", "--archived"), repo.idOf("Step 1 ", "--archived")] }),
  undoing: () => ({ args: ["undo"] }),
  reviewing(repo) {
    propose(repo, memoryBlock({ op: "add", section: "issues", text: "Proposed" }));
    return { args: ["review", "--accept-all"] };
  },
};

const everything = (repo) => {
  const { entries, archive } = repo.json("export");
  return [...entries, ...archive].map(({ text }) => text);
};

/** Calls `verify` after running the scenario with a fault at each chosen step, from the same start each time. */
function interrupt(name, fault, times, verify) {
  const repo = tempRepo({ memory: memoryWith({ progress: bullets(180) }), git: false });
  repo.ok("archive", repo.idOf("Step 0 "), repo.idOf("Step 1 "));
  const { args, input = "" } = SCENARIOS[name](repo);
  const before = { texts: everything(repo), files: repo.files(), waiting: repo.json("inbox").length };
  const saved = path.join(repo.top, "saved");
  repo.exec("cp", ["-a", ".claude-mem", saved]);
  const attempt = (env) => {
    fs.rmSync(repo.path(".claude-mem"), { recursive: true });
    // What is cached would change the number of steps.
    fs.rmSync(path.join(repo.home, ".cache"), { recursive: true, force: true });
    repo.exec("cp", ["-a", saved, ".claude-mem"]);
    return repo.exec(process.execPath, ["--require", INJECT, BIN, ...args], {
      input,
      env: { ...env, FAULT_FILE: repo.path(MEMORY) },
    });
  };
  const steps = Number(attempt({ FAULT: "count" }).stderr.match(/steps: (\d+)/)[1]);
  const after = repo.files();
  expect(after).not.toEqual(before.files);
  const { below } = seeded();
  const chosen = IS_LONG
    ? Array.from({ length: Math.max(times, steps) }, (_, n) => n % steps)
    : Array.from({ length: 6 }, (_, n) => Math.floor((steps * n + below(steps)) / 6));
  const results = chosen.map((step) => {
    const result = attempt({ FAULT: fault, FAULT_STEP: String(step + 1) });
    verify({ repo, result, before, after, step });
    return result;
  });
  report(
    `${name}: ${results.filter(({ status }) => status !== 0).length} of ${results.length} runs stopped by "${fault}", over ${steps} steps`,
  );
  return results;
}

test.each(Object.keys(SCENARIOS))(
  "kill -9 while %s loses nothing, and blocks no one",
  (name) => {
    const results = interrupt(name, "kill", 180, ({ repo, before, after, step }) => {
      const texts = everything(repo);
      expect(texts, `step ${step}`).toEqual(expect.arrayContaining(before.texts));
      expect(repo.run(["check"]).status, `step ${step}`).toBe(0);
      if (before.waiting) expect(texts.includes("Proposed") || repo.json("inbox").length === 1).toBe(true);
      // The next writer finishes the interrupted write or takes it back.
      repo.ok("pin", repo.idOf("Step 179"));
      repo.ok("undo");
      expect([before.files, after], `step ${step}`).toContainEqual(repo.files());
    });
    expect(results.filter(({ signal }) => signal === "SIGKILL").length).toBeGreaterThan(results.length / 2);
  },
  TIMEOUT,
);

test.each(Object.keys(SCENARIOS))(
  "a disk that fills up while %s leaves every file as it was",
  (name) => {
    interrupt(name, "full", 0, ({ repo, result, before, after, step }) => {
      expect(repo.files(), `step ${step}: ${result.stderr}`).toEqual(result.status === 0 ? after : before.files);
      if (result.status !== 0) expect(result.stderr).toMatch(/^error: .*disk is full.*\nFree some space/);
    });
  },
  TIMEOUT,
);

test.each(Object.keys(SCENARIOS))(
  "an editor's save while %s is kept",
  (name) => {
    interrupt(name, "editor", 0, ({ repo, result, before, step }) => {
      expect(everything(repo), `step ${step}`).toEqual(expect.arrayContaining([...before.texts, "Typed in an editor"]));
      if (result.status !== 0)
        expect([name, result.stderr]).toEqual(["undoing", expect.stringContaining("edited after")]);
    });
  },
  TIMEOUT,
);
