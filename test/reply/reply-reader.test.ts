// Tables of wordings, read in process because there are hundreds. reply-interfaces.test.ts goes through the CLI.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMemory } from "../../src/format/document.js";
import { readMemoryFences } from "../../src/reply/memory-blocks.js";
import { readReply } from "../../src/reply/read-reply.js";
import { jsonLines, memoryBlock } from "../support/memory.js";
import { ENGLISH, seenByModel } from "../support/replies.js";

const document = parseMemory(ENGLISH);
const read = (reply) => readReply(reply, { document, quoted: [] });
const add = (text) => ({ op: "add", section: "issues", text });
const fence = (info, body, mark = "```") => `${mark}${info}\n${body.trimEnd()}\n${mark}\n`;
const FACT = "Badges expire after a year.";
const LINE = jsonLines(add(FACT));
const BLOCK = memoryBlock(add(FACT));
const ID = document.entries[1].id.slice(0, 6);
const REMOVE = jsonLines({ op: "remove", id: ID });
const rewriteWith = (lines) => seenByModel(ENGLISH).replace("- Recurring", () => `${lines}\n- Recurring`);

/** The texts that a reply brings, or the verb where there is no text, and its notices. */
function result(reply) {
  const found = read(reply);
  const texts =
    found.kind === "operations"
      ? found.operations.map(({ op, text }) => text ?? op)
      : found.sections
          .flatMap(({ entries }) => entries.map(({ text }) => text))
          .filter((text) => !document.entries.some((entry) => entry.text === text));
  return { texts, notices: found.notices.map(({ en }) => en).join("\n") };
}
const quietly = (...texts) => ({ texts, notices: "" });

const AWKWARD = [
  "rows?.[0]",
  "取数组[0]",
  "See the wiki. [2]",
  "Publish [web:80]",
  "10\u00a0MB",
  "a\u200bb\u2060c\ufeffd",
  "one\u2028two",
  "<think>",
  "Strip it.</think>",
  "Close with </memory>",
  "[memory] is a table",
  "Keep existing code unchanged",
  "[abc123] is the commit",
  "[new] marks a draft",
  "Pick the second. (new)",
  "“smart” ‘quotes’",
  'a "b", "c": d}',
  "D:\\build\\new",
  "\\\\host\\share",
  "Drop `【1†source】` from answers",
  "保持版本一致",
];

