// Playwright drives only its own build of Firefox, so Debian's is driven over WebDriver BiDi.
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { propose, startPage } from "../support/page.js";
import { tempRepo } from "../support/repo.js";

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

test("the main flows pass in Firefox", async () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
  const server = await startPage(repo);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: await which("firefox-esr"),
    env: repo.env,
    timeout: 120_000,
    defaultViewport: { width: 1400, height: 900 },
    // The page's address needs no look-up, and Firefox's own services must reach nothing.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const sees = (text, selector = "main") =>
    eventually(() => page.$$eval(selector, (all) => all.map((each) => each.textContent).join())).toContain(text);
  const click = (label) => page.locator(`::-p-xpath(//button[normalize-space()="${label}"])`).click();
  const open = (view) => page.locator(`nav a[href^="#${view}"]`).click();
  const type = async (selector, text) => {
    await page.waitForSelector(selector);
    await page.type(selector, text);
  };
  const pressOn = async (text, key) => {
    await sees(text, ".entry");
    await page.locator(`.entry ::-p-text(${text})`).click();
    await page.keyboard.press(key);
  };

  await page.goto(server.url.href);
  await click("New entry");
  await type("textarea", "Refunds take 三天");
  await click("Add");
  await pressOn("Refunds", "e");
  await type("textarea", " at most");
  await click("Save");
  await pressOn("at most", "x");
  await sees("Archived", ".toast");
  expect(repo.texts("conventions")).toEqual([]);

  await open("search");
  await type("[type=search]", "refunds");
  await sees("Best match first");
  await click("Restore");
  await eventually(() => repo.texts("conventions")).toEqual(["Refunds take 三天 at most"]);

  await open("reply");
  await type("textarea", memoryBlock({ op: "add", section: "progress", text: "The cart is done." }));
  await sees("The cart is done.", ".preview");
  await click("Apply");
  await eventually(() => repo.texts("progress")).toEqual(["The cart is done."]);

  await open("inbox");
  propose(repo, memoryBlock({ op: "add", section: "issues", text: "Mail is slow." }));
  await click("Accept");
  await sees("Nothing to review");
  expect(repo.texts("issues")).toEqual(["Mail is slow."]);
  await open("history");
  await sees("Mail is slow.");
  await page.locator("main ::-p-text(Undo)").click();
  await eventually(() => repo.texts("issues")).toEqual([]);

  await open("context");
  await sees("The cart is done.", ".block pre");
  await click("Copy");
  await sees("Copied");
  expect(faults).toEqual([]);
});
