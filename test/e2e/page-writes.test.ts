import { expect, test } from "vitest";
import { bullets, daysAgo, memoryBlock, memoryWith, today } from "../support/memory.js";
import { propose } from "../support/page.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { eventually, visit } from "./browser.js";

const repoWith = (sections) => tempRepo({ memory: memoryWith(sections) });
const editByHand = (repo, from, to) => repo.write(MEMORY, repo.read().replace(from, to));

test("wordings that differ only in case are saved and restored as shown", async () => {
  const repo = repoWith({ conventions: "- Deploy to aws." });
  const { page, act, button, sees } = await visit(repo);
  await act("Deploy to aws", "Edit");
  await page.locator("textarea").fill("Deploy to AWS.");
  repo.ok("update", repo.idOf("aws"), "Releases go out on Fly.");
  await button("Save as a new entry").click();
  await sees("Added 1 entry");
  expect(repo.texts()).toEqual(["Releases go out on Fly.", "Deploy to AWS."]);

  repo.ok("remove", repo.idOf("AWS"));
  await page.locator('nav [href^="#search"]').click();
  await act(/Deploy to aws/, "Restore");
  await sees("Restored 1 entry");
  expect(repo.texts()).toEqual(["Releases go out on Fly.", "Deploy to aws."]);
  expect(repo.texts("--archived")).toEqual(["Deploy to AWS."]);
});

test("copying the short block after the full one leaves a rewrite judged by the full one", async () => {
  const sections = { conventions: "- Use pnpm.", progress: "- The invoice export runs nightly at two." };
  const repo = repoWith(sections);
  const { page, button } = await visit(repo, "context");
  for (const kind of ["Full", "Short"]) {
    await button(kind).click();
    const copy = button("Copy", page.locator(".block").first());
    await copy.waitFor();
    await Promise.all([page.waitForResponse("**/api/copied*"), copy.click()]);
  }
  repo.apply(memoryWith({ ...sections, progress: "- The invoice export runs nightly at three." }));
  expect(repo.texts("progress")).toEqual(["The invoice export runs nightly at three."]);
});

test("keys act on the marked row, only once it is in view, and the toast names it", async () => {
  const repo = repoWith({ conventions: bullets(60) });
  const { page, row, sees, focused } = await visit(repo);
  await row("Step 0 ").locator(".markdown").click();
  await row("Step 1 is").hover();
  const outline = (text) => row(text).evaluate((element) => getComputedStyle(element).outlineStyle);
  expect([await outline("Step 0 "), await outline("Step 1 is")]).toEqual(["solid", "none"]);
  await page.keyboard.press("x");
  await page.locator(".toast").getByText("Step 0 is done.").waitFor();

  const isInView = (text) =>
    row(text).evaluate((element) => {
      const { top } = element.getBoundingClientRect();
      return top >= 0 && top < innerHeight;
    });
  await eventually(focused).toMatch(/^Step 1 /);
  for (const key of ["m", "Tab", "Enter"]) await page.keyboard.press(key);
  await sees("Moved 1 entry");
  await eventually(() => isInView("Step 1 is")).toBe(true);
  await page.evaluate(() => scrollTo(0, 0));
  await page.keyboard.press("x");
  expect(await isInView("Step 1 is")).toBe(true);
  await page.keyboard.press("p");
  await sees("Pinned 1 entry");
  expect([repo.texts("conventions").length, repo.texts("progress")]).toEqual([58, ["Step 1 is done."]]);
});

test("a write that takes the place of one's own under the pointer is not undone", async () => {
  const repo = repoWith({});
  repo.ok("add", "issues", "Mine.");
  const { page, button, sees } = await visit(repo, "history");
  await sees("Mine.");
  await page.evaluate(() => {
    const timeline = document.querySelector(".timeline");
    new MutationObserver((_, observer) => {
      if (!timeline.textContent.includes("Theirs.")) return;
      observer.disconnect();
      timeline.querySelector("button").click();
    }).observe(timeline, { childList: true, subtree: true });
  });
  repo.ok("add", "issues", "Theirs.");
  await page.locator(".toast [role=alert]").waitFor();
  expect(repo.texts()).toEqual(["Mine.", "Theirs."]);
  await eventually(async () => {
    const answer = page.waitForResponse("**/api/undo*", { timeout: 5000 });
    await button("Undo", page.locator(".timeline")).click();
    return (await answer).ok();
  }).toBe(true);
  expect(repo.texts()).toEqual(["Mine."]);
});

