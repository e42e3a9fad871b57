import fs from "node:fs";
import { expect, test } from "vitest";
import { bullets, daysAgo, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const FACTS = [
  "Refunds are approved by the ledger service.",
  "退款走账本服务，不直接调网关。",
  "用Redis做会话缓存。",
  "請求書は毎月末に発行する。",
  "Call fetchUserProfile before rendering.",
  "Webhooks live in src/billing/hooks.ts.",
  "The codec is written in C++.",
  "The desktop client is written in C#.",
  "Authentication goes through the café proxy.",
];
const STORE = memoryWith({ progress: FACTS.map((fact) => `- ${fact}`).join("\n") });
const found = (repo, ...args) => repo.json("search", ...args).map(({ text }) => text);

test("each way of writing finds its entry, and only that", () => {
  const repo = tempRepo({ memory: STORE });
  const queries = {
    refunding: 0,
    退款: 1,
    账: 1,
    redis: 2,
    会话: 2,
    請求書: 3,
    "user profile": 4,
    FETCHUSERPROFILE: 4,
    "billing/hooks.ts": 5,
    "c++": 6,
    "C#": 7,
    auth: 8,
    cafe: 8,
    '"(ledger* AND [': 0,
    ＲＥＤＩＳ: 2,
  };
  const { stdout } = repo.run(["search", "--batch"], {
    input: `${[...Object.keys(queries), "", "*?", "发货"].join("\r\n")}\r\n`,
  });
  const results = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).map(({ text }) => text));
  expect(results).toEqual([...Object.values(queries).map((index) => [FACTS[index]]), [], [], []]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("aged and personal entries are found; replaced and removed ones only with --all, marked", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Queue aged\n- Queue removed\n- Queue live" }) });
  repo.ok("archive", repo.idOf("aged"));
  repo.ok("remove", repo.idOf("removed"));
  repo.ok("add", "progress", "Queue personal", "--global");
  const places = (...args) =>
    Object.fromEntries(repo.json("search", "queue", ...args).map(({ text, place }) => [text, place]));
  expect(places()).toEqual({ "Queue aged": "archive", "Queue live": "memory", "Queue personal": "personal" });
  expect(Object.keys(places("--no-personal"))).toHaveLength(2);
  expect(repo.ok("search", "queue", "--all")).toContain("[removed] Queue removed");
  const [, id, file, line] = repo.ok("search", "aged").match(/^(\w+) .*\n.* (\S+):(\d+)/);
  expect(repo.read(file).split("\n")[line - 1]).toBe("- Queue aged");
  repo.ok("restore", id);
  expect(places()["Queue aged"]).toBe("memory");
});

test("filters, the limit and dates in the query", () => {
  const repo = tempRepo({
    memory: memoryWith({
      issues: "- Deploy broke <!-- 2025-03-09 #Ops -->",
      progress: bullets(8, (n) => `Deploy ${n}`),
    }),
  });
  expect(found(repo, "deploy")).toHaveLength(5);
  expect(found(repo, "deploy", "--limit", "20")).toHaveLength(9);
  for (const filter of [
    ["--section", "issues"],
    ["--tag", "#ops"],
    ["--until", "2025-12-31"],
  ])
    expect(found(repo, "deploy", ...filter)).toEqual(["Deploy broke"]);
  expect(found(repo, "deploy", "--since", daysAgo(2))).toEqual(["Deploy 7", "Deploy 6"]);
  for (const query of ["deploy on 9 March 2025", "2025年3月9日的 deploy"])
    expect(found(repo, query)[0]).toBe("Deploy broke");
});

test("recency and priority only nudge, by weights that are settings, and --explain adds up", () => {
  const repo = tempRepo({
    memory: memoryWith({
      progress: `- Cache eviction policy <!-- 2020-01-01 -->\n- Cache size <!-- ${daysAgo(30)} pinned -->`,
    }),
  });
  const [first, second] = repo.json("search", "cache eviction", "--explain");
  const { words, neighbours, recency, priority } = second.explanation;
  expect(first.text).toBe("Cache eviction policy");
  expect([recency, priority]).toEqual([0.025, 0.05]);
  expect(second.score).toBeCloseTo((words + neighbours) * 1.075);
  repo.write(".claude-mem/config.json", '{"recencyWeight": 50}');
  expect(found(repo, "cache eviction")[0]).toBe("Cache size");
});

test("matches are highlighted", () => {
  expect(tempRepo({ memory: STORE }).run(["search", "退款"], { env: { FORCE_COLOR: "1" } }).stdout).toContain(
    "\x1b[33m退款\x1b[39m",
  );
});

test("inject --for recalls what is relevant, and nothing for small talk", () => {
  const chatty =
    "- Thanks to caching, the tests go on running.\n- One time, errors piled up.\n- 今天发现分页从 0 开始。\n- 可以继续使用旧的构建脚本。";
  const repo = tempRepo({
    memory: memoryWith({
      conventions: "- Rule",
      progress: FACTS.map((fact) => `- ${fact}`).join("\n"),
      issues: chatty,
      summary: "- Last time",
    }),
  });
  repo.ok("archive", repo.idOf("Refunds"));
  const recalled = (text) => repo.json("inject", "--for", text).recalled.map((entry) => entry.text);
  expect(repo.ok("inject", "--for", "who approves a refund?")).toMatch(/Rule[\s\S]*Last time[\s\S]*\[\w{6}\] Refunds/);
  expect(recalled("退款是怎么处理的？")).toEqual([FACTS[1]]);
  expect(recalled("The billing webhooks fail on retries, can you have a look?")).toEqual([FACTS[5]]);
  for (const text of [
    "thanks, go on",
    "ok continue please",
    "好的，继续",
    "可以",
    "one more time",
    "any errors?",
    "今天先到这里",
    "",
    "compose a haiku about autumn leaves and a lonely client at dusk",
  ])
    expect(recalled(text), text).toEqual([]);
});

test("a recalled entry is spared by age, and goes last at the threshold", () => {
  const repo = tempRepo({
    memory: memoryWith({ progress: `- Zeppelin docking <!-- 2020-01-01 -->\n${bullets(190)}` }),
  });
  repo.ok("search", "zeppelin");
  repo.ok("add", "issues", "One more");
  repo.ok("archive", "--older-than", "14d");
  expect(repo.texts("progress")).toHaveLength(15);
  expect(repo.texts("progress")[0]).toBe("Zeppelin docking");
});

test("no edit, checkout or damage to the cache gives a stale result", async () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- alpha one\n- alpha two" }) });
  repo.ok("archive", repo.idOf("two"));
  repo.commit();
  const archive = repo.json("list", "--archived")[0].file;
  const alphas = () => found(repo, "alpha").sort();
  // Old enough for the cache to trust the files' times.
  await new Promise((resolve) => setTimeout(resolve, 2100));
  expect(alphas()).toEqual(["alpha one", "alpha two"]);

  for (const file of [MEMORY, `.claude-mem/${archive}`]) {
    const { atime, mtime } = fs.statSync(repo.path(file));
    repo.write(file, repo.read(file).replace("alpha one", "alpha uno").replace("- alpha two", "- alpha dos"));
    fs.utimesSync(repo.path(file), atime, mtime);
  }
  expect(alphas()).toEqual(["alpha dos", "alpha uno"]);
  repo.git("checkout", ".");
  expect(alphas()).toEqual(["alpha one", "alpha two"]);

  const cache = `${repo.home}/.cache`;
  const files = fs
    .readdirSync(cache, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => `${item.parentPath}/${item.name}`);
  expect(files.length).toBeGreaterThan(2);
  for (const damage of [
    (text) => text.replaceAll('"text":"alpha', '"text":"omega'),
    (text) => text.slice(0, 40),
    () => "",
  ]) {
    for (const file of files.filter(fs.existsSync))
      fs.writeFileSync(file, damage(fs.readFileSync(file, "latin1")), "latin1");
    expect(alphas()).toEqual(["alpha one", "alpha two"]);
    expect(repo.texts()).toEqual(["alpha one"]);
  }
  fs.rmSync(cache, { recursive: true });
  fs.writeFileSync(cache, "");
  expect(alphas()).toEqual(["alpha one", "alpha two"]);
});

