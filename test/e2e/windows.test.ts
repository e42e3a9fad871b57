// Windows' own Node under Wine. There is no git and no PowerShell in it.
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HOOK_COMMAND } from "../../src/assistants/assistant.js";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { cli, HOME, hostPath, NODE, PATH_WITHOUT_US, startWine, stopWine, succeed, together } from "./wine.js";

beforeAll(startWine);
afterAll(stopWine);

const MEMORY = ".claude-mem\\memory.md";
const CENTS = "金额一律用整数分保存。";
const lowerDrive = (file) => `c${file.slice(1)}`;
const add = (text, fields = {}) => ({ op: "add", section: "conventions", text, ...fields });

let count = 0;
function project(sections?) {
  const dir = `${HOME}\\我的 项目 ${++count}`;
  const locate = (file) => hostPath(`${dir}\\${file}`);
  function write(file, content) {
    fs.mkdirSync(path.dirname(locate(file)), { recursive: true });
    fs.writeFileSync(locate(file), content);
  }
  write("src\\支付 模块\\refund.ts", "");
  if (sections) write(MEMORY, memoryWith(sections));
  const ok = (args, options = {}) => succeed([cli(dir, args, options)])[0];
  return {
    dir,
    locate,
    write,
    ok,
    read: (file = MEMORY) => fs.readFileSync(locate(file), "utf8"),
    json: (...args) => JSON.parse(ok([...args, "--json"])),
  };
}

/** As an assistant runs the hook through cmd.exe. */
const hook = (cwd, hook_event_name, fields = {}, options = {}) => ({
  command: HOOK_COMMAND,
  args: [],
  shell: true,
  cwd,
  input: JSON.stringify({ hook_event_name, session_id: "s1", cwd, ...fields }),
  ...options,
});

test("the loop keeps Chinese and CRLF, from any folder and either case of the drive", () => {
  const { dir, ok, read, write, json } = project();
  expect(succeed([{ command: NODE, args: ["-p", "process.platform"] }])).toEqual(["win32\n"]);
  ok(["init", "--lang", "zh"]);
  write(MEMORY, read().replaceAll("\n", "\r\n"));
  const before = read();
  const below = lowerDrive(`${dir}\\src\\支付 模块`);
  const input = `\uFEFF${memoryBlock(add(CENTS))}`.replaceAll("\n", "\r\n");
  expect(ok(["apply"], { input, cwd: below })).toContain(".claude-mem/memory.md");
  expect(read()).toContain(CENTS);
  expect(read()).not.toMatch(/[^\r]\n/);
  expect(ok(["inject"], { cwd: below })).toContain(CENTS);
  ok(["undo"]);
  expect(read()).toBe(before);

  ok(["add", "issues", "退款会超时。", "--path", ".\\refund.ts", "--path", `${below}\\b.ts`], { cwd: below });
  expect(json("list")[0].paths).toEqual(["src/支付 模块/refund.ts", "src/支付 模块/b.ts"]);
  ok(["add", "conventions", "回答请用中文。", "--global"]);
  expect(fs.readFileSync(hostPath(`${HOME}\\.local\\share\\claude-mem-md\\memory.md`), "utf8")).toContain(
    "回答请用中文。",
  );
  ok(["check"]);
});

test("parallel writers all get the lock, while others read", () => {
  const { dir, json, locate } = project({});
  const texts = ["Redis", "Kafka", "Nginx", "Vault", "Consul", "Grafana", "Sentry", "MinIO"].map(
    (name) => `${name} 已上线。`,
  );
  const folders = [dir, lowerDrive(dir)];
  succeed([
    ...texts.map((text, index) => cli(folders[index % 2], ["add", "progress", text])),
    ...folders.flatMap((folder) => [cli(folder, ["inject"]), cli(folder, ["search", "上线"])]),
  ]);
  expect(json("list").map(({ text }) => text)).toEqual(expect.arrayContaining(texts));
  expect(fs.readdirSync(locate(".claude-mem\\local")).filter((name) => name.startsWith("lock"))).toEqual([]);
});

