import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const WORDS = `refund refunds webhook timeout retry retried queue ledger the of IT OAuth2 Next.js parseOrder café built
  dying flies authentication auth 退款 回调 超时的 重试队列 表 \`loadLedger\` \`db/*.sql\` src/pay/refund.ts src\\pay\\queue.ts
  pay/ refund.ts Makefile ERR_LEDGER_LOCKED fails`.split(/\s+/);
const ERRORS = ["cannot lock the ledger row", "no such refund queue here", "连接退款队列失败"];
const PATHS = ["src/pay/refund.ts", "src/pay/", "src/**/*.ts", "lib/queue.ts", "src"];
const RETOLD = ["- ERR_STOCK_FROZEN comes from a stuck job.\n", "- RateGuard sends 429s after ten calls.\n"];
const SECRET = "password: Zq8!rT2#vLm9";

const anyWord = fc.oneof(fc.constantFrom(...WORDS), fc.stringMatching(/^[a-f]{2,5}$/));
const anySentence = (minLength: number) =>
  fc.array(anyWord, { minLength, maxLength: 12 }).map((words) => words.join(" "));
const anyEntry = fc
  .tuple(anySentence(6), fc.nat(60), fc.nat(20), fc.integer({ min: 1, max: 3 }))
  .map(([text, rare, scope, day]) => {
    const extra = rare < ERRORS.length ? ` fails with "${ERRORS[rare]} ${scope}"` : rare === 9 ? ` ${SECRET}` : "";
    const fields = PATHS[scope] ? ` path:${PATHS[scope]}` : scope === 9 ? " #billing" : "";
    return `- Note ${text}${extra} <!-- 2026-05-0${day}${fields} -->\n`;
  });
const HEADINGS = ["Known issues (aged)", "Progress (aged)", "Conventions (aged)", "Progress (replaced)"];
const fileName = (number: number) => `.claude-mem/archive/2026-06-${10 + number}-archive.md`;
const printFile = (number: number, lines: string[]) =>
  `# Archive\n\n## ${HEADINGS[(number >> 1) % 4]}\n\n${lines.join("")}`;

/** A project whose archive is large enough for a first answer to come before the indexes. */
function project(seed: number) {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Refunds go through the queue." }) });
  const lines = fc.sample(anyEntry, { seed, numRuns: 2500, unbiased: true });
  // Neighbouring files share a few entries, of which one copy counts.
  for (let at = 0; at < 8; at++) repo.write(fileName(at), printFile(at, lines.slice(at * 300, at * 300 + 305)));
  repo.write(fileName(16), printFile(16, RETOLD));
  const cache = path.join(repo.home, ".cache");
  const listCache = () => (fs.existsSync(cache) ? fs.readdirSync(cache, { recursive: true }).map(String) : []);
  const hasCache = (name: string) => listCache().some((file) => file.endsWith(name));
  // No cache can be made under a file, so each answer there is a first one.
  repo.write(path.join(repo.top, "file"), "");
  const uncached = { XDG_CACHE_HOME: path.join(repo.top, "file") };

  let chats = 0;
  const hook = (event) => (env) => {
    const input = JSON.stringify({ session_id: `c${chats++}`, cwd: repo.dir, ...event });
    return repo.run(["hook"], { input, env }).stdout;
  };
  const search =
    (...args: string[]) =>
    (env) =>
      repo.run(["search", ...args, "-n", "30", "--json", "--explain"], { env }).stdout;
  const tool = (fields) => hook({ hook_event_name: "PostToolUse", ...fields });
  const print = (stdout: string) =>
    tool({ tool_name: "Bash", tool_input: { command: "make" }, tool_response: { stdout } });
  const sentences = fc.sample(anySentence(1), { seed, numRuns: 4, unbiased: true });
  const questions = [
    ...sentences.map((text) => search(text)),
    search("IT"),
    search("build die fly Zq8 in May", "--all"),
    search("refund", "--tag", "billing"),
    ...["src/pay/refund.ts", "pay/", "src/**/queue.ts"].map((file) => search("queue", "--path", file)),
    ...[`Why "${ERRORS[0]} 3"?`, "Call `loadLedger` from refund.ts"].map((text) => search(text, "--relevant")),
    hook({ hook_event_name: "UserPromptSubmit", prompt: `又是“${ERRORS[2]} 3”` }),
    ...["src/pay/queue.ts", "db/a.sql"].map((file) =>
      tool({ tool_name: "Read", tool_input: { file_path: repo.path(file) } }),
    ),
    ...ERRORS.map((error) => print(`Error: ${error}`)),
    print("Error: gave up (err_stock_frozen)"),
    print("Error: status 429 from RateGuard"),
  ];
  return {
    ...repo,
    lines,
    cache,
    uncached,
    hasCache,
    listCache,
    answers: (env = {}) => questions.map((ask) => ask(env)),
    firstAnswers: () => questions.map((ask) => ask(uncached)),
    async caughtUp() {
      while (hasCache("catching-up")) await sleep(50);
    },
  };
}

