import fs from "node:fs";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import which from "which";
import { startPage } from "../support/page.js";
import { PROJECT, tempRepo } from "../support/repo.js";

const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await which("chromium"), args: OFFLINE });
}, 60_000);
afterAll(() => browser?.close());

export const eventually = (read) => expect.poll(read, { timeout: 20_000 });

export function example(name = "orders") {
  const repo = tempRepo();
  fs.cpSync(path.join(PROJECT, "examples", name, "memory"), repo.path(".claude-mem"), { recursive: true });
  repo.commit();
  return { repo, reply: fs.readFileSync(path.join(PROJECT, "examples", name, "reply.md"), "utf8") };
}

/** The page of `repo`. A script error, a breach of the policy or a request to elsewhere fails the test. */
export async function visit(repo, view = "memory", options = {}) {
  const server = await startPage(repo);
  const context = await browser.newContext({
    viewport: { width: 1400, height: 900 },
    locale: "en-US",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.url.origin) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${server.url}#${view}`);
  await page.locator("h1").waitFor();
  const row = (text) =>
    page.locator("[data-row]").filter({
      has: page.locator(":scope > .markdown, :scope > div > .markdown, :scope > .former", { hasText: text }),
    });
  const button = (name, scope = page) => scope.getByRole("button", { name, exact: true });
  return {
    page,
    server,
    row,
    button,
    sees: (text) => page.getByText(text).first().waitFor(),
    focused: () => page.evaluate(() => document.activeElement.textContent),
    async act(text, name) {
      await row(text).hover();
      await button(name, row(text)).click();
    },
  };
}
