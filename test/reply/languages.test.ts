import { expect, test } from "vitest";
import { jsonLines, memoryBlock } from "../support/memory.js";
import { CHINESE, ENGLISH, seenByModel } from "../support/replies.js";
import { tempRepo } from "../support/repo.js";

const add = (text, section = "conventions") => ({ op: "add", section, text });

function project(memory = CHINESE, language = "zh") {
  const repo = tempRepo({ memory });
  repo.env.CMEM_LANG = language;
  return repo;
}

function propose(repo, ...operations) {
  const event = { hook_event_name: "Stop", session_id: "one", cwd: repo.dir };
  const input = JSON.stringify({ ...event, last_assistant_message: memoryBlock(...operations) });
  expect(repo.run(["hook", "claude"], { input }).status).toBe(0);
}

/** Commands, flags and keys stay in English, and none of those makes three plain words in a row. */
function expectChinese({ stdout, stderr }, ...parts) {
  const output = stdout + stderr;
  for (const part of parts) expect(output).toContain(part);
  expect(output.replace(/`[^`\n]+`|claude-mem .*/g, "")).not.toMatch(/\b[a-z]+ [a-z]+ [a-z]+\b|\[object|undefined/i);
}

test.each([
  ["", "回复是空的"],
  ["好的，没问题。", "回复里没有记忆更新"],
])("the model is not told to correct a reply that has no update: %j", (reply, cause) => {
  const result = project().apply(reply);
  expectChinese(result, cause, "没有就不用写");
  expect(result.stderr).not.toContain("改正");
});

test.each([
  ['```memory\n{"op":"add","section":"issues","text":"导出很慢"}', "回复在 memory 代码块中间被截断了"],
  ["```memory\n导出很慢\n```", "不是有效的 JSON 操作"],
  [seenByModel(CHINESE).split("## 已知问题")[0], '缺少章节 "已知问题与踩坑记录"、"最近一次对话摘要"'],
  [memoryBlock(add("导出很慢", "nope")), '记忆更新没有保存：没有名为 "nope" 的章节。请改正'],
  [memoryBlock(add("数据库密码是 Vq7#mLz29x")), "内容含有密码"],
])("a refused reply is explained in Chinese: %j", (reply, cause) => {
  expectChinese(project().apply(reply), cause, "记忆更新没有保存：");
});

test("the notices about a reply are in Chinese", () => {
  const repo = project();
  const rewrite = seenByModel(CHINESE).replace(
    "- 周期预订会跳过闰日。",
    "- （其余不变）\n- ~~导出很慢~~\n- 打印会错位。",
  );
  expectChinese(repo.apply(`${rewrite}\n如需调整请告诉我。`), "表示“内容不变”", "带删除线", "模型的附言");
  const mended = `\`\`\`memory\n{'op':'add','section':'issues','text':'导出很慢'}\n\`\`\`\n\n${jsonLines(add("多余的"))}`;
  expectChinese(repo.apply(mended), "已修正无效的 JSON：导出很慢", "未应用，因为它在 memory 代码块之外");
  expectChinese(repo.apply(mended), "上一次应用的就是这条回复");
});

test("a secret in a notice is masked in Chinese too", () => {
  const { stdout } = project().apply(`${memoryBlock(add("导出很慢"))}\n${jsonLines(add("DB_PASSWORD=Vq7mLz29xT"))}`);
  expect(stdout).toMatch(/未应用.*DB_PASSWORD=\[secret\]/);
});

test.each([
  [ENGLISH, "zh", '没有名为 "nope" 的章节', 'Your memory update was not saved. No section is named "nope". Send'],
  [CHINESE, "en", 'No section is named "nope"', '记忆更新没有保存：没有名为 "nope" 的章节。请改正'],
])("the sentence to paste back follows the memory's language (%#)", (memory, language, forUser, forModel) => {
  const lines = project(memory, language)
    .apply(memoryBlock(add("x", "nope")))
    .stderr.trim()
    .split("\n");
  expect(lines[0]).toContain(forUser);
  expect(lines.at(-1)).toContain(forModel);
});

test("the inbox and its review are in Chinese, and the JSON keeps its keys", () => {
  const repo = project();
  expectChinese(repo.run(["inbox"]), "收件箱是空的");
  const [update, removal] = [
    { op: "update", id: repo.idOf("闰日"), text: "闰日已修好。" },
    { op: "remove", id: "abcdef" },
  ];
  propose(repo, { ...add("金额用分存储"), pinned: true }, update, removal);

  expectChinese(repo.run(["inbox"]), "已固定 来自", "原为：周期预订", '已不适用：没有 id 为 "abcdef"', "共 3 条提议");
  expect(repo.json("inbox")[2]).toMatchObject({
    candidate: expect.any(String),
    problem: '没有 id 为 "abcdef" 的条目。',
  });
  expectChinese(repo.run(["review"]), "无法逐条审核 3 条提议");
  expectChinese(repo.run(["review", "--accept", "zz"]), '没有 id 为 "zz" 的提议');
  expectChinese(repo.run(["review", "--accept-all", "--dry-run"]), "预览：将接受 2 条");
  expectChinese(repo.run(["review", "--accept-all"]), "已跳过 1 条提议", "已接受 2 条，已拒绝 0 条，待审核 1 条");
});

test.each([
  [ENGLISH, "zh", "Unconfirmed (proposed in earlier chats"],
  [CHINESE, "en", "未确认（此前的对话提出"],
])("a new chat hears of proposals in the memory's language (%#)", (memory, language, heading) => {
  const repo = project(memory, language);
  propose(repo, add("Invoices are PDF"));
  const input = JSON.stringify({
    hook_event_name: "SessionStart",
    source: "startup",
    session_id: "two",
    cwd: repo.dir,
  });
  expect(repo.run(["hook", "claude"], { input }).stdout).toContain(heading);
});

test.each([
  ["apply", "不预览，直接应用"],
  ["inbox", "列出助手的提议"],
  ["review", "拒绝这些提议，不再询问"],
])("the help of %s is in Chinese", (command, part) => {
  expectChinese(project().run([command, "--help"]), part);
});