test("undo returns a reworded proposal, which no longer counts as rejected", async () => {
  const repo = repoWith({});
  const reply = memoryBlock({ op: "add", section: "issues", text: "Mail is slow." });
  propose(repo, reply);
  const { page, row, act, button } = await visit(repo, "inbox");
  await act("Mail is slow.", "Edit");
  await page.locator("textarea").fill("Mail is slow on Mondays.");
  await button("Accept").click();
  await button("Undo", page.locator(".toast")).click();
  await row("Mail is slow.").waitFor();
  expect(repo.texts()).toEqual([]);

  await act("Mail is slow.", "Accept");
  await eventually(() => repo.json("inbox")).toEqual([]);
  repo.ok("remove", repo.idOf("Mail"));
  propose(repo, `Once more.\n\n${reply}`);
  expect(repo.json("inbox")).toMatchObject([{ text: "Mail is slow." }]);
});

test.each([
  ["a command", (repo) => repo.ok("update", repo.idOf("Redis"), "Sessions live in files."), ["infra", "cache"]],
  ["hand", (repo) => editByHand(repo, "Redis", "files"), ["cache"]],
])("an update whose entry was changed by %s is reworded into its own section", async (_, change, tags) => {
  const repo = repoWith({});
  repo.ok("add", "conventions", "Sessions live in Redis.", "--tag", "infra");
  propose(repo, memoryBlock({ op: "update", id: repo.idOf("Redis"), text: "Valkey holds them.", tags: ["cache"] }));
  change(repo);
  const { page, button, sees } = await visit(repo, "inbox");
  await button("Edit").click();
  await page.locator("textarea").fill("Valkey holds the carts.");
  await button("Add to Conventions").click();
  await sees("Nothing to review");
  expect(repo.json("list", "conventions").at(-1)).toMatchObject({ text: "Valkey holds the carts.", tags });
});

test("a draft follows its proposal when the chat revises that", async () => {
  const repo = repoWith({ conventions: "- Sessions live in Redis." });
  const update = { op: "update", id: repo.idOf("Redis") };
  propose(repo, memoryBlock({ ...update, text: "Sessions live in Valkey.", tags: ["cache"] }));
  const { page, button, sees } = await visit(repo, "inbox");
  await button("Edit").click();
  await page.locator("textarea").fill("Sessions live in Valkey 8.");
  propose(repo, memoryBlock({ ...update, text: "Sessions live in Dragonfly." }));
  await sees("The assistant revised this");
  await button("Accept").click();
  await sees("Nothing to review");
  expect(repo.json("list")).toMatchObject([
    { section: "conventions", text: "Sessions live in Valkey 8.", tags: ["cache"] },
  ]);
});

test("an outdated removal and an outdated summary say so", async () => {
  const repo = repoWith({ issues: "- Mail is slow." });
  const id = repo.idOf("Mail");
  propose(repo, memoryBlock({ op: "remove", id }, { op: "summary", text: "Began the export." }));
  repo.ok("remove", id);
  repo.ok("add", "summary", "Finished the export.");
  const { page, button } = await visit(repo, "inbox");
  const [removal, summary] = ["Mail is slow.", "Began"].map((hasText) => page.locator("[data-row]", { hasText }));
  expect(await removal.textContent()).toContain("No longer applies");
  expect(await button("Accept", removal).count()).toBe(0);
  expect(await summary.textContent()).toContain("A newer summary was written since");
});

test("a tick holds for one reply, a paste outlasts a slow Apply, and a secret can be removed", async () => {
  const repo = repoWith({ conventions: "- Use pnpm.\n- The password=k8Zq2vLx9TbW4r" });
  const { page, button, sees } = await visit(repo, "reply");
  const field = page.locator("textarea");
  const cutOff = (text) => memoryWith({ conventions: `- Use pnpm.\n- ${text}` }).split("## Known issues")[0];
  const tick = page.getByLabel("Take the sections that are there");
  await field.fill(cutOff("Dates are UTC."));
  await tick.check();
  await button("Apply").waitFor();
  await field.fill(cutOff("Prices are in cents."));
  await sees("Paste this back to the model");
  expect(await tick.isChecked()).toBe(false);

  await field.fill(memoryBlock({ op: "remove", id: repo.idOf("password") }));
  await page.route("**/api/apply*", async (route) => {
    await field.fill("The next reply.");
    await route.continue();
  });
  await button("Apply").click();
  await sees("Removed 1 entry");
  expect([repo.texts(), await field.inputValue()]).toEqual([["Use pnpm."], "The next reply."]);
});

