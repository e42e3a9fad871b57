import { once } from "node:events";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { bullets, memoryBlock, memoryWith, today } from "../support/memory.js";
import { propose } from "../support/page.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { eventually, example, visit } from "./browser.js";

const VIEWS = ["memory", "context", "reply", "inbox", "history", "search"];

test("add, edit, pin, move and archive reach the files, and undo takes each back", async () => {
  const { repo } = example();
  const before = repo.files();
  const { page, row, button, act, sees } = await visit(repo);
  expect(await page.locator(".section h2").allTextContents()).toEqual([
    "Overview",
    "Conventions",
    "Progress",
    "Known issues",
    "Last session",
  ]);
  expect(await row("Order state").locator("th").allTextContents()).toEqual(["Order state", "Can become"]);

  await button("Add to Progress").click();
  await page.keyboard.type("Refunds are **half** done.");
  await button("Add").click();
  expect(await row("Refunds").locator("strong").textContent()).toBe("half");
  expect(repo.read()).toContain(`- Refunds are **half** done. <!-- ${today()} -->\n`);

  await act("Refunds", "Edit");
  await page.locator("textarea").fill("Refunds fail for gift cards.");
  await button("Save").click();
  await act("gift cards", "Pin");
  await row("gift cards").getByText("Pinned").waitFor();
  await act("gift cards", "Move");
  await button("Known issues").click();
  await sees("Moved 1 entry");
  expect(repo.json("list", "issues").at(-1)).toMatchObject({ text: "Refunds fail for gift cards.", pinned: true });
  await act("gift cards", "Archive");
  await sees("Archived 1 entry");
  expect(repo.read()).not.toContain("- Refunds fail");
  expect(repo.json("list", "issues", "--archived").at(-1)).toMatchObject({
    text: "Refunds fail for gift cards.",
    reason: "aged",
  });

  await button("Undo", page.locator(".toast")).click();
  await row("gift cards").waitFor();
  const undo = button("Undo", page.locator(".sidebar"));
  await eventually(async () => {
    await undo.dispatchEvent("click");
    return undo.isDisabled();
  }).toBe(true);
  expect(repo.files()).toEqual(before);
});

test("the keyboard alone does it, and the focus follows", async () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- First.\n- Second.\n- Third." }) });
  const { page, sees, focused } = await visit(repo);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("j", "j", "ArrowDown", "k", "e", "Space");
  await page.keyboard.type("x marks it.");
  await press("Escape");
  await press("Control+Enter");
  await sees("Updated 1 entry");
  await eventually(focused).toMatch(/^Second\. x marks it\./);
  await press("m", "Tab", "Enter");
  await sees("Moved 1 entry");
  expect(repo.texts("progress")).toEqual(["Second. x marks it."]);
  await eventually(focused).toMatch(/^Second/);
  await press("k", "k", "x");
  await eventually(focused).toMatch(/^Third/);
  await press("p");
  await sees("Pinned 1 entry");
  await press("n");
  await page.keyboard.type("Fourth.");
  await press("Control+Enter");
  await eventually(focused).toMatch(/^Fourth\.\d/);
  await press("u");
  await sees("Undone");
  expect(repo.json("list", "conventions")).toMatchObject([{ text: "Third.", pinned: true }]);

  await press("?");
  await page.getByRole("dialog").waitFor();
  await press("Escape", "/");
  await page.getByRole("searchbox").waitFor();
  await page.keyboard.type("first");
  await sees("matched first");
  await press("Enter", "r");
  await eventually(() => repo.texts("conventions")).toContain("First.");
  await press("5");
  await page.getByRole("heading", { name: "History" }).waitFor();
});

test("stale paths and likely contradictions are marked on the entry", async () => {
  const { repo } = example();
  repo.write("app/orders/stock.py", "reserve()\n");
  repo.commit();
  const { page, row } = await visit(repo);
  expect(await page.locator(".entry .note").count()).toBe(0);
  repo.git("rm", "-rq", "app");
  repo.commit();
  expect(await row("Checkout").locator(".note").textContent()).toContain("No longer in the repository: app/orders");
  repo.ok("add", "conventions", "Times are local, in ISO 8601.");
  expect(await row("Times are UTC").locator(".note").textContent()).toContain("contradict this: Times are local");
});

