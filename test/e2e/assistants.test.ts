import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { ask, ISOLATION, installClients, prepareHome } from "./clients.js";

const CONVENTION = "Money is stored in integer cents.";
const ARCHIVED = "The Stripe webhook signature breaks behind the nginx proxy.";
const MATCHING_PROMPT = "Why does the Stripe webhook signature fail?";
const PROPOSED = "Order time-outs run on APScheduler.";
const count = (text, part) => text.split(part).length - 1;

beforeAll(() => {
  if (ISOLATION.length === 0)
    console.warn(
      "No network namespace is available, so the clients use plain loopback and are not cut off from the network.",
    );
  installClients();
});

function project(memory = memoryWith({ conventions: `- ${CONVENTION}`, issues: `- ${ARCHIVED}` })) {
  const repo = tempRepo({ memory });
  prepareHome(repo);
  fs.mkdirSync(repo.path("src"));
  return repo;
}

describe.each(["claude", "codex", "gemini"])("%s", (name) => {
  test("starts with the memory, recalls an archived fact, and proposes a new one", () => {
    const repo = project();
    repo.ok("archive", repo.idOf("Stripe"));
    repo.ok("setup", name);

    const reply = `Agreed.\n\n${memoryBlock({ op: "add", section: "conventions", text: PROPOSED })}`;
    const first = ask(repo, name, "Say hello.", { reply });
    expect(count(first.sent, CONVENTION)).toBe(1);
    expect(first.sent).toContain("```memory");
    expect(first.sent).not.toContain(ARCHIVED);
    expect(repo.json("inbox")).toMatchObject([
      { op: "add", text: PROPOSED, source: expect.stringMatching(`^${name}:`) },
    ]);
    expect(repo.read()).not.toContain(PROPOSED);

    const second = ask(repo, name, MATCHING_PROMPT);
    expect(count(second.sent, ARCHIVED)).toBe(1);
    expect(count(second.sent, CONVENTION)).toBe(1);
    expect(second.sent).toMatch(new RegExp(`Unconfirmed[^"]*${PROPOSED}`));
    expect(repo.json("doctor").hosts).toMatchObject([
      { host: name, reachesModel: true, lastInjected: expect.any(String) },
    ]);
  });

  test("gets a large Chinese memory uncut, when started in a subfolder", () => {
    const progress = bullets(150, (n) => `第 ${n} 步已经完成：订单服务的回调接口改到了新的网关后面，并补齐了测试。`);
    const repo = project(memoryWith({ conventions: "- 金额一律用整数分存储。", progress }, "zh"));
    repo.ok("setup", name, ...(name === "gemini" ? ["--user"] : []));

    const { sent } = ask(repo, name, "hi", { cwd: repo.path("src") });
    const text = JSON.stringify(JSON.parse(sent));
    const omitted = Number(/未显示 (\d+) 条/.exec(text)?.[1]);
    expect(text).toContain("金额一律用整数分存储。");
    expect(omitted).toBeGreaterThan(0);
    expect(count(text, "并补齐了测试。")).toBe(150 - omitted);
    expect(text).toContain("都不必记。");
  });

  test("goes on when the memory is broken, and the model is told", () => {
    const repo = project();
    repo.ok("setup", name);
    repo.write(MEMORY, repo.read().replace("## Progress", "<<<<<<< HEAD"));
    expect(ask(repo, name, "hi").sent).toContain("could not load the project's memory");
  });

  test("connects to the MCP server, set up for the user", () => {
    const repo = project();
    repo.ok("setup", name, "--user");
    const { sent } = ask(repo, name, "hi");
    expect(count(sent, CONVENTION)).toBe(1);
    // The first line of the instructions that the server gives on connecting; Codex sends no more.
    expect(sent).toContain("Call recall before you decide");
  });
});

test("claude has the memory once after compacting, and after clearing", () => {
  const repo = project();
  repo.ok("setup", "claude");
  ask(repo, "claude", "hi");
  ask(repo, "claude", "/compact", { resume: true, reply: "A summary." });
  const { sent } = ask(repo, "claude", "go on", { resume: true });
  expect(sent).toContain("A summary.");
  expect(count(sent, CONVENTION)).toBe(1);

  ask(repo, "claude", "/clear", { resume: true });
  const cleared = ask(repo, "claude", "go on", { resume: true }).sent;
  expect(cleared).not.toContain("A summary.");
  expect(count(cleared, CONVENTION)).toBe(1);
});

test("codex has the memory once after resuming and compacting at one go", () => {
  const repo = project();
  repo.ok("setup", "codex");
  ask(repo, "codex", "hi", { promptTokens: 5_000_000 });
  const { requests, sent } = ask(repo, "codex", "go on", { resume: true, reply: "A summary." });
  expect(requests).toHaveLength(2);
  expect(count(sent, CONVENTION)).toBe(1);
});

test("gemini's compaction is noticed in its transcript, and the next prompt brings the memory back", () => {
  const repo = project();
  // On resuming, it drops messages that open with a hook's context, so the history is built before the setup.
  ask(repo, "gemini", "word ".repeat(5000));
  repo.write(".gemini/settings.json", JSON.stringify({ model: { compressionThreshold: 0.001 } }));
  repo.ok("setup", "gemini");
  const { sent } = ask(repo, "gemini", "go on", { resume: true, reply: "A summary." });
  expect(sent).toContain("A summary.");

  const chats = path.join(repo.home, ".gemini/tmp/the-project/chats");
  const transcript = path.join(chats, fs.readdirSync(chats)[0]);
  const { sessionId } = JSON.parse(repo.read(transcript).split("\n")[0]);
  const event = { hook_event_name: "BeforeAgent", session_id: sessionId, transcript_path: transcript, prompt: "more" };
  const nextPrompt = () => repo.run(["hook"], { input: JSON.stringify(event) }).stdout;
  expect(nextPrompt()).toContain(CONVENTION);
  expect(nextPrompt()).toBe("");
});