test("text that aged on one branch and was replaced on another is not found", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Port is 80" }) });
  repo.ok("update", repo.idOf("Port"), "Port is 443");
  repo.write(".claude-mem/archive/2026-01-01-archive.md", "## Progress (aged)\n\n- Port is 80\n");
  expect(found(repo, "port")).toEqual(["Port is 443"]);
});

test("a recalled entry is marked when the file that it names has moved", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Invoices are rendered by src/invoice.ts" }) });
  repo.write("src/invoice.ts", "export {};\n");
  repo.ok("archive", repo.idOf("Invoices"));
  repo.commit();
  repo.git("mv", "src/invoice.ts", "src/bill.ts");
  repo.commit();
  const prompt = "how are invoices rendered?";
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "a", cwd: repo.dir, prompt });
  for (const output of [repo.ok("inject", "--for", prompt), repo.run(["hook"], { input }).stdout])
    expect(output).toContain("is now src/bill.ts");
});

test("--explain names the query's own words", () => {
  expect(
    tempRepo({ memory: STORE })
      .json("search", "账本服务 refunding testing", "--explain")
      .map(({ explanation }) => explanation.terms),
  ).toEqual([["账本服务"], ["refunding"]]);
});

test("a name is found with or without its version or its dot", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Sign-in uses OAuth2.\n- The site runs on Nuxt.js." }) });
  expect([found(repo, "oauth"), found(repo, "nuxtjs")]).toEqual([
    ["Sign-in uses OAuth2."],
    ["The site runs on Nuxt.js."],
  ]);
});
