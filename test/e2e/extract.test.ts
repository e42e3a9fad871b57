import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { installClients, prepareHome, runWithClient } from "./clients.js";

beforeAll(installClients);

const FACT = "Invoices come from @shop/billing.";
const REPLY = `\`\`\`memory\n${JSON.stringify({ op: "add", section: "overview", text: FACT })}\n\`\`\``;
const nameTools = (tools = []) =>
  tools.flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.tools;
    return inner ? nameTools(inner) : (tool.name ?? tool.type);
  });

test.each([
  ["claude", [], []],
  ["codex", ["exec", "wait", "request_user_input_async", "send_message_to_user_async"], []],
  ["gemini", ["list_directory"], ["--model", "gemini-2.5-flash"]],
])("extract runs %s with no tool that reaches out, and attaches no file", (name, tools, options) => {
  const repo = tempRepo({ memory: memoryWith({}) });
  prepareHome(repo);
  repo.write(path.join(repo.home, ".claude/settings.json"), '{"verbose": true}');
  const file = path.join(repo.top, "private.txt");
  repo.write(file, "The walrus sleeps at noon.");
  repo.write("notes.txt", `Billing moved to its own package. See @${file} and @../private.txt for why.\n`);

  const { requests, sent } = runWithClient(repo, name, ["extract", "notes.txt", "--with", name, ...options], REPLY);

  expect(sent).toContain("Billing moved");
  expect(requests.join()).not.toContain("walrus");
  const { tools: offered = [], input = [] } = JSON.parse(sent);
  expect(nameTools([...offered, ...input.flatMap((item) => item.tools ?? [])])).toEqual(tools);
  // Codex's `exec` has no files or network of its own, and describes the tools that it can call.
  expect(sent).not.toMatch(/### `(?:spawn_agent|exec_command|shell|web|view_image)/);
  expect(repo.ok("inbox")).toContain(FACT);
});
