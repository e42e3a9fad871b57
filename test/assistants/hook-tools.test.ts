import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readCommand } from "../../src/assistants/hook/shell.js";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const FILE = "src/pay/refund.ts";
const RULE = "Refunds are rounded down.";
const ERROR = "ledger checksum mismatch after replay";
const PITFALL = `\`${ERROR}\` means that the fixtures are old.`;

function project(operations = []) {
  const repo = tempRepo({ memory: memoryWith({}) });
  repo.write(FILE, "");
  const all = [{ text: RULE, paths: [FILE] }, { text: PITFALL }, ...operations];
  const block = memoryBlock(...all.map((fields) => ({ op: "add", section: "issues", ...fields })));
  expect(repo.apply(block, "--yes").status).toBe(0);
  return { repo, ...hookOf(repo) };
}
const count = (text) => text.match(/^- /gm)?.length ?? 0;

test("each assistant's tools name their files", () => {
  const { repo, send } = project();
  const link = path.join(repo.top, "link");
  fs.symlinkSync(repo.dir, link);
  const codex = { turn_id: "t" };
  const cursor = { cursor_version: "2", workspace_roots: [repo.dir] };
  const calls = [
    ["PostToolUse", "Edit", { file_path: repo.path(FILE) }],
    ["PostToolUse", "NotebookEdit", { notebook_path: repo.path(FILE) }],
    ["PostToolUse", "Read", { file_path: path.join(link, FILE) }, { cwd: link }],
    ["PostToolUse", "Bash", { command: "cd src && cat pay/refund.ts" }, { cwd: repo.path("src") }],
    ["PostToolUse", "Bash", { command: "nl -ba refund.ts | sed -n '1,9p'", workdir: "src/pay" }, codex],
    ["PostToolUse", "Bash", { command: ["bash", "-lc", `head -n 5 ${FILE}`] }, codex],
    ["PostToolUse", "apply_patch", { command: `*** Update File: a.ts\n*** Move to: ${FILE}\n` }, codex],
    ["AfterTool", "read_file", { file_path: "src\\pay\\refund.ts" }],
    ["AfterTool", "read_many_files", { include: ["README.md", FILE] }],
    ["AfterTool", "run_shell_command", { command: "cat refund.ts", dir_path: "src/pay" }],
    ["postToolUse", "Read", { file_path: repo.path(FILE) }, cursor],
  ];
  for (const [index, [event, tool_name, tool_input, fields]] of calls.entries())
    expect(send(event, { session_id: `s${index}`, tool_name, tool_input, ...fields }), `${index}`).toContain(RULE);
});

test.each([
  ["cat a.ts 'b c.ts' d\\ e.ts 2>/dev/null", ["a.ts", "b c.ts", "d e.ts", "!/dev/null"].sort()],
  ["rg -n -g '*.ts' -A 3 \"x|y\" a.ts; grep -e x b.ts", ["a.ts", "b.ts"]],
  ["(cd x && cat a.ts) && tail -n 20 b.ts # cat c.ts", ["b.ts", "x/a.ts"]],
  ["cat > a.ts <<'END'\ncat b.ts\nEND\nsed -i s/x/y/ c.ts", ["!a.ts", "!c.ts"]],
  ["cd x; apply_patch <<E\n*** Add File: a.ts\n+cat b.ts\n*** Delete File: c.ts\nE", ["!x/a.ts", "!x/c.ts"]],
  ["LANG=C timeout 5 /bin/cat \\\n a.ts 2>&1 | tee log", ["!log", "a.ts"]],
  ["git show HEAD:a.ts", ["a.ts"]],
  ["git -C . diff a.ts; git --no-pager -c a=b -C x -C y blame -C b.ts; cat c.ts", ["a.ts", "c.ts", "x/y/b.ts"]],
  ["git -C diff commit a.ts", []],
  ["sed -Ei s/x/y/ a.ts; sed -nri.bak -e p b.ts; sed -En /i/p c.ts", ["!a.ts", "!b.ts", "c.ts"]],
  ["Get-Content src\\a.ts -TotalCount 5", ["src\\a.ts"]],
  ["npm test -- a.ts; echo 'cat b.ts' \"open", []],
])("the files of %j", (command, expected) => {
  const name = ({ path: file, folder, isEdited }) => (isEdited ? "!" : "") + path.posix.join(folder, file);
  expect(readCommand(command).files.map(name).sort()).toEqual(expected);
});

test("a file brings three new entries the first time, and again after compaction", () => {
  const more = ["Alpha", "Bravo", "Delta", "Gamma"].map((word) => ({ text: `${word} matters.`, paths: ["src/pay/*"] }));
  const { repo, read, start, run } = project(more);
  repo.ok("archive", ...repo.json("list").map(({ id }) => id));
  start();
  const first = read(FILE);
  expect([count(first), read(FILE), count(read("src/pay/other.ts"))]).toEqual([3, "", 2]);
  expect(first).toContain("src/pay/*");
  expect(run("PostToolUse", { tool_name: "Read", tool_input: { file_path: repo.path("a.ts") } })).toBe("");
  start("compact");
  expect(read(FILE)).toBe(first);
});