test("the gauge and the preview agree with status and inject", async () => {
  const conventions = bullets(40, (n) => `Module ${n} keeps its own tables and talks to others through events.`);
  const repo = tempRepo({ memory: memoryWith({ conventions }) });
  const { page, button, sees } = await visit(repo, "context");
  const { lines, tokens, sections, shortOmits } = repo.json("status");
  expect(await page.locator(".meter b").allTextContents()).toEqual([lines, tokens].map((n) => n.toLocaleString("en")));
  expect(await page.getByRole("row", { name: "Conventions" }).locator("td").allTextContents()).toEqual([
    "40",
    String(sections.conventions.tokens),
  ]);

  await button("Copy").click();
  await eventually(() => repo.exists(".claude-mem/local/shown.json")).toBe(true);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(repo.ok("inject"));
  expect(await page.locator(".block pre").textContent()).toBe(repo.ok("inject"));
  await button("Short").click();
  await sees(`${shortOmits.length} entries left out`);
  expect(await page.locator(".block pre").textContent()).toBe(repo.ok("inject", "--short"));
  expect(await page.locator(".omitted li").first().textContent()).toContain(shortOmits[0].text);
});

test("a reply is previewed, then applied as `apply` would", async () => {
  const [{ repo, reply }, twin] = [example(), example().repo];
  const { page, button, sees } = await visit(repo, "reply");
  await page.locator("textarea").fill(memoryBlock({ op: "remove", id: "ffffff" }));
  await sees("Paste this back to the model");
  await page.locator("textarea").fill(reply);
  await eventually(() => page.locator(".change .badge").allTextContents()).toEqual([
    "Added",
    "Updated",
    "Removed",
    "Replaced",
    "Added",
  ]);
  expect(repo.files()).toEqual(twin.files());
  await button("Apply").click();
  await sees("Added 2 entries");
  twin.apply(reply);
  // Each checkout names its archive file with a token of its own.
  const read = (own) => JSON.stringify(own.files()).replace(/-archive-\w+/g, "-archive");
  expect(read(repo)).toBe(read(twin));
  expect(await page.locator("textarea").inputValue()).toBe("");
});

test("a rewrite keeps what it drops unless that is ticked", async () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Use pnpm.\n- Dates are UTC." }) });
  const { page, button, sees } = await visit(repo, "reply");
  await page.locator("textarea").fill(memoryWith({ conventions: "- Use pnpm.", summary: "- Tidied up." }));
  await sees("Kept");
  await page.getByLabel("Archive the entries that the rewrite dropped").check();
  await page.getByText("Kept", { exact: true }).waitFor({ state: "detached" });
  await button("Apply").click();
  await eventually(() => repo.texts("--archived")).toEqual(["Dates are UTC."]);
});

test.each([
  ["en-US", "Keep the old entry too", "Kept", "Apply"],
  ["zh-CN", "同时保留旧条目", "保留", "应用"],
])("a rewrite's guessed pair can be split, in %s", async (locale, label, kept, apply) => {
  const [old, next] = ["Audit logs go to Loki.", "Audit logs go to Splunk."];
  const repo = tempRepo({ memory: memoryWith({ conventions: `- ${old}` }) });
  const { page, button } = await visit(repo, "reply", { locale });
  await page.locator("textarea").fill(memoryWith({ conventions: `- ${next}` }));
  await page.getByLabel(label).check();
  await eventually(() => page.locator(".change .badge").allTextContents()).toContain(kept);
  await button(apply).click();
  await eventually(() => repo.texts()).toEqual([old, next]);
});

