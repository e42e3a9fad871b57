import { once } from "node:events";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { bullets, daysAgo, memoryBlock, memoryWith } from "../support/memory.js";
import { propose } from "../support/page.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { eventually, visit } from "./browser.js";

const ARCHIVE = ".claude-mem/archive/2026-01-10-archive.md";

test("notes keep their characters, breaks, numbers and boxes, and marks that are meant still count", async () => {
  const plain = [
    "等 2~4 秒，最多 8~16 个",
    "Lint lib/**/*.js and test/**/*.js, or *.md,*.txt",
    "Keep __main__.py and __slots__ as _private_name_ does",
    "Pass **kwargs and **options; 2*3*4 is 2**3*3",
    "Match \\d+\\.\\d+ on \\\\host\\share",
    "面积是长*宽*2",
  ];
  const memory = memoryWith({
    overview: plain.map((text) => `- ${text}`).join("\n"),
    conventions: "- **警告：**别删，API**必须**鉴权; **see src/**/*.c here**, *soon*, _now_, ~~never~~, **`a*b`**",
    progress: "### **Code** in `app/**/*.go`\n\n3. Build\n4. Ship\n   then rest",
    issues: "- [ ] Open task\n- [x] Done task\n  - [ ] Inner task",
  }).replace("\n\n", "\n\nRead this first.\n\n");
  const { page, row, sees } = await visit(tempRepo({ memory }));
  expect(await page.locator("[data-section=overview] .markdown").allTextContents()).toEqual(plain);
  const marked = (tag) => row("警告").locator(`.markdown ${tag}`).allTextContents();
  expect(await marked("strong")).toEqual(["警告：", "必须", "see src/**/*.c here", "a*b"]);
  expect([await marked("em"), await marked("del")]).toEqual([["soon", "now"], ["never"]]);
  expect(await row("Ship").locator("ol").getAttribute("start")).toBe("4");
  expect(await row("Ship").locator("ol").innerText()).toBe("Ship\nthen rest");
  expect(await page.locator("h3").textContent()).toBe("Code in app/**/*.go");
  for (const task of ["☐ Open task", "☑ Done task", "☐ Inner task"]) await sees(task);
  expect(await page.locator(".preamble").textContent()).toContain("Read this first.");
});

test("a preview has fields and totals, warns of overflow, lists an entry once and names no command", async () => {
  const progress = bullets(185, (n) => `Batch ${n} went out. <!-- ${daysAgo(300 - n)} -->`);
  const repo = tempRepo({ memory: memoryWith({ progress }) });
  repo.write(ARCHIVE, "## Conventions (aged)\n\n- Indent with tabs.\n");
  const { page, button, sees } = await visit(repo, "reply");
  const [field, preview] = [page.locator("textarea"), page.locator(".preview")];
  const fields = { pinned: true, tags: ["ops"], date: "2026-03-04", paths: ["deploy/run.sh"] };
  await field.fill(memoryBlock({ op: "add", section: "issues", text: "Deploys hang.", ...fields }));
  await sees("Added: 1");
  for (const part of ["Pinned", "#ops", "2026-03-04", "deploy/run.sh"])
    expect(await page.locator(".change").first().textContent()).toContain(part);

  const issues = bullets(12, (n) => `Printer ${n} jams.`);
  await field.fill(memoryWith({ conventions: "- Indent with tabs.", progress: "- Batch 100 went out.", issues }));
  await sees("To stay within 200 lines");
  const texts = await page.locator(".change .markdown").allTextContents();
  expect(new Set(texts).size).toBe(texts.length);
  expect(await page.locator(".totals").textContent()).toMatch(/Added: 12 · Archived: \d+ · Kept: \d+/);
  await sees("Not brought back from the archive");
  expect(await preview.textContent()).not.toContain("claude-mem");
  for (const [reply, hint] of [
    ["Sounds good!", "Paste the whole reply, with"],
    [memoryBlock({ op: "remove", id: "abcdef" }), "The Memory view has"],
    ["## Overview\n\n- A shop.\n\n## Conventions\n\n- Be kind.\n", "take the sections that are there"],
  ]) {
    await field.fill(reply);
    await preview.getByRole("alert").getByText(hint).waitFor();
  }

  await page.getByRole("link", { name: "Memory" }).click();
  await button("Add to Known issues").click();
  await field.fill(`Steps:\n${issues}`);
  await sees("may move older entries to the archive");
});

