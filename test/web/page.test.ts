import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { propose, startPage } from "../support/page.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const memory = memoryWith({ conventions: "- Use pnpm.", summary: "- Chose pnpm." });
const ADD = JSON.stringify({ section: "issues", text: "Planted." });

async function served() {
  const repo = tempRepo({ memory });
  return { repo, ...(await startPage(repo)) };
}

test("everything needs the token, which is new each time", async () => {
  const { repo, url, request } = await served();
  const other = await startPage(repo);
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  for (const query of ["", "?token=", url.search.slice(0, -1), other.url.search]) {
    for (const file of ["/", "/page.js", "/style.css", "/changes"])
      expect((await request(file + query)).status).toBe(403);
    expect((await request(`/api/add${query}`, { body: ADD })).status).toBe(403);
  }
  expect((await request(url.href)).status).toBe(200);
  expect(repo.read()).toBe(memory);
});

test("a foreign Host or Origin is refused even with the token", async () => {
  const { repo, url, request } = await served();
  const add = async (headers) => (await request(`/api/add${url.search}`, { body: ADD, headers })).status;
  for (const host of ["example.com", `localhost.example.com:${url.port}`, `127.0.0.1.example.com:${url.port}`])
    expect(await add({ host, origin: `http://${host}` })).toBe(403);
  for (const origin of ["http://example.com", "null", "http://127.0.0.1:1"]) expect(await add({ origin })).toBe(403);
  expect(repo.read()).toBe(memory);
  expect(await add({ host: `localhost:${url.port}`, origin: `http://localhost:${url.port}` })).toBe(200);
  expect(repo.texts("issues")).toEqual(["Planted."]);
});

test("the policy allows only the page's own files, and the token reaches no cache or referrer", async () => {
  const { url, request } = await served();
  const { headers } = await request(url.href);
  expect(headers["content-security-policy"].split("; ").sort()).toEqual([
    "base-uri 'none'",
    "connect-src 'self'",
    "default-src 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "img-src 'self'",
    "script-src 'self'",
    "style-src 'self'",
  ]);
  expect(headers).toMatchObject({ "cache-control": "no-store", "referrer-policy": "no-referrer" });
});

test.runIf(process.platform === "linux")("the browser is started with an address that works once", async () => {
  const repo = tempRepo({ memory });
  const [opener, opened] = [path.join(repo.top, "bin/xdg-open"), path.join(repo.top, "opened")];
  fs.writeFileSync(opener, `#!/bin/sh\nprintf %s "$1" > "${opened}"\n`, { mode: 0o755 });
  const { url, request } = await startPage(repo, ["--port", "0"]);
  await expect.poll(() => repo.exists(opened) && repo.read(opened), { timeout: 20_000 }).toContain(url.origin);
  expect(repo.read(opened)).not.toContain(url.search);
  expect((await request(repo.read(opened))).headers.location).toBe(`/${url.search}`);
  expect((await request(repo.read(opened))).status).toBe(403);
});

test("a port in use is named, and without --port a free one is taken", async () => {
  const repo = tempRepo({ memory });
  const server = net.createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address();
  const result = repo.run(["ui", "--no-open", "--port", String(port)]);
  expect([result.status, result.stdout]).toEqual([1, ""]);
  expect(result.stderr).toContain(`Port ${port} is already in use.\nGive another with --port`);
  expect(repo.run(["ui", "--port", "70000"]).status).toBe(2);

  const [first, second] = [await startPage(repo, ["--no-open"]), await startPage(repo, ["--no-open"])];
  expect(second.url.port).not.toBe(first.url.port);
  expect((await second.request(second.url.href)).status).toBe(200);
});

test("a broken memory is named with its line, at the start and later", async () => {
  const { repo, call } = await served();
  const broken = memory.replace("- Use", "<<<<<<< HEAD\n- Use");
  repo.write(MEMORY, broken);
  for (const answer of [await call("state"), await call("add", JSON.parse(ADD))])
    expect(answer).toMatchObject({ code: "conflict", file: MEMORY, line: 7 });
  const result = repo.run(["ui", "--no-open", "--port", "0"]);
  expect(result.status).toBe(1);
  expect(result.stderr).toContain(`${MEMORY}:7: A merge conflict marker`);
  expect(repo.read()).toBe(broken);
});

test("a malformed request is refused, and the page cannot purge", async () => {
  const { repo, url, request, call } = await served();
  expect((await request(`/api/add${url.search}`, { body: "{" })).text).toContain("bad-json");
  expect(await call("add", { section: "nowhere", text: "x" })).toMatchObject({ code: "bad-request" });
  const operation = { op: "purge", id: repo.idOf("Use pnpm") };
  expect(await call("change", { operation, seen: "Use pnpm." })).toMatchObject({ code: "bad-request" });
  const reply = "x".repeat(2 * 1024 * 1024 + 1);
  expect(await call("preview", { reply, prune: false, partial: false })).toMatchObject({ code: "too-large" });
  expect(repo.read()).toBe(memory);
});