test("proposals are accepted, reworded and rejected", async () => {
  const { repo, reply } = example();
  const { page, act, button, sees } = await visit(repo, "inbox");
  await sees("Nothing to review");
  propose(repo, reply + memoryBlock({ op: "add", section: "issues", text: "Mail is slow on Mondays." }));
  await act("APScheduler", "Edit");
  await page.locator("textarea").fill("Timed jobs run in cron.");
  await button("Accept", page.locator(".editor")).click();
  await sees("Added 1 entry");
  await act("Unpaid orders hold", "Reject");
  await sees("Rejected");
  await act("v2/callback", "Accept");
  await button("Accept all 2").click();
  await sees("Nothing to review");
  expect(repo.json("inbox")).toEqual([]);
  expect(repo.read()).not.toContain("APScheduler");
  for (const text of ["run in cron", "Unpaid orders hold", "v2/callback", "Mail is slow", "Next: refunds"])
    expect(repo.read()).toContain(text);
});

test("a double click or a held key decides one proposal, not the next as well", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  propose(repo, memoryBlock(...["One.", "Two.", "Three."].map((text) => ({ op: "add", section: "issues", text }))));
  const { page, row, act, focused } = await visit(repo, "inbox");
  await act("One.", "Reject");
  await row("One.").waitFor({ state: "detached" });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await row("Two.").focus();
  await page.keyboard.down("a");
  await eventually(focused).toContain("Three.");
  await page.keyboard.down("a");
  await page.reload();
  expect(repo.texts()).toEqual(["Two."]);
  expect(repo.json("inbox")).toMatchObject([{ text: "Three." }]);
});

test("search explains its ranking and restores; the timeline shows that and undoes it", async () => {
  const { repo } = example();
  const before = repo.files();
  const { page, row, act, button, sees } = await visit(repo, "search");
  await page.getByRole("searchbox").fill("locked");
  await page.getByText("matched locked").click();
  expect(await row("WAL").locator("mark").textContent()).toBe("locked");
  expect(await row("WAL").locator("dd").first().textContent()).toBe(
    repo.json("search", "locked", "--explain")[0].explanation.words.toFixed(2),
  );
  await act("WAL", "Restore");
  await row("WAL").getByText("In memory").waitFor();
  expect(repo.read()).toContain("until WAL mode");

  await page.getByRole("link", { name: "History" }).click();
  expect(await page.locator(".timeline .change").textContent()).toMatch(/^RestoredSQLite reported/);
  await button("Undo", page.locator(".timeline")).click();
  await sees("Undone");
  expect(repo.files()).toEqual(before);
});

test("an edit from a view that has fallen behind overwrites nothing, and the typed text is kept", async () => {
  const memory = memoryWith({ conventions: "- Use pnpm." });
  const repo = tempRepo({ memory });
  const { page, server, act, button, sees } = await visit(repo);
  await act("Use pnpm", "Edit");
  await page.locator("textarea").fill("Use pnpm 10.");
  const revision = await server.call("revision");
  await page.route("**/api/revision*", (route) => route.fulfill({ json: revision }));
  const edited = memory.replace("pnpm.", "PNPM");
  repo.write(MEMORY, edited);
  await button("Save").click();
  await sees("has changed since it was shown");
  await page.unrouteAll({ behavior: "wait" });
  // The news of the edit may have come and gone while the revision was held back.
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await sees("This entry changed while you were editing");
  await page.locator("textarea").press("Control+Enter");
  await page.reload();
  expect(await page.locator("textarea").inputValue()).toBe("Use pnpm 10.");
  expect(repo.read()).toBe(edited);
  await button("Replace the newer text").click();
  await eventually(() => repo.texts()).toEqual(["Use pnpm 10."]);
});

test("a draft outlasts its entry, a refusal, a broken file and the server", async () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Use pnpm.\n- Dates are UTC." }) });
  const { page, server, act, button, sees } = await visit(repo);
  await act("Use pnpm", "Edit");
  repo.ok("remove", repo.idOf("pnpm"));
  await sees("changed or archived while you were editing");
  await page.keyboard.type(" The password=k8Zq2vLx9TbW4r");
  await button("Save as a new entry").click();
  expect(await page.getByRole("alert").textContent()).toMatch(/secret|password/i);
  expect(repo.texts()).toEqual(["Dates are UTC."]);

  await page.locator("textarea").fill("Use bun.");
  const valid = repo.read();
  repo.write(MEMORY, valid.replace("## Progress", ""));
  await sees('"## Progress" is missing');
  repo.write(MEMORY, valid);
  await page.locator(".trouble").waitFor({ state: "detached" });
  await button("Save as a new entry").click();
  await eventually(() => repo.texts()).toEqual(["Dates are UTC.", "Use bun."]);

  await button("New entry").click();
  await page.keyboard.type("Not saved yet");
  server.child.kill();
  await sees("claude-mem ui has stopped");
  expect(await page.locator("textarea").inputValue()).toBe("Not saved yet");
});