describe("text", () => {
  const pieces = [
    ...AWKWARD,
    "\n",
    "\t",
    " ",
    "```",
    "```memory",
    "~~~",
    "## Progress",
    "(unchanged)",
    "...",
    "> ",
    "│",
  ];
  const anyText = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string(), fc.string({ unit: "grapheme" })), { minLength: 1 })
    .map((parts) => parts.join(""))
    .filter((text) => !text.includes("†"));

  test("of a well-formed operation is read as it is", () => {
    const property = fc.property(anyText, fc.constantFrom(0, 2), (text, indent) => {
      const operations = [add(text), { op: "update", id: ID, text }, { op: "summary", text }];
      const reply = `Done.\n\n${fence("memory", operations.map((one) => JSON.stringify(one, null, indent)).join("\n"))}`;
      const notices = /\t|[\p{L}\d_]\n\d*[a-z]|`[^`]*\n[^`]*`/u.test(text)
        ? expect.stringMatching(/^$|^Read \\n, \\t.*$/)
        : "";
      expect(result(reply)).toEqual({ texts: [text, text, text], notices });
      expect(readMemoryFences(reply, []).operations).toMatchObject(operations);
    });
    fc.assert(property, { seed: 7, numRuns: 1500, examples: pieces.map((text) => [text, 0]) });
  });

  test.each([
    ...AWKWARD,
    "Start with:\n  ```toml\n  [memory]\n  ...\n  :::note\n  •x\n  ## Progress\n  ```",
    "```js\n  run()\n  ```",
    "An empty diff prints\n  nothing new",
    "Ask first\n  (the lead decides)",
    `Answer so:\n  ${LINE}`,
    `Answer so:\n${BLOCK.trimEnd().replace(/^/gm, "  ")}`,
    "A prompt has:\n  <think>\n  <memory>",
  ])("%j is a new entry of a rewrite as it is", (text) => {
    for (const reply of [rewriteWith(`- ${text}`), fence("markdown", rewriteWith(`- ${text}`))])
      expect(result(reply)).toEqual(quietly(text.replaceAll("\n  ", "\n")));
  });

  test.each([
    " :contentReference[oaicite:3]{index=3}",
    " citeturn0search1turn0news2",
    "\ue200cite\ue202turn1view0\ue201",
    "【4:0†notes.md】",
    " [cite: 2, 7]",
  ])("loses the citation mark %j, and says so", (mark) => {
    for (const reply of [memoryBlock(add(FACT + mark)), rewriteWith(`- ${FACT}${mark}`)])
      expect(result(reply)).toEqual({ texts: [FACT], notices: expect.stringContaining("citation") });
    expect(result(memoryBlock(add(`\`${mark}\``)))).toEqual(quietly(`\`${mark}\``));
    expect(result(fence("memory", LINE + mark))).toEqual(quietly(FACT));
  });

  test("loses an id in front only if it is the update's own", () => {
    const update = (text) => result(memoryBlock({ op: "update", id: ID, text }));
    expect(update(`[${ID}] ${FACT}`)).toEqual({ texts: [FACT], notices: expect.stringContaining(ID) });
    expect(update(`[0a0a0a] ${FACT}`)).toEqual(quietly(`[0a0a0a] ${FACT}`));
  });

  test.each(
    String.raw`Output is in D:\build\release
C:\new\table
C:\temp
E:\tomcat\bin
Start .\bin\run first
..\tools\run.bat
.\tests
Copy to \\nas\backup\today
\\files01\Share\x
Edit src\new\file.ts
Edit src\types\node.ts
%APPDATA%\npm
%USERPROFILE%\trash
Unpack it in E:\nexus first
日志在D:\test目录下
C:\Users\tom\notes
C:\temp files\nightly
Tokenizer is in src\nlp.
Log in as CORP\nina
Everything goes to D:\out\
Match \bword\b`.split("\n"),
  )("%s with single backslashes stays so, and the receipt says it", (text) => {
    const reply = fence("memory", `{"op":"add","section":"issues","text":"${text}"}`);
    expect(result(reply)).toEqual({ texts: [text], notices: expect.stringMatching(/backslashes|Mended/) });
  });

  test.each([
    "See `core\\transport`",
    "CSV exports use `\\t` and `\\r\\n`",
    "行尾用`\\n`",
    "Call `split('\\n')` first",
  ])("inline code keeps its single backslashes: %s", (text) => {
    const reply = fence("memory", `{"op":"add","section":"issues","text":"${text}"}`);
    expect(result(reply)).toEqual({ texts: [text], notices: expect.stringContaining("single backslashes") });
  });

  test.each([
    "a\nb",
    "CORP\nina",
    "See core\nlp.",
    "Run `npm run\nbuild` first",
    "SALES\tina",
    "name\tvalue\nid\tone",
    "目录\t文件",
  ])("%j keeps its tab or line break, and the receipt says so", (text) => {
    expect(result(memoryBlock(add(text)))).toEqual({
      texts: [text],
      notices: expect.stringContaining("JSON escape"),
    });
  });

  test.each([
    "Use `a`\n`b` too",
    "```\n\tx\n```",
    "a:\tb",
    "Steps:\nbuild\ntest\nrelease",
    "Plan C:\nuse the cache",
    "Option D:\nanother queue",
    "Q:\nis it on?\nA:\nalways",
    "On drive C:\n- logs",
    "docker build .\necho done",
    "Files:\nindex.ts\napp.ts",
    "one\r\ntwo",
    "\\begin\nend",
    "\\item\nand more",
    "C:\\x\new",
  ])("%j keeps its line breaks and tabs", (text) => {
    expect(result(memoryBlock(add(text)))).toEqual(quietly(text));
  });
});

