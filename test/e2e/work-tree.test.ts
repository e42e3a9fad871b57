import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { ask, installClients } from "./clients.js";

beforeAll(installClients);

test("Codex, set up in a linked work tree, gets that work tree's memory", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
  const cwd = path.join(repo.top, "linked");
  repo.git("worktree", "add", "-q", cwd);
  repo.run(["add", "progress", "The cart is being rewritten."], { cwd });
  repo.run(["setup", "codex"], { cwd });
  expect(ask(repo, "codex", "hi", { cwd }).sent).toContain("The cart is being rewritten.");
});
