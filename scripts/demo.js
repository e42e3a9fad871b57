// Shows the loop on a copy of an example, in a temporary folder with a home of its own.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import colours from "picocolors";

const PROJECT = fileURLToPath(new URL("..", import.meta.url));
const DEMOS = new Map([
  [
    "en",
    {
      example: "orders",
      inject: "1. Before a chat, give the model the project's memory.",
      reply: "2. The model ends its reply with what is worth remembering.",
      apply: "3. After the chat, apply the reply.",
      diff: "4. Review the change like any other. What left the memory is in the archive.",
      next: "That was a temporary copy. For your own project: `npm install -g .` here, then `claude-mem init` there.",
    },
  ],
  [
    "zh",
    {
      example: "orders-zh",
      inject: "1. 对话开始前，把项目记忆交给模型。",
      reply: "2. 模型在回复末尾写下值得记住的内容。",
      apply: "3. 对话结束后，应用这条回复。",
      diff: "4. 像审阅代码一样审阅改动。移出记忆的条目都在归档里。",
      next: "以上都在临时副本里完成。要用于自己的项目：先在这里运行 `npm install -g .`，再到项目里运行 `claude-mem init`。",
    },
  ],
]);

function show(demo, language, folder) {
  const [example, home, cwd] = [join(PROJECT, "examples", demo.example), join(folder, "home"), join(folder, "orders")];
  // The user's personal memory, settings and git hooks have no part in this.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:XDG|GIT|CMEM)_/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    GIT_CONFIG_NOSYSTEM: "1",
    CMEM_LANG: language,
  };
  const run = (program, args, stdio = "inherit") => {
    const { status, error } = spawnSync(program, args, { cwd, env, stdio });
    if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? `exit ${status}`}`);
  };
  const claudeMem = (...args) => run(process.execPath, [join(PROJECT, "bin/claude-mem.js"), ...args]);
  const quietGit = (...args) => run("git", args, "ignore");
  const step = (title, command) => console.log(`\n${colours.bold(title)}\n${colours.cyan(`$ ${command}`)}`);

  mkdirSync(home);
  cpSync(join(example, "memory"), join(cwd, ".claude-mem"), { recursive: true });
  cpSync(join(example, "reply.md"), join(cwd, "reply.md"));
  quietGit("init");
  quietGit("add", ".");

  step(demo.inject, "claude-mem inject");
  claudeMem("inject");
  step(demo.reply, "cat reply.md");
  console.log(readFileSync(join(cwd, "reply.md"), "utf8").trimEnd());
  step(demo.apply, "claude-mem apply reply.md --yes");
  claudeMem("apply", "reply.md", "--yes");
  step(demo.diff, "git diff");
  quietGit("add", "--intent-to-add", ".");
  run("git", ["--no-pager", "diff", "--unified=1"]);
  console.log(`\n${demo.next}`);
}

const language = process.argv[2] ?? "en";
const demo = DEMOS.get(language);
if (!demo) {
  console.error("Run `npm run demo` for English, or `npm run demo -- zh` for Chinese.");
  process.exit(2);
}
if (!existsSync(join(PROJECT, "dist/cli"))) await import("./build.js");
const folder = mkdtempSync(join(tmpdir(), "claude-mem-demo-"));
try {
  show(demo, language, folder);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
