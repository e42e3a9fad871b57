import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });
const withRule = (text) => memoryWith({ conventions: `- ${text}` });

async function watching(repo, ...args) {
  const { output } = repo.start(["watch", ...args]);
  await eventually(() => expect(output.stdout).toContain("is valid"));
  return output;
}

test("--out follows saves, rename-saves and a replaced folder, and outlasts a broken file", async () => {
  const repo = tempRepo({ memory: withRule("First") });
  repo.ok("add", "conventions", "Keep answers short", "--global");
  const output = await watching(repo, "--out", "notes/block.md");
  const shows = (text) => eventually(() => expect(repo.read("notes/block.md"), output.stdout).toContain(text));
  expect(repo.read("notes/block.md")).toBe(repo.ok("inject", "--no-personal"));

  for (const text of ["Second", "Third"]) {
    repo.write(`${MEMORY}.new`, withRule(text));
    fs.renameSync(repo.path(`${MEMORY}.new`), repo.path(MEMORY));
    await shows(text);
  }
  repo.write(MEMORY, withRule("password=hunter2!x"));
  await eventually(() => expect(output.stdout).toMatch(/memory.md:\d+: error/));
  await shows("Third");

  fs.rmSync(repo.path(".claude-mem"), { recursive: true });
  repo.write(MEMORY, withRule("Fourth"));
  await shows("Fourth");
  await new Promise((resolve) => setTimeout(resolve, 500));
  repo.ok("add", "issues", "Fifth");
  await shows("Fifth");
  fs.rmSync(repo.path("notes/block.md"));
  await shows("Fifth");
});

test("--drop takes replies in every form, and leaves other files alone", async () => {
  const repo = tempRepo({ memory: withRule("Use pnpm") });
  const fact = (text) => ({ op: "add", section: "issues", text });
  repo.write("drop/early.md", `\uFEFF${memoryBlock(fact("Early")).replaceAll("\n", "\r\n")}`);
  const output = await watching(repo, "--drop", "drop");
  repo.write("drop/shopping.txt", "Milk");
  repo.write("drop/.reply.md.swp", memoryBlock(fact("Draft")));
  repo.write("drop/slow.md", memoryBlock(fact("Slow")).slice(0, 30));
  await eventually(() => expect(output.stdout).toContain("cut off"));
  repo.write("drop/slow.md", memoryBlock(fact("Slow")));
  repo.write("drop/early.md", memoryWith({ conventions: "- Use pnpm", progress: "- Rewritten", summary: "- A\n- B" }));

  const left = [".reply.md.swp", "captured", "shopping.txt"];
  await eventually(() => expect(fs.readdirSync(repo.path("drop")).sort()).toEqual(left));
  expect(fs.readdirSync(repo.path("drop/captured")).sort()).toEqual(["early-2.md", "early.md", "slow.md"]);
  expect(
    repo
      .json("inbox")
      .map(({ text }) => text)
      .sort(),
  ).toEqual(["- A\n- B", "Early", "Rewritten", "Slow"]);
  expect(output.stdout.match(/shopping/g)).toHaveLength(1);
  expect(repo.texts()).toEqual(["Use pnpm"]);
});

test("it refuses paths where it would destroy something", () => {
  const repo = tempRepo({ memory: withRule("Use pnpm") });
  repo.write("CLAUDE.md", "# Ours\n");
  for (const args of [
    ["--out", "CLAUDE.md"],
    ["--out", MEMORY],
    ["--drop", "."],
    ["--drop", "d", "--out", "d/x.md"],
  ])
    expect(repo.run(["watch", ...args], { timeout: 10_000 }).status).toBe(1);
  expect(repo.read("CLAUDE.md")).toBe("# Ours\n");
});
