import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { PROJECT, tempRepo } from "../support/repo.js";

/** Something that each part holds, and that a minified bundle keeps as it is. */
const UNWANTED = {
  help: "Connect an assistant, or git, to the memory",
  "the option parser": "commander.unknownOption",
  "doctor's messages": "No assistant has the hooks.",
  "setup's messages": "Take the comments out of",
  "extract's messages": "There is no conversation in it",
  "settings files": ".claude/settings.local.json",
  "the messages of errors": "No entry has the id",
  transcripts: "item_completed",
  "headless use": "--no-session-persistence",
};

const readAll = (files) => files.map((file) => fs.readFileSync(file, "utf8")).join("\n");
const partsIn = (code) => Object.keys(UNWANTED).filter((part) => code.includes(UNWANTED[part]));

test("the commands hold every part that the hook must do without", () => {
  const folders = ["dist/program", "dist/cli/messages"].map((name) => path.join(PROJECT, name));
  const files = folders.flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)));
  expect(partsIn(readAll(files))).toEqual(Object.keys(UNWANTED));
});

test.each([
  ["SessionStart", "integer cents"],
  ["UserPromptSubmit", "nginx proxy"],
])("%s loads no help, and nothing of setup, doctor or extract", (event, injected) => {
  const issues = "- The Stripe webhook signature breaks behind the nginx proxy.";
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Money is stored in integer cents.", issues }) });
  repo.ok("archive", repo.idOf("Stripe"));
  const spy = path.join(repo.top, "spy.cjs");
  repo.write(spy, 'process.on("exit", () => require("fs").writeSync(2, JSON.stringify(Object.keys(require.cache))));');
  const input = JSON.stringify({ hook_event_name: event, prompt: "Why does the Stripe webhook signature fail?" });
  const { stdout, stderr } = repo.run(["hook"], { input, env: { NODE_OPTIONS: `--require ${spy}` } });

  expect(stdout).toContain(injected);
  const code = readAll(JSON.parse(stderr));
  expect(code).toContain("Tell the user about this.");
  expect(partsIn(code)).toEqual([]);
});

test("a tool call with nothing to say loads nothing that only an answer needs", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Money is stored in integer cents." }) });
  const spy = path.join(repo.top, "spy.cjs");
  repo.write(spy, 'process.on("exit", () => require("fs").writeSync(2, JSON.stringify(Object.keys(require.cache))));');
  const call = { tool_name: "Bash", tool_input: { command: "cat a.ts; make" }, tool_response: { stdout: "Built." } };
  const input = JSON.stringify({ hook_event_name: "PostToolUse", ...call });
  repo.run(["hook"], { input });
  const { stdout, stderr } = repo.run(["hook"], { input, env: { NODE_OPTIONS: `--require ${spy}` } });

  expect(stdout).toBe("");
  const code = readAll(JSON.parse(stderr));
  expect(code).toContain("*** Update File");
  expect(partsIn(code)).toEqual([]);
  expect(code).not.toContain("Older entries are archived");
});
