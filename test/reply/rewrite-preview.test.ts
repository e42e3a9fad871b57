import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { outcome } from "../support/replies.js";
import { tempRepo } from "../support/repo.js";
import { hasScript, onTerminal } from "../support/terminal.js";

const OLD = ["Audit logs go to Loki.", "默认分支是 master。"];
const NEW = ["Audit logs go to Splunk.", "默认分支是 main。"];
const withRules = (texts) => memoryWith({ conventions: texts.map((text) => `- ${text}`).join("\n") });

async function preview(steps, flags = "") {
  const repo = tempRepo({ memory: withRules(OLD) });
  repo.write("reply", withRules(NEW));
  const { status } = await onTerminal(repo, `cat reply | claude-mem apply ${flags}`, steps);
  return { status, texts: repo.texts().sort() };
}

test.runIf(hasScript)("the preview splits the pairs that the person picks, and --prune spares them", async () => {
  const steps = [
    ["Split an update", "s"],
    ["too? Audit", "y"],
    ["too? 默认", "n"],
    ["Split an update", "y"],
  ];
  expect(await preview(steps, "--prune")).toEqual({ status: 0, texts: [OLD[0], ...NEW].sort() });
});

test.runIf(hasScript)("Enter takes the pairs as guessed, and a no or a cancel writes nothing", async () => {
  expect(await preview([["Split an update", "\r"]])).toEqual({ status: 0, texts: NEW });
  expect(await preview([["Split an update", "n"]])).toEqual({ status: 1, texts: OLD });
  const cancelled = [
    ["Split an update", "s"],
    ["too? Audit", "\x03"],
  ];
  expect(await preview(cancelled)).toEqual({ status: 1, texts: OLD });
});

test.each([
  ["Agreed to move the importer beh", true],
  ["决定把导入任务挪到夜", true],
  ["Chose Loki (it is cheaper", true],
  ["Agreed to move the importer.", false],
  ["决定把导入任务挪到夜里。", false],
])("the last line %j looks cut off: %s", (line, isCut) => {
  const { added, receipt } = outcome(withRules(OLD), `${withRules(OLD).trimEnd()}\n\n- ${line}`);
  expect([added, receipt.includes("looks cut off")]).toEqual([[line], isCut]);
});

test("a last line without a full stop is usual in a memory that has none", () => {
  const memory = withRules(["Use pnpm", "Dates are UTC"]);
  expect(outcome(memory, `${memory.trimEnd()}\n\n- Chose a queue`).receipt).not.toContain("cut off");
});

const TABLE = "| Service | Port |\n| --- | --- |\n| web | 8000 |\n| mail | 8025 |\n| search | 9200 |";
const STEPS = "- 发布步骤：\n  1. 备份数据库\n  2. 运行迁移\n  3. 重启服务";

test.each([
  ["a row", TABLE, TABLE.replace("| mail | 8025 |\n", ""), /dropped 1 line .*mail \| 8025/],
  ["a step", STEPS, "- 发布步骤：\n  1. 运行迁移\n  2. 重启服务", /dropped 1 line .*备份数据库/],
  ["a row, beside a new one", TABLE, TABLE.replace("mail | 8025", "cache | 6379"), /dropped 1 line .*mail/],
  ["nothing, when a row only changes", TABLE, TABLE.replace("8025", "8026"), /^(?![\s\S]*dropped)/],
])("the receipt names what was dropped from inside an entry: %s", (_, before, after, notice) => {
  const { gone, receipt } = outcome(memoryWith({ conventions: before }), memoryWith({ conventions: after }));
  expect(gone).toHaveLength(1);
  expect(receipt).toMatch(notice);
});

test.runIf(hasScript)("Ctrl-C leaves no answer on the screen", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write("reply.md", memoryWith({ issues: "- Refunds lag." }));
  const { status, screen } = await onTerminal(repo, "cat reply.md | claude-mem apply", [["Apply", "\x03"]]);
  expect(status).toBe(1);
  // The answer's line and the one below it are erased.
  expect(screen.slice(screen.lastIndexOf("Yes")).split("\x1b[2A\x1b[0J")[0]?.split("\n")).toHaveLength(3);
  expect(screen).toContain("\x1b[2A\x1b[0J");
});
