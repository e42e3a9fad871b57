import { createHash } from "node:crypto";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../support/mcp.js";
import { jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, PROJECT, tempRepo } from "../support/repo.js";

// Every secret starts with the same mark, so that even its first half is noticed.
const MARK = "Zq7x";
const noise = (seed) => createHash("sha512").update(seed).digest("base64").replace(/\W/g, "");
const token = (seed) => `ghp_${MARK}${noise(seed).slice(0, 32)}`;
const password = (seed) => `${MARK}9${noise(seed).slice(0, 9)}`;
const FILLER = "The deploy job signs in to the registry before it pushes an image, and for that it takes";

function project() {
  const repo = tempRepo({
    memory: memoryWith({
      overview: `- ${token("first")} is the deploy token\n- 数据库密码：${password("zh")}`,
      conventions: `- ${FILLER} ${token("cut")} daily\n\n### Deploy ${token("group")}\n\n- Deploy from main`,
      progress: `- Deploy works <!-- 2020-01-02 #${token("tag")} source:${token("source")} password=${password("note")} -->`,
      issues: `- password=${password("topic")} breaks the deploy`,
    }).replace("\n", `\nDeploy with ${token("preamble")}\n`),
  });
  repo.write(
    ".claude-mem/archive/2020-01-02-archive.md",
    `# Archive\n\n## Progress (aged)\n\n- Old deploy key ${token("aged")}\n- Stale deploy key ${token("stale")}\n\n### ${token("shelf")}\n\n- Deploy by hand <!-- #${token("old tag")} -->\n`,
  );
  repo.write(
    path.join(repo.home, ".local/share/claude-mem-md/memory.md"),
    memoryWith({ conventions: `- My deploy login has the password: ${password("personal")}` }),
  );
  repo.write(".claude-mem/config.json", JSON.stringify({ [`deploy with token ${token("setting")}`]: 1 }));
  return repo;
}

/** Runs a command, plain and as JSON, and gives all that it printed. */
function shown(repo, args, input = "") {
  const runs = [[...args, "--json", "--dry-run"], [...args, "--json"], args];
  const isWrite = repo.run([args[0], "--help"]).stdout.includes("--dry-run");
  return (isWrite ? [runs[0], args] : runs.slice(1))
    .map((each) => repo.run(each, { input }))
    .map(({ stdout, stderr }) => stdout + stderr)
    .join("\n");
}

test("no command prints a secret that was typed by hand, or half of one", async () => {
  const repo = project();
  const [first, cut, tagged, topic, grouped] = ["deploy token", "registry", "works", "breaks", "from main"].map(
    (part) => repo.idOf(part),
  );
  const [aged, stale, shelved] = ["Old", "Stale", "by hand"].map((part) => repo.idOf(part, "--archived"));
  const event = (name, more) => JSON.stringify({ hook_event_name: name, session_id: name, ...more });
  const proposals = memoryBlock({ op: "remove", id: cut }, { op: "update", id: first, text: "It is in the vault" });
  const steps: [string[], string?][] = [
    [["hook"], event("SessionStart", { source: "startup" })],
    [["hook"], event("UserPromptSubmit", { prompt: "old deploy key" })],
    [["hook"], event("Stop", { last_assistant_message: proposals })],
    [["inbox"]],
    [["review", "--accept-all", "--dry-run"]],
    [["list"]],
    [["list", "--archived"]],
    [["list", "--global"]],
    [["search", "deploy 数据库", "--all", "--explain", "-n", "50"]],
    [["search", "--batch"], "deploy\n"],
    [["inject"]],
    [["inject", "--short"]],
    [["inject", "--for", "old deploy key"]],
    [["status"]],
    [["check"]],
    [["check", "--global"]],
    [["doctor"]],
    [["export"]],
    [["export", "--json"]],
    [["export", "--json", "--global"]],
    [["extract", "--prompt"], "User: how do we deploy?\nAssistant: From main.\n"],
    [["tidy", "--prompt"]],
    [["import", "-"], "- Deploy from main\n- Deploy works\n"],
    [["resolve"]],
    [["init"]],
    [["add", "conventions", `${FILLER} a token daily`]],
    [["add", "progress", "Deploy works"]],
    [["summary", "Deployed"]],
    [["apply"], jsonLines({ op: "update", id: grouped, text: "Deploy from a tag" })],
    [["apply"], memoryWith({ progress: "- Carts work" })],
    [["apply"], jsonLines({ op: "add", section: token("section"), text: "Carts work" })],
    [["pin", tagged]],
    [["unpin", tagged]],
    [["update", first, "The deploy token is in the vault"]],
    [["restore", aged]],
    [["undo"]],
    [["remove", stale, cut]],
    [["archive", topic]],
    [["check", "--fix"]],
    [["purge", shelved, tagged, "--yes"]],
    [["log"]],
  ];
  const leaks = steps.flatMap(([args, input]) =>
    shown(repo, args, input)
      .split("\n")
      .filter((line) => line.includes(MARK))
      .map((line) => `${args.join(" ")}: ${line.slice(0, 300)}`),
  );
  expect(leaks).toEqual([]);
  expect(repo.read().split("## Archive")[1]).not.toContain(MARK);
  expect(repo.texts("--archived")).toContain("password=[secret] breaks the deploy");
  expect(repo.texts("--archived")).not.toContain("Deploy by hand");

  // These take over the terminal, serve, or print nothing of the memory.
  const others = ["edit", "ui", "watch", "mcp", "setup", "help", "complete"];
  const commands = Array.from(repo.ok("--help").matchAll(/^ {2}([a-z]+) .* {2}[A-Z]/gm), ([, name]) => name);
  expect(commands).toContain("search");
  expect(commands.filter((name) => !others.includes(name) && !steps.some(([args]) => args[0] === name))).toEqual([]);
}, 120_000);