test("entry text runs nothing and loads nothing", async () => {
  const requests = [];
  const other = http.createServer((request, response) => response.end(void requests.push(request.url)));
  onTestFinished(() => void other.close());
  await once(other.listen(0, "127.0.0.1"), "listening");
  const remote = `http://127.0.0.1:${other.address().port}`;
  const literal = [
    "Inline <script>window.ran = 1</script> script",
    `<img src="${remote}/a.png" onerror="window.ran = 1">`,
    `Logo ![logo](${remote}/b.png)`,
    `Frame <iframe src="${remote}/c"></iframe> and List<String>`,
  ];
  const texts = [...literal, "[Click](javascript:window.ran=1) &lt;b&gt; &amp; `&amp;`", `[Docs](${remote}/docs)`];
  const repo = tempRepo({ memory: memoryWith({ conventions: texts.map((text) => `- ${text}`).join("\n") }) });
  const { page } = await visit(repo);
  expect(await page.locator(".entry > .markdown").allTextContents()).toEqual([...literal, "Click <b> & &amp;", "Docs"]);
  expect(await page.locator(".markdown :is(script, img, iframe, b), .markdown a:not([href^=http])").count()).toBe(0);
  await page.getByText("Click", { exact: true }).click();
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(requests).toEqual([]);
});

test("a Chinese memory gets a Chinese page that fits 400 pixels, and choices are remembered", async () => {
  const { repo, reply } = example("orders-zh");
  repo.ok("add", "issues", `\`\`\`\n${"wide ".repeat(60)}\n\`\`\`\n${"long".repeat(60)}`);
  propose(repo, reply);
  const { page, button } = await visit(repo, "memory", { viewport: { width: 400, height: 800 }, colorScheme: "dark" });
  for (const view of VIEWS) {
    await page.locator(`nav [href="#${view}"]`).click();
    await page.locator(`nav [href="#${view}"][aria-current]`).waitFor();
    await page.locator("main .card").first().waitFor();
    expect(await page.locator("h1").textContent()).toMatch(/^\p{Script=Han}+$/u);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(400);
  }
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const dark = await background();
  await button("主题：跟随系统").click();
  await button("English").click();
  await page.reload();
  expect(await page.locator("h1").textContent()).toBe("Search");
  expect(await background()).not.toBe(dark);
});

test("errors from the server switch language with the page", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  const { page, button, sees } = await visit(repo, "reply");
  await page.locator("textarea").fill(memoryBlock({ op: "remove", id: "ffffff" }));
  await sees("No entry has the id");
  await button("中文").click();
  await sees("没有 id 为");
  expect(await page.locator(".for-model p").textContent()).toContain("No entry has the id");
  repo.write(MEMORY, repo.read().replace("## Progress", ""));
  await page.locator(".trouble").getByText("缺少章节").waitFor();
  await button("English").click();
  await page.locator(".trouble").getByText("is missing").waitFor();
});

test("10,000 archived entries come a page at a time", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  for (let file = 0; file < 20; file++) {
    const items = bullets(500, (n) => `Shipped batch${file * 500 + n} to the warehouse.`);
    repo.write(`.claude-mem/archive/2026-01-${10 + file}-archive.md`, `## Progress (aged)\n\n${items}\n`);
  }
  const { page, row, act, button, sees } = await visit(repo, "search");
  await sees("1–30 / 10,000");
  await button("Next").click();
  await row("batch9969 ").waitFor();
  expect(await page.locator("[data-row]").count()).toBe(30);
  await page.getByRole("searchbox").fill("batch1234");
  await act("batch1234 ", "Restore");
  await sees("9,999 in the archive");
  expect(repo.texts()).toEqual(["Shipped batch1234 to the warehouse."]);
});
