import fs from "node:fs";
import { expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { eventually, visit } from "./browser.js";

test("paths are shown, edited and cleared, and newer ones are not overwritten unseen", async () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Prices are in cents. <!-- 2026-01-05 -->" }) });
  const id = repo.idOf("Prices");
  repo.ok("update", id, "--path", "src/price.ts");
  const { page, server, row, button, act, sees } = await visit(repo);
  const shown = () => row("Prices").locator(":scope > .paths code").allTextContents();
  expect(await shown()).toEqual(["src/price.ts"]);

  await act("Prices", "Paths");
  await page.locator("textarea").fill("../elsewhere.ts");
  await button("Save").click();
  await page.getByRole("alert").getByText("../elsewhere.ts").waitFor();
  await page.locator("textarea").fill("src/*.{ts,tsx}\n\n文档/价格.md");
  repo.ok("update", id, "--path", "lib/");
  await sees("Its paths changed while you were editing");
  expect(await server.call("setPaths", { id, paths: ["a"], seen: ["src/price.ts"] })).toMatchObject({ code: "stale" });
  await button("Replace the newer paths").click();
  await eventually(shown).toEqual(["src/*.{ts,tsx}", "文档/价格.md"]);
  expect(repo.json("list")).toMatchObject([{ id, date: "2026-01-05", paths: ["src/*.{ts,tsx}", "文档/价格.md"] }]);

  await act("Prices", "Paths");
  await page.locator("textarea").fill("");
  await button("Save").click();
  await eventually(() => repo.read()).toContain("- Prices are in cents. <!-- 2026-01-05 -->\n");
});

test("a doubt names its commit, and Confirm and Keep both settle what was shown", async () => {
  const [utc, local] = ["Times are UTC, in ISO 8601.", "Times are local, in ISO 8601."];
  const conventions = `- ${utc} <!-- 2026-01-05 -->\n- ${local} <!-- 2026-02-05 -->`;
  const repo = tempRepo({ memory: memoryWith({ conventions, progress: "- Checkout is in `app/cart.ts`." }) });
  repo.write("app/cart.ts", "export const cart = [];\n");
  repo.commit();
  repo.git("rm", "-q", "app/cart.ts");
  repo.commit("Drop the <b>cart</b>");
  const { page, server, row, button } = await visit(repo);
  const commit = repo.git("rev-parse", "HEAD").slice(0, 7);
  expect(await row("Checkout").locator(".note").textContent()).toContain(`Commit ${commit} Drop the <b>cart</b>`);
  expect(repo.run(["check", "--strict"]).status).not.toBe(0);

  await button("Confirm").click();
  await eventually(() => row("Checkout").locator(".note").count()).toBe(0);
  const unseen = { id: repo.idOf("UTC"), seen: utc, rivals: [] };
  expect(await server.call("confirm", unseen)).toMatchObject({ code: "stale" });
  await button("Keep both", row("Times are UTC")).click();
  await eventually(() => page.locator(".entry .note").count()).toBe(0);
  expect(repo.texts("conventions")).toEqual([utc, local]);
  expect(repo.run(["check", "--strict"]).status).toBe(0);
});

test("rival proposals stand side by side, each with its branch", async () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Sessions last an hour." }) });
  const id = repo.idOf("Sessions");
  const propose = (chat, operation) => {
    const event = { hook_event_name: "Stop", session_id: chat, last_assistant_message: memoryBlock(operation) };
    repo.run(["hook"], { input: JSON.stringify(event) });
  };
  repo.git("switch", "-qc", "long-sessions");
  repo.git("commit", "-qm", "Begin", "--allow-empty");
  propose("a", { op: "update", id, text: "Sessions last a day." });
  repo.git("switch", "-q", "main");
  propose("b", { op: "add", section: "issues", text: "The mail sandbox drops attachments." });
  propose("c", { op: "update", id, text: "Sessions last ten minutes." });
  const { page, row, button, sees } = await visit(repo, "inbox");
  await sees("2 proposals would change the same entry");
  expect(await row("a day").textContent()).toContain("on long-sessions (another branch)");
  expect(await row("ten minutes").textContent()).toContain("on main");
  const [left, right, other] = await Promise.all(["a day", "ten minutes", "mail"].map((t) => row(t).boundingBox()));
  expect(right.y).toBe(left.y);
  expect(other.width).toBeCloseTo(left.width + right.width, 0);

  await button("Accept", row("ten minutes")).click();
  await eventually(() => page.locator(".rival").count()).toBe(0);
  expect(repo.texts("conventions")).toEqual(["Sessions last ten minutes."]);
});

test("Context shows what the hooks send and recall, and trying notes nothing", async () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
  const [aged, live] = ["Stripe webhooks arrive twice, so refunds need an idempotency key.", "Totals round half up."];
  for (const text of [aged, live]) repo.ok("add", "issues", text, "--path", "src/pay.ts");
  repo.ok("archive", repo.idOf("Stripe"));
  for (const name of ["claude", "gemini"]) repo.ok("setup", name);
  const { page, button, sees } = await visit(repo, "context");
  await button("Gemini CLI").click();
  await button("Claude Code").click();
  await sees("A chat starts with 2 entries");
  const opening = await page.locator(".assistants pre").textContent();

  const readNotes = () =>
    fs
      .readdirSync(repo.path(".claude-mem/local"), { recursive: true })
      .map((name) => `.claude-mem/local/${name}`)
      .filter((name) => !name.includes("cache") && fs.statSync(repo.path(name)).isFile())
      .map((name) => [name, repo.read(name)]);
  const before = readNotes();
  const field = page.locator(".assistants input");
  // The key of the open view leaves the next key a shortcut.
  await field.waitFor();
  await page.keyboard.press("2");
  expect(await page.locator("main:focus").count()).toBe(1);
  const found = () => page.locator(".trial li :is(.badge, .markdown)").allTextContents();
  const prompt = "Why do Stripe webhooks make refunds arrive twice?";
  await field.fill(prompt);
  await eventually(found).toEqual(["Recalled", aged]);
  await field.fill("Good morning");
  await sees("Nothing would be recalled.");
  await button("File").click();
  await field.fill(repo.path("src/pay.ts"));
  await eventually(found).toEqual(["Recalled", aged, "Already has", live]);
  expect(readNotes()).toEqual(before);

  const hook = (event) => repo.run(["hook"], { input: JSON.stringify({ session_id: "a", cwd: repo.dir, ...event }) });
  const sent = (event) => JSON.parse(hook(event).stdout).hookSpecificOutput.additionalContext;
  expect(sent({ hook_event_name: "SessionStart", source: "startup" })).toBe(opening);
  expect(sent({ hook_event_name: "UserPromptSubmit", prompt })).toContain(aged);
  expect(readNotes()).not.toEqual(before);
});