test("an error brings the entry that quotes it once more, and only once", () => {
  const { start, shell, send, read } = project();
  expect(start()).toContain(PITFALL);
  expect(read(FILE)).toBe("");
  const failure = { tool_name: "Bash", tool_input: { command: "make" }, error: `Exit code 2\nError: ${ERROR}` };
  expect(send("PostToolUseFailure", failure)).toContain(PITFALL);
  expect(shell("make", `Error: ${ERROR}`)).toBe("");
});

test("a file's content and the memory's own output recall nothing", () => {
  const { shell, use } = project();
  const text = `Error: ${ERROR}`;
  const commands = ["cd src && cat a.ts | head", "rg ledger", "git diff", "npx claude-mem-md search ledger"];
  for (const command of [...commands, "python3 show.py .claude-mem/memory.md"]) expect(shell(command, text)).toBe("");
  expect(use("Read", { file_path: "a.ts" }, { tool_response: text })).toBe("");
  expect(shell("cat a.ts; make | tail", text)).toContain(PITFALL);
});

test("a huge output is searched at the ends of each stream", () => {
  const { shell } = project();
  const noise = "compiling another unit\n".repeat(300_000);
  const streams = [{ stdout: `Error: ${ERROR}\n${noise}` }, { stdout: `${noise}Error: ${ERROR}`, stderr: noise }];
  for (const [index, tool_response] of streams.entries())
    expect(shell("make", "", { session_id: `s${index}`, tool_response })).toContain(PITFALL);
});

test("parallel calls deliver each entry once, and lose no note", async () => {
  const files = [1, 2, 3, 4, 5, 6].map((n) => `src/pay/part${n}.ts`);
  const own = files.map((file, n) => ({ text: `Part ${n} is odd.`, paths: [file] }));
  const { repo, together, read } = project([...own, { text: "Payments are audited.", paths: ["src/pay/"] }]);
  const inputs = [...files, ...files].map((file) => ({ tool_name: "Read", tool_input: { file_path: file } }));
  const lines = (await together("PostToolUse", inputs)).join("").match(/^- .*/gm);
  expect([lines.length, new Set(lines).size]).toEqual([7, 7]);
  expect(files.map((file) => read(file)).join("")).toBe("");
  expect(repo.git("status", "--porcelain", ".claude-mem/local")).toBe("");
});

test("what files bring is bounded, and leaves room for an error", () => {
  const text = (n) => `Unit ${n} ${"needs care in many small ways and ".repeat(25)}more.`;
  const { shell } = project(Array.from({ length: 45 }, (_, n) => ({ text: text(n), paths: [`u/${n}.ts`] })));
  const cat = (n) => `cat ${[0, 1, 2, 3, 4].map((k) => `u/${n * 5 + k}.ts`).join(" ")}`;
  const sizes = Array.from({ length: 9 }, (_, n) => shell(cat(n)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(20_000);
  expect([sizes[0] > 0, sizes[8]]).toEqual([true, 0]);
  expect(shell("make", `Error: ${ERROR}`)).toContain(PITFALL);
});

test("each subagent has its own record, and no personal memory", () => {
  const { repo, read } = project();
  repo.ok("add", "--global", "conventions", `I dread ${FILE} on Fridays.`);
  expect(read(FILE)).toContain(RULE);
  const own = read(FILE, { agent_id: "a" });
  expect([own.includes(RULE), own.includes("Fridays"), read(FILE, { agent_id: "a" })]).toEqual([true, false, ""]);
  expect(read(FILE, { agent_id: "b" })).toContain(RULE);
});

test("either config turns it off, and a silent call writes no note", () => {
  const { repo, read } = project();
  expect(read("a.ts")).toBe("");
  repo.write(".claude-mem/config.json", '{"toolRecall": false}');
  expect(read(FILE)).toBe("");
  repo.write(".claude-mem/config.json", '{"toolRecall": true}');
  repo.userConfig({ toolRecall: false });
  expect(read(FILE)).toBe("");
  expect(repo.exists(".claude-mem/local/chats")).toBe(false);
});

test("a proposal takes its paths from what the chat and its subagents edited", () => {
  const { repo, use, read, run } = project();
  read("src/invoice/reader.ts");
  use("Write", { file_path: repo.path("src/invoice/numbering.ts") }, { agent_id: "a" });
  const text = "Invoice numbering restarts each year, says the invoice reader.";
  run("Stop", { last_assistant_message: memoryBlock({ op: "add", section: "conventions", text }) });
  expect(repo.json("inbox")).toMatchObject([{ paths: ["src/invoice/numbering.ts"] }]);
});

test.each(["en", "zh"])("an echo of a recalled block is no reply, in %s", (language) => {
  const repo = tempRepo({ memory: memoryWith({}, language) });
  const example = memoryBlock({ op: "add", section: "progress", text: "An example." });
  repo.ok("add", "issues", `Write it so:\n\n${example}`, "--path", FILE);
  const { read, run } = hookOf(repo);
  const block = read(FILE);
  expect(block).toContain("An example.");
  run("Stop", { last_assistant_message: block });
  expect(repo.json("inbox")).toEqual([]);
});
