import { expect, test } from "vitest";
import { refuseLostText } from "../../src/format/lost-text.js";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const asPiped = (text) => `${text.replace(/[^\0-\x7f]/g, "?").replaceAll("\n", "\r\n")}\r\n`;
const block = (text) => memoryBlock({ op: "add", section: "conventions", text });

test.each([
  "退款接口偶尔超时。",
  "使用 pnpm",
  "用 pnpm，不用 npm。",
  "Redis用来缓存会话数据",
  "金额用 `BigDecimal` 保存，保留两位小数。",
  "API 返回 JSON 格式",
  "定时任务用 APScheduler，不用 Celery。",
  "回调逻辑在 src/pay/callback.ts 里",
  "测试",
  "If the API returns 系统繁忙请重试, retry after a second.",
  "The button that is labelled “提交订单” must stay disabled until the form is valid.",
])("%s is refused once it has lost its Chinese", (text) => {
  for (const input of [text, block(text)]) expect(() => refuseLostText(asPiped(input))).toThrow(/PowerShell 5/);
});

test.each([
  "The build fails on Mondays, why???",
  "Why?????",
  "Really??? Again???",
  "Prefer a ?? b ?? c to ||.",
  "?? binds more loosely than +.",
  "Use a??b and x ??= 1.",
  "Owner: ???",
  "What???",
  "Who on earth wrote `parse`????",
  "Replace ??? with the id of the order.",
  "The glob ???? matches any four letters.",
  "Run:\n```sh\nls ???? and then some more of the same\n```",
  "Write INSERT INTO t VALUES (?, ?, ?, ?, ?, ?) and a ?? b.",
  "Logs are named ????-??-??.log",
  "Names show as ????? in MySQL under latin1.",
  "It prints `??????`",
  "乱码显示为 ??????",
  "Untracked files:\n?? dist\n?? notes",
])("%s keeps its question marks", (text) => {
  for (const input of [text, block(text)]) expect(() => refuseLostText(`${input}\r\n`)).not.toThrow();
});

test("every way in refuses it and names the way round, which stores the marks", () => {
  const repo = tempRepo({ memory: memoryWith({}) });
  const [before, text] = [repo.read(), "数据库只用 PostgreSQL"];
  for (const [args, input] of [
    [["apply"], block(text)],
    [["add", "conventions", "-"], text],
    [["summary", "-"], text],
    [["import", "-", "--yes"], `# Rules\n\n- ${text}`],
    [["extract", "-", "--dry-run"], text],
    [["search", "--batch"], text],
  ]) {
    const { status, stderr } = repo.run(args, { input: asPiped(input) });
    expect([status, stderr], args[0]).toEqual([1, expect.stringContaining("$OutputEncoding")]);
  }
  expect(hookOf(repo).run("Stop", { last_assistant_message: asPiped(block(text)) })).toContain("$OutputEncoding");
  expect([repo.read(), repo.ok("inbox", "--json")]).toEqual([before, expect.not.stringContaining("???")]);
  repo.ok("add", "issues", "????? PostgreSQL");
  expect(repo.texts()).toEqual(["????? PostgreSQL"]);
});

test("a file that PowerShell 5 has redirected is named as UTF-16", () => {
  const repo = tempRepo({ memory: memoryWith({}) });
  repo.write("reply.md", Buffer.from(`\uFEFF${block("退款必须幂等。")}`, "utf16le"));
  for (const command of ["apply", "import", "check", "extract"])
    expect(repo.run([command, "reply.md"]).stderr, command).toMatch(/reply\.md.*UTF-16.*PowerShell 5/);
});