test("typing stays in the editor through Esc and a move on disk, and can replace a hand edit", async () => {
  const lines = ["- Use pnpm.", "- Dates are UTC.", "- Prices are in cents.", "- Logs are JSON."];
  const repo = repoWith({ conventions: lines.join("\n") });
  const { page, act, button } = await visit(repo);
  await page.evaluate(() => delete Element.prototype.moveBefore);
  await act("Use pnpm", "Edit");
  await page.keyboard.type(" Not");
  await page.keyboard.press("Escape");
  await page.keyboard.type(" npm,");
  repo.write(MEMORY, memoryWith({ conventions: [...lines.slice(1), lines[0]].join("\n") }));
  await page.locator("[data-row]:last-child textarea").waitFor();
  await page.keyboard.type(" jx 2.");
  expect(await page.locator("textarea").inputValue()).toBe("Use pnpm. Not npm, jx 2.");

  editByHand(repo, "Use pnpm.", "Use pnpm 10.");
  await button("Replace the newer text").click();
  await eventually(() => repo.texts().slice(3)).toEqual(["Use pnpm. Not npm, jx 2."]);

  await act("Dates are UTC", "Edit");
  await page.keyboard.type(" Always.");
  editByHand(repo, "Dates are UTC.", "时间一律用本地时区。");
  await button("Replace the newer text").click();
  await eventually(() => repo.texts()[0]).toBe("Dates are UTC. Always.");
});

test("a move onto a twin keeps the pin and tags, and a table stays a table", async () => {
  const table = "| Plan | Seats |\n| ---- | ----- |\n| Free | three |\n| Team | fifty |";
  const repo = repoWith({ overview: table, issues: `- Mail is slow. <!-- ${daysAgo(1)} -->` });
  repo.ok("add", "progress", "Mail is slow.", "--pin", "--tag", "mail");
  const { page, act, button, sees } = await visit(repo);
  const pinned = page.locator("[data-section=progress] [data-row]");
  await pinned.hover();
  await button("Move", pinned).click();
  await button("Known issues", pinned).click();
  await sees("Moved 1 entry");
  expect(repo.json("list", "issues")).toMatchObject([{ pinned: true, tags: ["mail"] }]);

  await act("Seats", "Edit");
  await page.locator("textarea").fill(table.replace("fifty", "sixty"));
  await button("Save").click();
  await sees("Updated 1 entry");
  expect(repo.read()).toContain(`## Overview\n\n${table.replace("fifty", "sixty")}`);
  expect(repo.json("list", "overview")).toMatchObject([{ date: today() }]);
});

test("Enter and Esc only compose while an input method has them", async () => {
  const repo = repoWith({ conventions: "- 使用 pnpm。" });
  const { page, button, sees } = await visit(repo);
  // The second of each pair is Safari's, which ends the composition first.
  const compose = async (field) => {
    for (const key of ["Enter", "Escape"])
      for (const state of [{ isComposing: true }, { keyCode: 229 }])
        for (const ctrlKey of [false, true]) await field.dispatchEvent("keydown", { key, ctrlKey, ...state });
    expect(await field.evaluate((element) => element === document.activeElement)).toBe(true);
  };
  const writes = [];
  page.on("request", (request) => /api\/(add|apply)/.test(request.url()) && writes.push(request.url()));
  const field = page.locator("textarea");
  await button("New entry").click();
  await compose(field);
  await field.fill("shijian");
  await compose(field);
  await button("Cancel").click();

  await page.keyboard.press("3");
  await page.getByLabel("The model's reply").fill(memoryBlock({ op: "add", section: "issues", text: "邮件很慢。" }));
  await button("Apply").waitFor();
  await compose(field);

  await page.locator('nav [href^="#search"]').click();
  await page.getByRole("searchbox").fill("pnpm");
  await sees("matched pnpm");
  await compose(page.getByRole("searchbox"));
  expect(writes).toEqual([]);
});