test.each(process.env.CMEM_LONG ? [4217, 4218, 4219] : [4217])(
  "answers are the same with no index, a new one and an updated one (seed %i)",
  async (seed) => {
    const repo = project(seed);
    const first = repo.firstAnswers();
    expect(first.flatMap((answer, at) => (answer.length < 20 ? at : []))).toEqual([]);
    expect(first.join()).not.toContain("vLm9");
    repo.ok("search", "refund");
    await repo.caughtUp();
    expect([repo.hasCache("archive-index"), repo.hasCache("archive-cues")]).toEqual([true, true]);
    const stampPages = () =>
      repo
        .listCache()
        .flatMap((file) => (/archive-\w+-pages$/.test(file) ? fs.statSync(path.join(repo.cache, file)).mtimeMs : []));
    const stamps = stampPages();
    expect(repo.answers()).toEqual(first);
    expect(stampPages()).toEqual(stamps);

    fs.rmSync(repo.path(fileName(2)));
    repo.write(fileName(4), printFile(4, repo.lines.slice(1000, 1100).reverse()));
    repo.write(fileName(9), printFile(9, [...repo.lines.slice(2430), ...repo.lines.slice(20, 40)]));
    repo.ok("restore", repo.json("search", "ledger webhook")[0].id);
    const updated = repo.answers();
    expect(updated).not.toEqual(first);
    expect(updated).toEqual(repo.firstAnswers());
  },
  300_000,
);

test("status and check say the same before the archive is indexed as after", async () => {
  const repo = project(2);
  const retired = repo.lines[2000].replace(/ <!--.*\n/, "");
  repo.write(".claude-mem/memory.md", memoryWith({ progress: `${retired}\n${repo.lines[700]}` }));
  const ask = (env = {}) => ["check", "status"].map((command) => repo.run([command, "--json"], { env }).stdout);
  const first = ask(repo.uncached);
  const codes = JSON.parse(first[0]).map(({ code }) => code);
  expect(codes.filter((code) => code === "retired")).toHaveLength(1);
  expect(codes).toContain("secret");
  expect(JSON.parse(first[1]).archive.files).toBe(9);
  repo.ok("status");
  await repo.caughtUp();
  expect(repo.hasCache("catalogue")).toBe(true);
  fs.appendFileSync(repo.path(fileName(0)), "\n");
  expect(ask()).toEqual(first);
});

test("a damaged page is noticed", async () => {
  const repo = project(1);
  const found = repo.ok("search", "refund webhook");
  await repo.caughtUp();
  const pages = path.join(
    repo.cache,
    repo.listCache().find((file) => file.endsWith("archive-index-pages")),
  );
  fs.writeFileSync(pages, fs.readFileSync(pages, "latin1").replaceAll("Note", "Nope"), "latin1");
  expect(repo.ok("search", "refund webhook")).toBe(found);
});

test("the process that indexes does not bring back a cache that was removed", async () => {
  const repo = project(1);
  const isRunning = () => repo.exec("ps", ["-eo", "args"]).stdout.includes(`-C ${repo.dir} check`);
  repo.ok("search", "refund");
  fs.rmSync(repo.cache, { recursive: true, maxRetries: 3 });
  while (isRunning()) await sleep(50);
  expect(repo.listCache()).toEqual([]);
});

test("after a process that did not finish, a search makes the index itself", () => {
  const repo = project(1);
  repo.ok("list");
  const lock = path.join(
    repo.cache,
    path.dirname(repo.listCache().find((file) => file.endsWith("owner"))),
    "indexes-catching-up",
  );
  fs.writeFileSync(lock, "");
  fs.utimesSync(lock, 0, 0);
  repo.ok("search", "refund");
  expect(repo.hasCache("archive-index")).toBe(true);
  expect(fs.statSync(lock).mtimeMs).toBe(0);
});