test("MCP and the library mask secrets", async () => {
  const repo = project();
  const { call } = await connect(repo);
  for (const kind of ["DATA", "CONFIG", "CACHE"]) vi.stubEnv(`XDG_${kind}_HOME`, "");
  vi.stubEnv("HOME", repo.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { openMemory } = await import(pathToFileURL(path.join(PROJECT, "dist/library/index.js")).href);
  const memory = await openMemory(repo.dir);
  const answers = [
    await call("recall"),
    await call("recall", { section: "overview" }),
    await call("recall", { query: "deploy", limit: 50 }),
    await call("restore", { id: repo.idOf("Old", "--archived") }),
    await memory.recall("deploy", { limit: 50 }),
    await memory.list(),
    await memory.list({ archived: true }),
    await memory.systemPrompt({ for: "stale deploy key" }),
    await memory.apply([{ op: "remove", id: repo.idOf("works") }]),
  ];
  for (const answer of answers) {
    expect(JSON.stringify(answer)).toContain("[secret]");
    expect(JSON.stringify(answer)).not.toContain(MARK);
  }
});

test("an error that quotes a heading masks its secret before cutting it", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write(MEMORY, `${repo.read()}\n## The deploy token is ${token("heading")}\n`);
  repo.git("add", "-A");
  for (const args of [["list"], ["inject"], ["check"], ["check", "--staged"], ["check", "--fix"]]) {
    const { stdout, stderr } = repo.run(args);
    expect(stdout + stderr).toContain("The deploy token is [secret]");
  }
});

test("a JSON export says when it is no whole backup", () => {
  expect(project().run(["export", "--json"]).stderr).toContain("no whole backup");
  expect(
    tempRepo({ memory: memoryWith({ issues: "- Print [secret] as it is" }) }).run(["export", "--json"]).stderr,
  ).toBe("");
});

test("a private key that a blank line parts into two entries is masked in both, and purged whole", () => {
  const edge = (word) => `-----${word} RSA PRIVATE KEY-----`;
  const key = [
    edge("BEGIN"),
    "Proc-Type: 4,ENCRYPTED",
    "",
    MARK + noise("a").slice(0, 60),
    noise("b").slice(0, 64),
    edge("END"),
  ];
  const repo = tempRepo({ memory: memoryWith({ issues: key.join("\n") }) });
  repo.write(".claude-mem/archive/2020-01-02-archive.md", `## Progress (aged)\n\n${key.join("\n")}\n`);
  for (const args of [["list"], ["list", "--archived"], ["search", "RSA secret"], ["inject"], ["export", "--json"]])
    expect(repo.ok(...args)).not.toContain(MARK);
  for (const [, ids] of repo.run(["check"]).stdout.matchAll(/claude-mem purge ([\w ]+)/g))
    repo.ok("purge", ...ids.split(" "), "--yes");
  expect(repo.exec("grep", ["-rl", MARK, repo.path(".claude-mem"), repo.home]).stdout).toBe("");
});

test("a secret typed into the update rule is masked", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write(".claude-mem/update_rule.md", "Be brief. The staging password is Zk29xQp7w.\n");
  expect(repo.ok("inject")).toContain("Be brief. The staging password is [secret]");
});

test("whatever is masked in an entry is an error in check, on its own line", () => {
  const entries = (place) =>
    [
      `- Replica password:\n  \`\`\`\n  ${password(`${place} fence`)}\n  \`\`\``,
      `- Connect with dbtool ${password(`${place} fence`)}`,
      `1. password: ${place}marmalade`,
      `- The mail password is ${MARK}\x1b[0m${noise(place).slice(0, 6)}42`,
      `| 账号 | 密码 |\n|---|---|\n| guest | 无 |\n| ops | ${password(`${place} table`)} |`,
    ].join("\n\n");
  const archive = ".claude-mem/archive/2020-01-02-archive.md";
  const repo = tempRepo({ memory: memoryWith() });
  repo.write(MEMORY, memoryWith({ issues: entries("new") }));
  repo.write(archive, `## Progress (aged)\n\n${entries("old")}\n`);
  repo.git("add", "-A");
  const secret = new RegExp(`${MARK}|marmalade`);
  for (const args of [["list"], ["list", "--archived"]]) expect(repo.ok(...args, "--json")).not.toMatch(secret);
  const places = [MEMORY, archive].flatMap((file) =>
    repo
      .read(file)
      .split("\n")
      .flatMap((line, index) => (secret.test(line) ? `${file}:${index + 1}` : [])),
  );
  expect(places).toHaveLength(10);
  for (const flags of [[], ["--staged"]]) {
    const { stdout, status } = repo.run(["check", "--json", ...flags]);
    const errors = JSON.parse(stdout).filter(({ code }) => code === "secret");
    expect(errors.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(places.toSorted());
    expect(status).toBe(1);
  }
});

test("a copy of a secret that is typed into another entry later is masked too", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- The staging password is Zk29xQp7w." }) });
  repo.ok("list");
  repo.write(MEMORY, repo.read().replace("## Progress", "## Progress\n\n- Ran dbtool Zk29xQp7w."));
  expect(repo.texts("progress")).toEqual(["Ran dbtool [secret]."]);
});