test("a write waits for a program that has the memory open", () => {
  const { dir, read } = project({});
  // Holds the file until the write has been staged, and then for a moment more.
  const hold = `const fs = require("fs");
    const file = fs.openSync(".claude-mem/memory.md");
    const writer = require("child_process").spawn(process.execPath, process.argv.slice(1), { stdio: "inherit" });
    const timer = setInterval(() => {
      if (!fs.existsSync(".claude-mem/local/tmp/" + writer.pid + "-old")) return;
      clearInterval(timer);
      setTimeout(() => console.log("released", fs.closeSync(file)), 300);
    }, 10);
    writer.on("exit", (status) => process.exit(status));`;
  const { args } = cli(dir, ["add", "conventions", CENTS]);
  expect(succeed([{ command: NODE, args: ["-e", hold, ...args], cwd: dir }])[0]).toContain("released");
  expect(read()).toContain(CENTS);
});

test("a dead writer's lock is taken over", () => {
  const { ok, write, read } = project({});
  write(".claude-mem\\local\\lock\\elsewhere-1-1-x", "");
  ok(["add", "conventions", CENTS]);
  expect(read()).toContain(CENTS);
});

test("what overflows is archived, found, restored and purged", () => {
  const old = "- 旧的对账脚本已经迁移。 <!-- 2020-01-01 -->";
  const { ok, json, read, locate } = project({
    progress: `${old}\n${bullets(200, (n) => `Step ${n} is done. <!-- 2021-01-01 -->`)}`,
  });
  ok(["add", "conventions", CENTS]);
  expect(read()).not.toContain("对账");
  const [hit] = json("search", "对账脚本");
  expect(hit).toMatchObject({
    text: "旧的对账脚本已经迁移。",
    file: expect.stringMatching(/^\.claude-mem\/archive\/[\w-]+\.md$/),
  });
  ok(["restore", hit.id]);
  expect(read()).toContain("对账");
  ok(["purge", hit.id, "--yes"]);
  const files = fs
    .readdirSync(locate(".claude-mem"), { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile());
  expect(
    files.filter((file) => fs.readFileSync(path.join(file.parentPath, file.name), "utf8").includes("对账")),
  ).toEqual([]);
});

test("import and export take Windows' paths", () => {
  const { dir, ok, write, read, json } = project({});
  write("文档 目录\\规则.md", `# 约定\r\n\r\n- ${CENTS}\r\n`);
  ok(["import", lowerDrive(`${dir}\\文档 目录\\规则.md`), "--yes"]);
  expect(read()).toContain(CENTS);
  expect(read()).not.toContain("\\");
  expect(json("import", "文档 目录\\规则.md", "--yes").changed).toBe(false);
  ok(["export"]);
  expect(read("AGENTS.md")).toContain(CENTS);
});

test("setup writes files that hold nothing of this machine, doctor runs them, and --remove takes them out", () => {
  const { dir, ok, json, read, locate } = project({ conventions: `- ${CENTS}` });
  const names = ["claude", "codex", "gemini", "cursor"];
  const results = succeed(names.map((name) => cli(lowerDrive(dir), ["setup", name, "--json"])));
  const files = results.flatMap((result) => JSON.parse(result)[0].files.map(({ file }) => file));
  expect(files).toContain(".claude/settings.json");
  for (const file of files) expect(read(file)).not.toMatch(/Users|Program Files|\\\\/);
  ok(["setup", "gemini", "--user"]);
  const { hooks } = JSON.parse(fs.readFileSync(hostPath(`${HOME}\\.gemini\\settings.json`), "utf8"));
  expect(hooks.SessionStart[0].hooks[0].command).toBe(HOOK_COMMAND);

  const { findings, hosts } = json("doctor");
  expect(findings.filter(({ level }) => level !== "ok")).toEqual([]);
  expect(hosts.filter(({ host }) => names.includes(host))).toMatchObject(
    names.map((host) => ({ host, reachesModel: true })),
  );
  succeed([
    ...names.map((name) => cli(dir, ["setup", name, "--remove"])),
    cli(dir, ["setup", "gemini", "--user", "--remove"]),
  ]);
  expect(files.filter((file) => fs.existsSync(locate(file)))).toEqual([]);
});

test("a chat gets the memory once, whichever way its folder is written, and its proposals come back", () => {
  const { dir, json, write } = project({ conventions: `- ${CENTS}\n- Tests run with vitest.` });
  write("CLAUDE.md", "@docs\\rules.md\r\n\r\n- Tests run with vitest.\r\n");
  const [start] = succeed([hook(lowerDrive(dir), "SessionStart", { source: "startup" })]);
  expect(start).toContain(CENTS);
  expect(start).not.toContain("vitest");
  expect(succeed([hook(dir, "UserPromptSubmit", { prompt: "金额用整数分保存吗" })])).toEqual([""]);
  const edit = { tool_name: "Edit", tool_input: { file_path: lowerDrive(`${dir}\\src\\支付 模块\\refund.ts`) } };
  succeed([hook(dir, "PostToolUse", edit)]);
  succeed([
    hook(`${dir}\\src`, "Stop", { last_assistant_message: memoryBlock(add("`refund.ts` 里的退款必须幂等。")) }),
  ]);
  expect(JSON.stringify(json("inbox"))).toContain("退款必须幂等");
});

test("tool events with backslashes recall what is known about the file", () => {
  const { dir, ok, json } = project({});
  const fact = "退款必须幂等。";
  ok(["add", "issues", fact, "--path", "src\\支付 模块\\refund.ts"]);
  expect(json("search", "--path", "src\\支付 模块")).toMatchObject([{ text: fact }]);
  const relative = "src\\支付 模块\\refund.ts";
  const file = `${dir}\\${relative}`;
  const read = (file_path) => ({ tool_name: "Read", tool_input: { file_path } });
  const shell = (command) => ({ tool_name: "Bash", turn_id: "t", tool_input: { command }, tool_response: "" });
  const events = {
    absolute: read(file),
    lowerDrive: read(lowerDrive(file)),
    lowerFolder: { ...read(file), cwd: lowerDrive(dir) },
    slashes: read(file.replaceAll("\\", "/")),
    powerShell: shell(`Get-Content '.\\${relative}'`),
    doubleQuotes: shell(`Get-Content -Path "${file}"`),
    unquoted: { ...shell("type .\\refund.ts"), cwd: `${dir}\\src\\支付 模块` },
    gitBash: shell(`cat "/c${file.slice(2).replaceAll("\\", "/")}"`),
    patch: { ...shell(`*** Begin Patch\n*** Update File: ${relative}\n*** End Patch`), tool_name: "apply_patch" },
    gemini: {
      hook_event_name: "AfterTool",
      timestamp: "t",
      tool_name: "read_file",
      tool_input: { file_path: relative },
    },
    cursor: {
      ...read(file),
      hook_event_name: "postToolUse",
      workspace_roots: [`/${lowerDrive(dir).replaceAll("\\", "/")}`],
    },
  };
  const jobs = Object.entries(events).map(([session_id, fields]) =>
    hook(dir, "PostToolUse", { session_id, ...fields }),
  );
  const outputs = succeed(jobs);
  expect(Object.keys(events).filter((_, index) => !outputs[index].includes(fact))).toEqual([]);
});

test("in cmd.exe the hook line exits 0 for a teammate without the tool, and leaves no file", () => {
  const { dir, locate } = project({});
  const [result] = together([hook(dir, "SessionStart", {}, { env: { PATH: PATH_WITHOUT_US } })]);
  expect(result).toMatchObject({ status: 0, stdout: "" });
  expect(fs.readdirSync(locate("")).sort()).toEqual([".claude-mem", "src"]);
});