test("the archive has filters and an order, keeps its place, and has no page past its last", async () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- Ask IT for access." }) });
  const replaced = "## Conventions (replaced)\n\n- Use yarn.\n";
  repo.write(ARCHIVE, `${replaced}\n## Progress (aged)\n\n${bullets(90, (n) => `Crate ${n} left.`)}\n`);
  const { page, row, act, button, sees } = await visit(repo, "search?page=99");
  await sees("91–91 / 91");
  await button("First").click();
  await page.getByLabel("Order").selectOption("oldest");
  await eventually(() => page.locator("[data-row]").first().textContent()).toContain("Use yarn");
  await page.getByLabel("Section").selectOption("progress");
  await sees("1–30 / 90");
  await button("Last").click();
  await sees("61–90 / 90");
  expect(new URL(page.url()).hash).toBe("#search?order=oldest&section=progress&page=3");
  await page.reload();
  await sees("61–90 / 90");
  await page.getByRole("link", { name: "History" }).click();
  await sees("No writes yet");
  await page.getByRole("link", { name: "Search" }).click();
  await act("Crate 89 ", "Restore");
  await sees("61–89 / 89");
  await page.getByLabel("Why it left the memory").selectOption("replaced");
  await sees("No archived entry fits");
  await page.getByLabel("Section").selectOption("");
  await row("Use yarn").waitFor();

  await page.getByRole("searchbox").fill("IT");
  expect(await row("for access").locator("mark").textContent()).toBe("IT");
  expect(await button("Show them").count()).toBe(0);
  await page.getByRole("searchbox").fill("yarn");
  await sees("Replaced or removed entries also match.");
  await button("Show them").click();
  await row("Use yarn").waitFor();
});

test("a slow embeddings endpoint holds nothing up, and its requests are cancelled", async () => {
  const waiting = new Set<http.ServerResponse>();
  const asked = [];
  let isSlow = true;
  const endpoint = http.createServer(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    asked.push(...input);
    if (!isSlow) return response.end(JSON.stringify({ data: input.map(() => ({ embedding: [1, 0] })) }));
    waiting.add(response.on("close", () => waiting.delete(response)));
  });
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => endpoint.close().closeAllConnections());
  const repo = tempRepo({ memory: memoryWith({ overview: "- Apples are red.\n- Limes are green." }) });
  repo.userConfig({
    embeddingsUrl: `http://127.0.0.1:${endpoint.address().port}/v1`,
    embeddingsModel: "small",
    embeddingsTimeoutMs: 100_000,
  });
  const { page, row, sees } = await visit(repo, "search");
  for (const word of ["Apples", "Limes"]) {
    await page.getByRole("searchbox").fill(word);
    await row(word).waitFor();
    await sees("waiting for the embeddings endpoint");
    await eventually(() => asked).toContain(word);
    await eventually(() => waiting.size).toBe(1);
  }
  isSlow = false;
  await page.getByRole("searchbox").fill("green");
  await sees("Best match first");
  await eventually(() => waiting.size).toBe(0);
});

test("the token table adds up under a budget and with a personal memory", async () => {
  const progress = bullets(60, (n) => `Batch ${n} went out to the northern warehouse. <!-- ${daysAgo(200)} -->`);
  const repo = tempRepo({ memory: memoryWith({ progress }) });
  repo.ok("init", "--global");
  repo.ok("add", "conventions", "Answer briefly, and in plain words.", "--global");
  repo.userConfig({ budget: 300 });
  const { page, sees } = await visit(repo, "context");
  await sees("that the budget leaves out");
  const read = async (part) => (await page.locator(`.gauge ${part} td:last-child`).allTextContents()).map(Number);
  const [parts, [total]] = [await read("tbody"), await read("tfoot")];
  expect(total).toBe(repo.json("status").tokens);
  expect(parts.reduce((sum, tokens) => sum + tokens)).toBe(total);
  expect(Math.min(...parts)).toBe(0);
  expect(await page.locator(".gauge tr", { hasText: "Personal memory" }).textContent()).toMatch(/[1-9]\d*$/);
});

test("no history card is blank or holds purged text, and a broken archive file blocks only what reads it", async () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
  repo.ok("add", "issues", "The vault is behind the painting.");
  repo.ok("purge", repo.idOf("vault"), "--yes");
  repo.write(MEMORY, repo.read().replace("## Progress\n", ""));
  repo.ok("check", "--fix");
  propose(repo, memoryBlock({ op: "update", id: repo.idOf("A shop"), text: "A book shop." }));
  repo.write(ARCHIVE, "## Progress (aged)\n\n<<<<<<< ours\n- One.\n=======\n- Two.\n>>>>>>> theirs\n");
  const { page, server, row, sees } = await visit(repo, "history");
  for (const text of ["Repaired the file", "Erased entries for good", "have since been purged"]) await sees(text);
  expect(JSON.stringify(await server.call("history"))).not.toContain("vault");
  await sees("2026-01-10-archive.md:3");
  await page.getByRole("link", { name: "Inbox" }).click();
  await sees("A book shop.");
  await page.getByRole("link", { name: "Memory" }).click();
  await row("A shop").waitFor();
  repo.write(ARCHIVE, "## Progress (aged)\n\n- One.\n");
  await page.locator(".broken-archive").waitFor({ state: "detached" });
});

test("at 400 px neither a toast nor the bar covers the editor", async () => {
  const repo = tempRepo({ memory: memoryWith({ summary: bullets(30) }) });
  const { page, act, sees } = await visit(repo, "memory", { viewport: { width: 400, height: 600 } });
  await act("Step 28 ", "Pin");
  await sees("Pinned 1 entry");
  await act("Step 29 ", "Edit");
  await page.locator("textarea").waitFor();
  const [editor, covers] = await page.evaluate(() => {
    const [own, ...others] = [".editor", "nav", ".toast-place"].map((name) =>
      document.querySelector(name).getBoundingClientRect(),
    );
    return [own.bottom, Math.min(...others.map(({ top }) => top))];
  });
  expect(editor).toBeLessThanOrEqual(covers + 1);
});
