import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readAll, runSpied } from "../support/loaded.js";
import { bullets, memoryWith } from "../support/memory.js";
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
  "the TOML editor": "Missing comma between array elements",
  "headless use": "--no-session-persistence",
};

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
  const input = JSON.stringify({ hook_event_name: event, prompt: "Why does the Stripe webhook signature fail?" });
  const { stdout, code } = runSpied(repo, ["hook"], input);

  expect(stdout).toContain(injected);
  expect(code).toContain("Tell the user about this.");
  expect(partsIn(code)).toEqual([]);
});

test("a tool call with nothing to say loads nothing that only an answer needs", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Money is stored in integer cents." }) });
  const call = { tool_name: "Bash", tool_input: { command: "cat a.ts; make" }, tool_response: { stdout: "Built." } };
  const input = JSON.stringify({ hook_event_name: "PostToolUse", ...call });
  repo.run(["hook"], { input });
  const { stdout, code } = runSpied(repo, ["hook"], input);

  expect(stdout).toBe("");
  expect(code).toContain("*** Update File");
  expect(partsIn(code)).toEqual([]);
  expect(code).not.toContain("Older entries are archived");
});

test.each([[["status"]], [["add", "progress", "Refunds are live."]]])(
  "%j finds the assistants' settings without the TOML editor",
  (args) => {
    const repo = tempRepo({ memory: memoryWith({ progress: bullets(170) }) });
    repo.ok("setup", "codex");
    const parts = partsIn(runSpied(repo, args).code);

    expect(parts).toContain("settings files");
    expect(parts).not.toContain("the TOML editor");
  },
);