test("a change from a stale view is refused, even if the id is still the same", async () => {
  const { repo, call } = await served();
  const id = repo.idOf("Use pnpm");
  const edited = memory.replace("Use pnpm.", "Use PNPM");
  repo.write(MEMORY, edited);
  expect(repo.idOf("PNPM")).toBe(id);
  for (const operation of [
    { op: "update", id, text: "Use yarn." },
    { op: "move", id, section: "issues" },
    { op: "archive", id, reason: "aged" },
  ])
    expect(await call("change", { operation, seen: "Use pnpm." })).toMatchObject({ code: "stale" });
  expect(repo.read()).toBe(edited);
});

test("an undo takes back the write that it names, and never a newer one", async () => {
  const { repo, call } = await served();
  const { time } = await call("add", { section: "issues", text: "Mine." });
  repo.ok("add", "issues", "Theirs.");
  expect(await call("undo", { time })).toMatchObject({ code: "newer-write" });
  expect(repo.texts("issues")).toEqual(["Mine.", "Theirs."]);
  repo.ok("undo");
  await call("undo", { time });
  expect(repo.read()).toBe(memory);
});

test("a reply or a proposal is refused if it would replace text that the user has not seen", async () => {
  const { repo, call } = await served();
  const input = { reply: memoryBlock({ op: "summary", text: "Chose yarn." }), prune: false, partial: false };
  propose(repo, input.reply);
  const [{ effect }, { inbox }] = [await call("preview", input), await call("state")];
  repo.ok("summary", "Chose bun.");
  expect(await call("apply", { ...input, effect })).toMatchObject({ code: "stale" });
  expect(await call("accept", { id: inbox[0].id, seen: ["Chose pnpm."] })).toMatchObject({ code: "stale" });
  expect(await call("acceptAll", { ids: [inbox[0].id], seen: ["Chose pnpm."] })).toMatchObject({ code: "stale" });
  expect(repo.texts("summary")).toEqual(["Chose bun."]);
});

test("a hand edit and a proposal are each announced to a waiting page", async () => {
  const { repo, url, request } = await served();
  const count = async (seen) => Number((await request(`/changes${url.search}&seen=${seen}`)).text);
  for (const change of [
    () => propose(repo, memoryBlock({ op: "add", section: "issues", text: "Mail is slow." })),
    () => repo.write(MEMORY, memory.replace("Use pnpm", "Use bun")),
  ]) {
    const seen = await count(-1);
    change();
    await expect.poll(() => count(seen), { timeout: 20_000 }).toBeGreaterThan(seen);
  }
});

test("looking changes neither the files nor the revision", async () => {
  const { repo, call } = await served();
  const revision = await call("revision");
  await call("state");
  expect((await call("search", { query: "pnpm", page: 0, all: true })).rows).toHaveLength(2);
  expect(await call("revision")).toBe(revision);
  expect(fs.readdirSync(repo.path(".claude-mem"))).toEqual(["memory.md"]);
});

test("the archive's pages hold each entry once, across files", async () => {
  const { repo, call } = await served();
  const texts = Array.from({ length: 75 }, (_, n) => `Step ${n}.`);
  for (const day of [1, 2, 3]) {
    const items = texts.slice((day - 1) * 25, day * 25).map((text) => `- ${text}\n`);
    repo.write(`.claude-mem/archive/2026-01-0${day}-archive.md`, `## Progress (aged)\n\n${items.join("")}`);
  }
  const pages = await Promise.all([0, 1, 2].map((page) => call("archive", { page })));
  expect(pages.flatMap(({ rows }) => rows.map(({ entry }) => entry.text))).toEqual(texts.toReversed());
  expect(pages.map(({ hasMore }) => hasMore)).toEqual([true, true, false]);
});

test("a notice names the page's own control, and no command", async () => {
  const { repo, call, request, url } = await served();
  const reply = `You could add {"op":"add","section":"issues","text":"Lag."} later.\n\n${memoryBlock({ op: "summary", text: "Done." })}`;
  const body = JSON.stringify({ reply, prune: false, partial: false });
  for (const [language, step] of [
    ["en", "paste that operation alone"],
    ["zh", "请单独粘贴该操作"],
  ]) {
    const { notices } = JSON.parse((await request(`/api/preview${url.search}&language=${language}`, { body })).text);
    expect(notices).toEqual([expect.stringContaining(step)]);
  }
  repo.ok("setup", "claude");
  const { notices } = await call("add", { section: "issues", text: "A long story. ".repeat(800) });
  expect(notices).toEqual([expect.stringContaining("Context shows")]);
});

test("a reply about a replaced entry is told the new id, and not to restore the old entry", async () => {
  const { repo, call } = await served();
  const id = repo.idOf("Use pnpm");
  repo.ok("update", id, "Use yarn.");
  const reply = memoryBlock({ op: "update", id, text: "Use bun." });
  const { hint } = await call("preview", { reply, prune: false, partial: false });
  expect(hint).toBe(`If the change still applies, use the id ${repo.idOf("Use yarn").slice(0, 6)}.`);
});
