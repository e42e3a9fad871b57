import fs from "node:fs";
import { expect, test } from "vitest";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { PROJECT, tempRepo } from "../support/repo.js";
import { hasScript, onTerminal } from "../support/terminal.js";

test("init uses the top of the work tree and the locale's language, and never overwrites", () => {
  const repo = tempRepo();
  repo.write("src/a.txt", "");
  repo.run(["init"], { cwd: repo.path("src"), env: { LANG: "zh_CN.UTF-8" } });
  expect(repo.read()).toMatch(/^# the project 会话记忆\n\n## 项目概况/);
  repo.ok("add", "overview", "书店");
  const files = repo.files();
  expect(repo.ok("init", "--lang", "en")).toContain("no change");
  expect(repo.files()).toEqual(files);
});

test("init refuses the home folder", () => {
  const repo = tempRepo();
  expect(repo.run(["-C", repo.home, "init"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("home folder"),
  });
});

test("the project is found from below, but not across the top of a work tree", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "Outer" }) });
  repo.write("a/b/file", "");
  expect(repo.ok("-C", "a", "-C", "b", "list")).toContain("Outer");
  repo.git("init", "-q", "a");
  expect(repo.run(["-C", "a/b", "list"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("claude-mem init"),
  });
});

test("every command is in the help, and has an example in its own", () => {
  const repo = tempRepo({ git: false });
  const help = repo.ok("--help");
  for (const name of fs.readdirSync(`${PROJECT}/src/cli/commands`).map((file) => file.replace(".ts", ""))) {
    expect(help).toMatch(new RegExp(`^  ${name} `, "m"));
    expect(repo.ok(name, "--help"), name).toMatch(/Examples?:\n.*claude-mem/);
  }
});

test.each([
  [["injct"], /Did you mean inject/],
  [["add", "convention", "x"], /Did you mean conventions/],
  [["list", "已知问题"], /Did you mean issues/],
  [["inject", "--budget", "lots"], /whole number/],
  [["archive"], /give ids/],
  [["add", "issues"], /missing required argument/],
])("%j is wrong usage", (args, message) => {
  expect(tempRepo({ memory: memoryWith() }).run(args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a closed pipe is no error", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: bullets(3000) }) });
  expect(repo.exec("bash", ["-c", "set -o pipefail; claude-mem list | head -1"])).toMatchObject({
    status: 0,
    stdout: "overview\n",
    stderr: "",
  });
});

test.runIf(hasScript)("a terminal gets colour, unless NO_COLOR is set", async () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "A" }) });
  expect((await onTerminal(repo, "claude-mem list", [])).screen).toContain("\x1b[");
  expect((await onTerminal(repo, "claude-mem list", [], { NO_COLOR: "1" })).screen).not.toContain("\x1b[");
});

test.runIf(hasScript)("with a terminal, apply previews and asks, though the reply comes through a pipe", async () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Dropped" }) });
  repo.write("reply", memoryWith({ issues: "- Fresh" }));
  const command = "stty cols 0 rows 0; cat reply | claude-mem apply";
  expect(await onTerminal(repo, command, [["Apply these", "n"]])).toMatchObject({
    status: 1,
    screen: expect.stringContaining("Fresh"),
  });
  expect(repo.texts()).toEqual(["Dropped"]);
  await onTerminal(repo, command, [
    ["Apply these", "y"],
    ["Archive the", "y"],
  ]);
  expect(repo.texts()).toEqual(["Fresh"]);
});

test("without a display, the clipboard flags say why they cannot work", () => {
  const repo = tempRepo({ memory: memoryWith() });
  for (const args of [
    ["inject", "--copy"],
    ["apply", "--clipboard"],
  ])
    expect(repo.run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("no display") });
});

const hasX = ["xvfb-run", "xclip"].every((name) => fs.existsSync(`/usr/bin/${name}`));

test.runIf(hasX)("Chinese survives a real clipboard both ways", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "书店" }, "zh") });
  repo.write("reply", memoryBlock({ op: "add", section: "issues", text: "退款很慢。" }));
  const script =
    "claude-mem inject --copy; xclip -selection clipboard -o > copied; xclip -selection clipboard reply >/dev/null 2>&1; claude-mem apply --clipboard";
  repo.exec("xvfb-run", ["-a", "sh", "-c", script], { env: { LANG: "C" } });
  expect(repo.read("copied")).toContain("书店");
  expect(repo.texts("issues")).toEqual(["退款很慢。"]);
});

test("completion offers commands, flags and sections", () => {
  const repo = tempRepo({ git: false });
  expect(repo.ok("complete", "zsh")).toContain("#compdef claude-mem");
  expect(repo.ok("complete", "--", "inj")).toMatch(/^inject\t/);
  expect(repo.ok("complete", "--", "inject", "--sh")).toMatch(/^--short\t/);
  expect(repo.ok("complete", "--", "add", "con")).toMatch(/^conventions\t/);
});
