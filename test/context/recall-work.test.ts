import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { daysAgo, jsonLines, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

let chats = 0;

/** A project with these entries, and what a new chat is told after a tool call. Each text has a label, such as (a). */
function project(...entries) {
  const repo = tempRepo({ memory: memoryWith() });
  const operations = entries.map((entry) => ({ op: "add", section: "issues", ...entry }));
  if (operations.length > 0) expect(repo.apply(jsonLines(...operations), "--yes").status).toBe(0);
  function send(event) {
    const input = JSON.stringify({
      hook_event_name: "PostToolUse",
      session_id: `c${chats++}`,
      cwd: repo.dir,
      ...event,
    });
    const { stdout, stderr } = repo.run(["hook"], { input });
    expect(stderr).toBe("");
    const answer = JSON.parse(stdout || "{}");
    expect(answer.systemMessage).toBeUndefined();
    return answer.hookSpecificOutput?.additionalContext ?? "";
  }
  const labels = (context) => Array.from(context.matchAll(/\(([a-z])\)/g), ([, label]) => label).join("");
  const read = (file) => send({ tool_name: "Read", tool_input: { file_path: repo.path(file) } });
  return {
    ...repo,
    contextFor: read,
    touch: (file) => labels(read(file)),
    print: (stdout) =>
      labels(send({ tool_name: "Bash", tool_input: { command: "make 2>&1 | tail" }, tool_response: { stdout } })),
    archiveAll: () => repo.ok("archive", ...repo.json("list").map(({ id }) => id)),
    cacheFiles() {
      const top = path.join(repo.home, ".cache/claude-mem-md");
      const names = fs.readdirSync(top, { recursive: true }).map((name) => path.join(top, String(name)));
      return names.filter((name) => fs.statSync(name).isFile() && !name.includes("node-compile-cache"));
    },
  };
}

describe("files", () => {
  test("rules come before progress, then the narrower scope, then the newer", () => {
    const repo = project(
      { section: "progress", text: "(p) Rewrote the refunds.", paths: ["pay/api/refund.go"] },
      { section: "conventions", text: "(g) Wrap every returned value.", paths: ["*.go"] },
      { text: "(f) Amounts arrive as strings.", paths: ["pay/api"] },
      { text: "(o) Retries double the charge.", paths: ["pay/api/charge.go"], date: daysAgo(9) },
      { text: "(n) The clock is mocked.", paths: ["pay/api/charge.go"], date: daysAgo(1) },
    );
    repo.archiveAll();
    expect(repo.touch("pay/api/charge.go")).toBe("nof");
    expect(repo.touch("pay/api/refund.go")).toBe("fgp");
    expect(repo.touch("pay/api2/notes.txt")).toBe("");
  });

  test("a folder or glob in the text is no scope of an entry that has paths", () => {
    const repo = project(
      { text: "(a) Run `tools/env.ts` in engine/render, and keep `*.gen.ts`.", paths: ["engine/render/env.ts"] },
      { text: "(b) Nothing in engine/render may allocate." },
    );
    const search = (file) => repo.json("search", "--path", file).map(({ text }) => text[1]);
    expect(repo.touch("engine/render/gpu.gen.ts")).toBe("b");
    expect(search("engine/render/gpu.gen.ts")).toEqual(["b"]);
    expect(repo.touch("engine/render/env.ts")).toBe("ab");
    expect([repo.touch("tools/env.ts"), search("tools/env.ts")]).toEqual(["a", ["a"]]);
  });

  test("a folder in the text that holds most of the project is no scope", async () => {
    const repo = project(
      { text: "(a) Run the formatter in libs/engine." },
      { text: "(b) Nothing in libs/engine/gpu may allocate." },
      { text: "(c) Angles are radians.", paths: ["libs/engine/"] },
    );
    for (let n = 0; n < 60; n++) repo.write(`libs/engine/${n < 5 ? "gpu/" : ""}f${n}.ts`, "");
    repo.commit();
    // A hook waits only so long for git.
    await expect.poll(() => repo.touch("libs/engine/gpu/f0.ts"), { timeout: 30_000 }).toBe("bc");
  });

  test("a path in the text counts, unless it fits too many files", () => {
    const repo = project(
      { text: "(a) See `./lib/net/dial.rs:88` before changing retries." },
      { text: "(b) 导出走report/excel.py，不要改列顺序。" },
      { text: "(c) ledger.ts rounds half to even." },
      { text: "(d) Everything under src/ is exported from index.ts, as README.md says." },
      { text: "(e) handler.go must stay small." },
      { text: "(f) Never edit `*.pb.go` or anything in db/migrations/ by hand." },
    );
    for (const file of ["a/handler.go", "b/handler.go", "src/money/ledger.ts"]) repo.write(file, "");
    const expected = {
      "lib/net/dial.rs": "a",
      "server/report/excel.py": "b",
      "src/money/ledger.ts": "c",
      "src/money/old-ledger.ts": "",
      "src/money/index.ts": "",
      "docs/README.md": "",
      "README.md": "d",
      "a/handler.go": "",
      "api/user.pb.go": "f",
      "db/migrations/003.sql": "f",
    };
    expect(Object.fromEntries(Object.keys(expected).map((file) => [file, repo.touch(file)]))).toEqual(expected);
  });

  test("a replaced or removed entry is not recalled, and a secret is masked", () => {
    const repo = project({ text: "(a) job.rb runs hourly." }, { text: "(b) job.rb needs Redis." });
    repo.archiveAll();
    expect(repo.touch("job.rb")).toBe("ba");
    repo.ok("update", repo.idOf("(a)", "--archived"), "(c) job.rb runs daily.");
    repo.ok("remove", repo.idOf("(b)", "--archived"));
    expect(repo.touch("job.rb")).toBe("c");

    const token = `ghp_${"aB3dE5gH7j".repeat(3)}K9mN2p`;
    repo.write(MEMORY, repo.read().replace("runs daily", `signs in with ${token}`));
    expect(repo.contextFor("job.rb")).toContain("signs in with [secret]");
    expect(repo.cacheFiles().filter((file) => /cues-pages/.test(file) && repo.read(file).includes(token))).toEqual([]);
  });

  test("a personal entry counts by its glob, unless the personal memory is off", () => {
    const repo = project();
    repo.ok("add", "--global", "conventions", "(a) I like f-strings.", "--path", "*.py");
    repo.ok("add", "--global", "conventions", "(b) My tasks.py is private.");
    expect(repo.touch("tasks.py")).toBe("a");
    repo.userConfig({ personal: false });
    expect(repo.touch("tasks.py")).toBe("");
  });
});

describe("output", () => {
  const entries = [
    { text: "(a) `could not bind to 0.0.0.0:8080: address in use` is a server left over from the tests." },
    { text: "(b) The importer stops with cannot allocate memory in static TLS block on ARM." },
    { text: "(c) 部署时报 Host key verification failed，先把跳板机加进 known_hosts。" },
    { text: "(d) 提示「第 3 行日期格式不正确」是 Excel 把日期存成了数字。" },
    { text: "(e) \"No module named 'lxml'\" means that the extras were skipped." },
    { text: "(f) ERR_PNPM_OUTDATED_LOCKFILE follows any edit of a catalog." },
    { text: "(g) A worker that ends with exit code 139 has loaded two copies of the driver." },
    { text: "(h) CartStore and PriceFeed wait for each other at start." },
    { section: "conventions", text: "(i) Run `make lint --keep-going` and throw only AppError." },
  ];

  test("a message may begin with a call, which alone is no message", () => {
    const repo = project(
      { text: "(a) Saving fails with `flush() may only run inside a transaction`." },
      { text: "(b) `Patch(es) ... not found in the registry` means a stale lock file." },
      { text: "(c) Imports crash with `sum(cell) for cell in every sheet`." },
    );
    expect(repo.print("ValueError: flush() may only run inside a transaction")).toBe("a");
    expect(repo.print("Error: Patch(es) audio not found in the registry")).toBe("b");
    expect(repo.print("Traceback\n    sum(cell) for cell in every sheet\nKeyError: 3")).toBe("");
  });

  test("a quotation that opens a known issue is its symptom, though it has no word of failure", () => {
    const repo = project(
      { text: "`all workers are asleep` follows a reload during a backup (a)." },
      { text: "(b) A slow start goes away with `rake warm the caches`." },
    );
    expect(repo.print("fatal error: all workers are asleep")).toBe("a");
    expect(repo.print("$ rake warm the caches\nfatal error: disk full")).toBe("");
  });

  test("an error is known despite other numbers, colours, prefixes and wrapping", () => {
    const repo = project(...entries);
    repo.archiveAll();
    const filler = "compiling a module\n".repeat(20_000);
    const expected = {
      "\x1b[1;31mcould not\x1b[0m bind to 127.0.0.1:41873: address in use": "a",
      "ImportError: /opt/libgomp.so.1: cannot allocate memory\n    in static TLS block": "b",
      "deploy-1 | Host key verification failed.\r\n": "c",
      '{\n  "message": "第 118 行日期格式不正确",\n  "ok": false\n}': "d",
      [`${filler}ModuleNotFoundError: No module named 'lxml'`]: "e",
      [` ERR_PNPM_OUTDATED_LOCKFILE  Install failed\n${filler}`]: "f",
      "ERROR: worker 3 stopped, exit code: 139": "g",
      "Error: circular wait\n  cartStore -> priceFeed -> cartStore": "h",
    };
    expect(Object.keys(expected).map(repo.print)).toEqual(Object.values(expected));
  });

  test("other errors, and the same words in source, history or a passing test, get nothing", () => {
    const repo = project(...entries);
    const outputs = [
      "ModuleNotFoundError: No module named 'yaml'",
      "ERROR: worker 139 stopped, exit code: 2",
      "AppError: no such user\nCommand failed: make lint --keep-going",
      "TypeError: x is undefined\n    at CartStore.add (cart.js:3)\n    at PriceFeed.tick (feed.js:9)",
      '\treturn fmt.Errorf("could not bind to %s: address in use", addr)',
      "ssh.go:12:\t// Host key verification failed is final",
      "@@ -1,2 +1,2 @@\n-Host key verification failed\n+第 1 行日期格式不正确",
      "4be91c0 Explain Host key verification failed",
      "  ✓ reports Host key verification failed (3 ms)\n0 failed",
      repo.read(),
    ];
    expect(outputs.filter(repo.print)).toEqual([]);
  });
});

describe("the cached tables", () => {
  test("follow a command, a hand edit and a new archive file at once", async () => {
    const repo = project({ text: "(a) boot.c is generated." });
    repo.archiveAll();
    // Times as recent as this are not trusted, and so no listing is saved.
    await new Promise((resolve) => setTimeout(resolve, 2100));
    expect(repo.touch("boot.c")).toBe("a");
    expect(repo.cacheFiles().filter((file) => file.endsWith("archive-listing"))).toHaveLength(1);

    const archived = `.claude-mem/${repo.json("list", "--archived")[0].file}`;
    repo.write(archived, repo.read(archived).replace("(a)", "(b)"));
    expect(repo.touch("boot.c")).toBe("b");
    repo.write(".claude-mem/archive/2020-01-01-archive.md", "## Progress (aged)\n\n- (c) Ported boot.c.\n");
    expect(repo.touch("boot.c")).toBe("bc");
    repo.ok("add", "issues", "(d) Watch the stack.", "--path", "boot.c");
    expect(repo.touch("boot.c")).toBe("dbc");
    repo.write(MEMORY, repo.read().replace("(d)", "(e)"));
    expect(repo.touch("boot.c")).toBe("ebc");
  });

  test("drop an entry when only its purge marker arrives", async () => {
    const repo = project({ text: "(a) seed.sql holds real addresses." });
    repo.archiveAll();
    repo.commit();
    const before = repo.files();
    repo.ok("purge", repo.idOf("(a)", "--archived"), "--yes");
    const markers = Object.entries(repo.files()).filter(([name]) => !(name in before));
    repo.git("checkout", ".");
    for (const [name] of markers) fs.rmSync(repo.path(`.claude-mem/${name}`));
    expect(repo.touch("seed.sql")).toBe("a");
    for (const [name, text] of markers) repo.write(`.claude-mem/${name}`, text);
    expect(repo.touch("seed.sql")).toBe("");
  });

  test("are rebuilt when damaged, and erased by purge", () => {
    const repo = project({ text: "(a) vault.kt names the customer Quillfeather." }, { text: "(b) vault.kt is slow." });
    repo.archiveAll();
    expect(repo.touch("vault.kt")).toBe("ba");
    for (const file of repo.cacheFiles().filter((name) => name.endsWith("cues-pages")))
      repo.write(file, repo.read(file).replace("(a)", "(z)"));
    expect(repo.touch("vault.kt")).toBe("ba");

    repo.ok("purge", repo.idOf("(a)", "--archived"), "--yes");
    expect(repo.touch("vault.kt")).toBe("b");
    expect(repo.cacheFiles().filter((file) => repo.read(file).includes("Quillfeather"))).toEqual([]);
  });
});