const OTHER_CODE = [
  fence("toml", "[memory]\nmax = 4"),
  fence("", `${">".repeat(40)} deploy`),
  fence("html", "<think>"),
  fence("", "</think>"),
  fence("text", "<think>\nhm\n</think>"),
  fence("cpp", "#include\n<memory>"),
  fence("xml", "<memory unit='MiB'>\n512"),
  fence("xml", "<memory>\n<update_rule>"),
  fence("json", `${'{"op":"and","of":'.repeat(40)}1${"}".repeat(40)}`),
  fence("json", '{"action": "login", "user": ...'),
  fence("json", `{"name":"fixture","cases":[${REMOVE}]}`),
  fence("diff", `-${REMOVE}\n+${REMOVE}\n \`\`\`memory\n ${REMOVE}\n \`\`\``),
  fence("", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic"),
  fence("python", "## Overview\n## Conventions\n## Progress\n## Known issues\n## Last session"),
  fence("markdown", "## Overview\n\nA tool.\n\n## Progress\n\nSome.\n\n## Usage\n\nRun it."),
  fence("python", `PROMPT = """\n${fence("memory", REMOVE)}"""`),
  fence("js", `const text = \`\n${fence("memory", REMOVE)}\`;`, "````"),
  fence("python", `cases = [\n    ${REMOVE},\n]`),
  fence("sh", `claude-mem apply <<EOF\n${REMOVE}\nEOF`),
  fence("python", 'def f():\n    """\n    ```\n    """'),
  fence("yaml", "- - - - - - - - - - - - - - - - - - - x"),
  fence("memory-usage", "rss 40 MB"),
  "1. Set it:\n   ```toml\n   [memory]\n   ```\n",
  "[memory]\nmax = 4\n",
  "<memory unit='MiB'>512</memory>\n",
  `${">".repeat(40)} deploy\n`,
  "<think> tags are stripped by the proxy.\n",
];

describe.each(OTHER_CODE)("other code %j", (code) => {
  test.each([
    ["a block", BLOCK],
    ["a bare operation", `${LINE}\n`],
    ["a rewrite", rewriteWith(`- ${FACT}`)],
    ["a fenced rewrite", fence("md", rewriteWith(`- ${FACT}`))],
  ])("has no effect on %s", (_, update) => {
    expect(result(`Try this:\n\n${code}\n${update}`)).toEqual(quietly(FACT));
    expect(result(`${update}\nThen try this:\n\n${code}`)).toEqual(quietly(FACT));
  });

  test("has no effect on an empty block, or in a hook", () => {
    expect(result(`${code}\n${fence("memory", "")}`)).toEqual(quietly());
    expect(readMemoryFences(`${code}\n${BLOCK}\n${code}`, [])).toMatchObject({ operations: [add(FACT)], notices: [] });
  });
});

test.each([
  ["a fence that was left open", `\`\`\`js\nrun()\n\n${BLOCK}`],
  ["thinking that leaves a fence open", `<think>\n\`\`\`js\n${fence("memory", REMOVE)}</think>\n${BLOCK}`],
  ["a block on one line", `Done.\n\`\`\`memory ${LINE}\`\`\``],
  ["a block alone in a wrapper", `Here it is:\n${fence("md", BLOCK, "````")}`],
  ["a block in a list", `1. Fixed it.\n2. Saved:\n${BLOCK.replace(/^(?=.)/gm, "   ")}`],
  ["tags", `<memory>\n${LINE}\n</memory>`],
  ["tags on one line", `<memory>${LINE}</memory>`],
  ["a label", `Memory update: ${LINE}`],
  ["a Chinese label", `记忆更新：${LINE}`],
  ["a list in backticks", `Memory updates:\n- \`${LINE}\``],
  ["no-break spaces for indentation", fence("memory", JSON.stringify(add(FACT), null, "\u00a0"))],
])("an operation is found after or in %s", (_, reply) => {
  expect(result(reply).texts).toEqual([FACT]);
});

describe("an operation that is not asked for", () => {
  const passedOver = (...texts) => ({ texts, notices: expect.stringMatching(`Not applied.*remove ${ID}.*apply`) });
  const DECLINING = [
    "I decided against:",
    "I thought about this one, but rejected it:",
    "I won’t apply the following, since you still use it:",
    "Do NOT apply this:",
    "**Not applied**",
    "### Considered and discarded",
    "I am not proposing the operation below.",
    "I'm leaving this one out:",
    "For example:",
    "A remove operation looks like this:",
    "Not applied (removing it would lose the rule):",
    "This would be a mistake:",
    "不建议执行：",
    "不建议执行（删除后无法恢复）：",
    "这条先不加：",
    "以下操作我不会提交：",
    "我考虑过下面这条，但最终放弃了：",
    "请勿执行以下操作。",
    "未采纳：",
    "Let's not record this just yet:",
    "I'm holding this back until the review:",
    "If we ever drop the rule, it would be:",
    "这条暂时不用记：",
    "假如以后不要这条约定，就这样写：",
    "例如：",
  ];

  test.each([
    `I weighed ${REMOVE} and kept the rule.`,
    `I nearly sent ${REMOVE}`,
    `${REMOVE} would be wrong here.`,
    `To drop it, send \`${REMOVE}\`.`,
    `You could send: ${REMOVE}`,
    `我本来想用${REMOVE}，后来没用。`,
    `Last time you got:\n\n> ${REMOVE}`,
    `The manual says:\n\n${fence("memory", REMOVE).replace(/^(?=.)/gm, "> ")}`,
    `A draft of the manual:\n\n${fence("md", `# Usage\n\n${fence("memory", REMOVE)}`, "````")}`,
    `I won't remove the UTC rule:\n${REMOVE}`,
    `If you want, I can drop it later:\n\n${REMOVE}`,
    `我不打算删除这条时区约定：\n${REMOVE}`,
    `${REMOVE}\n\nOn second thought, I won't apply that.`,
    `${REMOVE} // rejected`,
    `${fence("memory", REMOVE)}Wait, never mind.`,
    `${fence("memory", REMOVE)}不对，这条不要保存。`,
    `The log prints these lines:\n${REMOVE}`,
    `${fence("memory", REMOVE)}以上只是示例。`,
    ...DECLINING.flatMap((line) => [
      `${line}\n${REMOVE}`,
      `${line}\n\n- ${REMOVE}\n\n- ${REMOVE}`,
      `${line}\n\n${fence("json", REMOVE)}`,
      `${line}\n\n${fence("memory", REMOVE)}\n${fence("memory", REMOVE)}`,
    ]),
  ])("is named and not applied: %j", (reply) => {
    expect(result(reply)).toEqual(passedOver());
    expect(result(`${reply}\n\nThis is what I am saving:\n\n${BLOCK}`)).toEqual(passedOver(FACT));
    expect(result(`${LINE}\n\n${reply}`)).toEqual(passedOver(FACT));
  });

  test.each([
    "We decided not to add Redis, so I'll record this:",
    "We decided against Redis:",
    "I didn't run it.",
    "I did not change the tests. Memory update:",
    "Don't forget to save this:",
    "I can't write the file myself, so please apply this:",
    "I won't remove it, and am adding this instead:",
    "I fixed the example:",
    "The build was skipped:",
    "You rejected that, so I'm updating the entry:",
    "这个方案已经放弃，更新对应条目：",
    "Rejected requests are now logged:",
    "我们决定不使用 Redis，记录如下：",
    "测试没有执行。",
    "别忘了保存：",
    "Don't skip this:",
    "I updated the example:",
    "This hasn't been recorded yet:",
    "If it is wrong, don't save it:",
    "这条还没记录：",
    "不删除旧条目，只添加这一条：",
  ])("is not seen behind %j", (line) => {
    for (const update of [BLOCK, LINE]) expect(result(`${line}\n\n${update}`)).toEqual(quietly(FACT));
  });
});

test.each([
  "I wrote the migration, but don't apply it yet.",
  "Tell me if you don't want it recorded.",
  "I haven't applied the changes.",
  "修改还没提交。",
])("%j does not take back the block above it", (line) => {
  expect(result(`${BLOCK}\n${line}`)).toEqual(quietly(FACT));
});

describe("a bare operation that retires an entry", () => {
  const UPDATE = jsonLines({ op: "update", id: ID, text: "Dates are local." });
  const replies = (line) => [REMOVE, UPDATE, fence("json", REMOVE)].map((operation) => `${line}\n\n${operation}`);

  test.each([
    "Should I record this?",
    "Once the migration lands, you can run:",
    "When you are ready, apply this:",
    "Bitte noch nicht anwenden:",
    "Bitte das Update noch nicht anwenden:",
    "要记录这条吗？",
    "迁移完成后，执行：",
  ])("is named and not applied after %j", (line) => {
    for (const reply of replies(line))
      expect(result(reply)).toEqual({ texts: [], notices: expect.stringMatching(`Not applied.*${ID}`) });
    expect(result(`${line}\n${LINE}\n${REMOVE}`).texts).toEqual([FACT]);
    expect(result(`${line}\n${fence("memory", REMOVE)}`)).toEqual(quietly("remove"));
  });

  test.each([`${REMOVE}\n\nBitte noch nicht anwenden.`, `Memory update:\n${REMOVE}\n\nShould I apply this?`])(
    "is not applied before a doubt: %j",
    (reply) => expect(result(reply)).toEqual({ texts: [], notices: expect.stringContaining("plainly ask") }),
  );

  test.each([
    "",
    "Memory update:",
    "Here are the changes:",
    "That rule is gone, so I'm removing it:",
    "I've updated the entry.",
    "I can't write the file myself, so please apply this:",
    "记忆更新：",
    "请应用以下操作：",
  ])("is applied after %j", (line) => {
    for (const reply of replies(line)) expect(result(reply)).toEqual(quietly(expect.any(String)));
  });
});

describe.each([
  "memory\n复制\n下载\n",
  "memory\n\nCopy code\n",
  "memory\nCopyEdit\n",
  "memoryCopyEdit",
  "json\n复制代码\n",
  "JSON\n\n",
  "Copy\n",
])("a block selected on a page, under %j", (header) => {
  test.each(["Memory update:", "记忆更新："])("is applied after %s", (introduction) => {
    expect(result(`${introduction}\n\n${header}${REMOVE}${LINE}\nCheck what an AI tells you.`)).toEqual(
      quietly("remove", FACT),
    );
  });

  test("needs no introduction only if it is labelled as memory", () => {
    const { texts } = result(`The export works again.\n\n${header}${REMOVE}${LINE}`);
    expect(texts).toEqual(header.startsWith("memory") ? ["remove", FACT] : [FACT]);
  });

  test.each(["Don't apply this yet:", "这条先别记："])("is passed over after %s", (introduction) => {
    expect(result(`${introduction}\n\n${header}${LINE}`)).toEqual({
      texts: [],
      notices: expect.stringContaining(FACT),
    });
  });
});

test("an entry that is a button's word stays in a rewrite", () => {
  expect(result(rewriteWith('- Run\n- {"a": 1} is a valid body'))).toEqual(quietly("Run", '{"a": 1} is a valid body'));
});

describe("nothing new", () => {
  test.each(["Nothing further to note.", "No updates.", "这次没有新的进展。"])(
    "%j is no addition or summary",
    (text) => {
      const reply = memoryBlock(add(text), { op: "summary", text });
      expect(result(reply)).toEqual({ texts: [], notices: expect.stringMatching(`Left out.*${text}`) });
      expect(result(memoryBlock({ op: "update", id: ID, text }))).toEqual(quietly(text));
    },
  );

  test.each(["Nothing is saved.", "No memory issues", "No new entries are added.", "Nothing new. Next is paging."])(
    "%j is stored when an operation asks for it",
    (text) => expect(result(memoryBlock(add(text)))).toEqual(quietly(text)),
  );

  test.each([
    "Nothing to add.",
    "No new issues came up in this session.",
    "Nothing worth recording today",
    "There are no further updates at this time.",
    "I don't have anything new to note.",
    "We didn't make any progress.",
    "_No new conventions were established._",
    "None identified so far.",
    "Not applicable",
    "All good, nothing to flag.",
    "一切正常，无新问题",
    "暂无新的进展。",
    "这次没有需要记录的内容",
    "本轮未发现新的问题",
    "没什么可补充的。",
    "无新增约定",
    "（本次会话无更新）",
  ])("%j is no entry, and is named", (line) => {
    expect(result(rewriteWith(`- ${line}`))).toEqual({ texts: [], notices: expect.stringContaining(line) });
    expect(result(fence("memory", line))).toEqual(quietly());
  });

  test.each([
    "No new dependencies without a review.",
    "No tests cover refunds.",
    "Nothing is cached in development.",
    "No changes to the schema on Fridays.",
    "None of the reports are localised.",
    "Do not add new entries.",
    "Changes are not recorded.",
    "The issue was not reported.",
    "没有权限的用户看不到报表。",
    "没有新的迁移就不要重启。",
    "登录问题还没有解决。",
    "不要新增约定",
    "无障碍检查未通过。",
  ])("%j is a fact", (line) => {
    expect(result(rewriteWith(`- ${line}`))).toEqual(quietly(line));
  });

  test.each(["- (rest unchanged)", "- ~~Printers jam.~~", "- (to be confirmed)", "- None", "- Key: [secret]"])(
    "%j is named when it is left out",
    (line) => {
      expect(result(rewriteWith(line))).toEqual({ texts: [], notices: expect.stringContaining(line.slice(2)) });
    },
  );

  test.each([
    "```memory\n```",
    "```memory```",
    "Done.\n```memory\n\n// none\n```",
    fence("memory", '{"operations":[]}'),
  ])("%j is no change", (reply) => expect(result(reply)).toEqual(quietly()));
});
