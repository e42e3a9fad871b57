import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { standIn, withoutAssistants } from "../support/model.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const HAN = /\p{Script=Han}/u;
const FAILURE_NOTE = ".claude-mem/local/extract-failure.json";

function project(userLanguage, memoryLanguage = userLanguage) {
  const fact = memoryLanguage === "zh" ? "- 金额用整数分。" : "- Money is in cents.";
  const repo = withoutAssistants(tempRepo({ memory: memoryWith({ conventions: fact }, memoryLanguage) }));
  fs.symlinkSync(process.execPath, path.join(repo.top, "bin/node"));
  repo.env.CMEM_LANG = userLanguage;
  return repo;
}

function expectChinese({ stdout, stderr }) {
  const text = stdout + stderr;
  expect(text).toMatch(HAN);
  // Commands and paths stay in English.
  const prose = text.replace(/`[^`]*`|claude-mem .*|\S*\/\S*/g, "¤");
  expect(prose.match(/[a-z]+ [a-z]+ [a-z]+.*/gi)).toBeNull();
  expect(text).not.toMatch(/\[object|undefined|\{\w+\}/);
}

function hook(repo, event, fields = {}) {
  const input = JSON.stringify({ hook_event_name: event, session_id: "s1", source: "startup", ...fields });
  const { systemMessage, hookSpecificOutput } = JSON.parse(repo.run(["hook"], { input }).stdout || "{}");
  return { message: systemMessage, context: hookSpecificOutput?.additionalContext };
}

test("setup and doctor speak Chinese, in columns that line up", () => {
  const repo = project("zh");
  for (const args of [["setup"], ["doctor"], ["setup", "git", "--user"]]) expectChinese(repo.run(args));
  for (const name of ["claude", "codex", "gemini", "cursor"])
    for (const flags of [["--dry-run"], [], [], ["--user"], ["--user", "--remove"]])
      expectChinese(repo.run(["setup", name, ...flags]));
  const result = repo.run(["doctor"]);
  expectChinese(result);
  expect(result.stdout).toMatch(/^ {2}警告 {5}\S.*\n {11}\S/m);
  expect(repo.json("setup", "gemini")).toMatchObject([{ host: "gemini", files: [{ holds: ["hooks", "MCP server"] }] }]);

  repo.write(".gemini/settings.json", "{");
  repo.write(".codex/config.toml", "= 1");
  repo.write(MEMORY, "# 空\n");
  for (const args of [["setup", "gemini"], ["setup", "codex"], ["doctor"]]) expectChinese(repo.run(args));
});

test.each(["setup", "doctor", "hook", "extract"])("the help of %s is in Chinese", (command) =>
  expectChinese(project("zh").run([command, "--help"])),
);

test("extract, and import's search for files, speak Chinese", () => {
  const repo = project("zh");
  repo.write("chat.txt", "我们不用 ORM。");
  repo.write("broken.jsonl", '{"broken\n');
  fs.mkdirSync(repo.path("empty"));
  for (const args of [["extract"], ["extract", "chat.txt"], ["extract", "broken.jsonl"], ["import", "empty"]])
    expectChinese(repo.run(args));
  standIn(repo, "codex", "", 1);
  expectChinese(repo.run(["extract", "chat.txt"]));
  standIn(repo, "codex", memoryBlock({ op: "add", section: "conventions", text: "不用 ORM" }));
  for (const flags of [["--dry-run"], [], []]) expectChinese(repo.run(["extract", "chat.txt", ...flags]));
});

test.each([
  ["zh", "en"],
  ["en", "zh"],
])("the user is told in %s, and the model in the memory's %s", (userLanguage, memoryLanguage) => {
  const repo = project(userLanguage, memoryLanguage);
  const languageOf = (text) => (HAN.test(text) ? "zh" : "en");
  repo.write("chat.txt", "ORM");
  expect(languageOf(repo.ok("extract", "chat.txt", "--prompt"))).toBe(memoryLanguage);

  hook(repo, "Stop", { last_assistant_message: memoryBlock({ op: "add", section: "issues", text: "CI 502" }) });
  const { message, context } = hook(repo, "SessionStart");
  expect([message, context].map(languageOf)).toEqual([userLanguage, memoryLanguage]);

  repo.write(MEMORY, `${repo.read()}\n<<<<<<< ours\n=======\n>>>>>>> theirs\n`);
  const broken = hook(repo, "SessionStart");
  for (const line of broken.message.split("\n")) expect(languageOf(line)).toBe(userLanguage);
  for (const line of broken.context.split("\n")) expect(languageOf(line)).toBe(memoryLanguage);
  // The same error is not news in another language.
  repo.env.CMEM_LANG = memoryLanguage;
  expect(hook(repo, "UserPromptSubmit", { prompt: "ORM" }).message).toBeUndefined();
});

test("doctor tells a failed extract in its own language, and reads the note of 0.1.0", () => {
  const repo = project("en");
  const reported = () =>
    JSON.parse(repo.run(["doctor", "--json"]).stdout).findings.find(({ code }) => code === "extract");
  repo.run(["extract", "-"], { input: "We chose SQL." });
  expect(reported().message).toMatch(/^The last extract failed: None of claude, codex and gemini .* Install one/);
  repo.env.CMEM_LANG = "zh";
  expect(reported().message).toMatch(/^上次 extract 失败了：claude、codex 和 gemini /);
  repo.write(FAILURE_NOTE, JSON.stringify("No answer.\nSign in."));
  expect(reported().message).toBe("上次 extract 失败了：No answer. Sign in.");
  for (const note of ['""', "7", '{"en":1}']) {
    repo.write(FAILURE_NOTE, note);
    expect(reported()).toBeUndefined();
  }
});

test("a hook's error reaches doctor as a cause and a fix, and whole from a hook of 0.1.0", () => {
  const repo = project("zh");
  repo.ok("setup", "cursor");
  repo.write(MEMORY, "# 空\n");
  const diagnose = () => JSON.parse(repo.run(["doctor", "--json"]).stdout);
  const { findings, hosts } = diagnose();
  expect(findings[0].fix).toMatch(HAN);
  expect(hosts[0].findings[0]).toEqual({ ...findings[0], code: "hook-failed" });

  const program = path.join(repo.top, "bin/claude-mem-md");
  const probe = JSON.stringify({ version: "0.1.0", error: "It is broken.\nMend it." });
  fs.rmSync(program);
  fs.writeFileSync(program, `#!${process.execPath}\nconsole.error(${JSON.stringify(probe)});`, { mode: 0o755 });
  expect(diagnose().hosts[0].findings[0]).toMatchObject({ level: "error", message: "It is broken. Mend it." });
});
