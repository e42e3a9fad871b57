import { expect, test } from "vitest";
import { jsonLines } from "../support/memory.js";
import { CHINESE, ENGLISH, outcome, refusal, seenByModel } from "../support/replies.js";
import { tempRepo } from "../support/repo.js";

const FACT = "Room names come from the facilities API.";
const SEEN = seenByModel(ENGLISH);
const REWRITE = SEEN.replace("- To deploy", `- ${FACT}\n- To deploy`);
const ZH_FACT = "会议室名称来自行政接口。";
const ZH_REWRITE = seenByModel(CHINESE).replace("- 不要", `- ${ZH_FACT}\n- 不要`);
const PROGRESS = /- Calendar.*\n.*\n/;
const echo = (repo) => repo.ok("inject", "--no-rules");

test.each([
  ["bare", REWRITE],
  ["with its metadata", ENGLISH.replace("- To deploy", `- ${FACT}\n- To deploy`)],
  [
    "in a fence, with a summary of the work after it",
    `Here you go.\n\n\`\`\`md\n${REWRITE}\`\`\`\n\n## Summary\n\n- Added a rule.`,
  ],
  ["in a memory fence", `\`\`\`memory\n${REWRITE}\`\`\``],
  ["after the old version", `Before:\n\`\`\`\n${SEEN}\`\`\`\nAfter:\n\`\`\`\n${REWRITE}\`\`\``],
  ["after our own block", (repo) => `${repo.ok("inject")}\n${REWRITE}`],
  [
    "as our own block, ids and all",
    (repo) => echo(repo).replace(/^- \[\w+\] To deploy/m, (line) => `- [new] ${FACT}\n${line}`),
  ],
  ["in tags inside a fence", `\`\`\`xml\n<memory>\n${REWRITE}</memory>\n\`\`\``],
  ["with closing words", `${REWRITE}\nThat covers today.\n\n- I left the rest alone.`],
  ["with closing words on the next line", `${REWRITE}Would you like anything else?`],
  ["with closing words under a rule", `${REWRITE}\n---\n\n**Changes**\n- one rule`],
  ["with closing words under a heading", `${REWRITE}\n### What changed\n\n- one rule`],
  ["from a terminal", `✦ ${REWRITE.replace(/\n(?=.)/g, "\n  ").replace("the staging", "the\n    staging")}`],
  ["as rendered text", REWRITE.replace(/^#+ /gm, "").replace(/[*`]/g, "").replace(/^ *- /gm, "")],
  ["with dots for bullets and bold for headings", REWRITE.replace(/^## (.*)/gm, "**$1**").replace(/^- /gm, "• ")],
  ["with deeper, numbered headings", REWRITE.replace(/^## /gm, "### 1. 📌 ").replace("Known issues", "KNOWN ISSUES:")],
  ["with a flattened list", REWRITE.replaceAll("\n  - ", "\n- ")],
  ["with escaped Markdown", REWRITE.replaceAll("**", "\\*\\*").replace("schema.rb", "schema\\.rb")],
  [
    "with an archive index",
    `${REWRITE}\n## Archive index\n\n- [2026-01-01](archive/2026-01-01-archive.md) 2 entries\n`,
  ],
  ["with an empty summary", REWRITE.replace(/- Talked.*/, "")],
  ["with an elided summary", REWRITE.replace(/- Talked.*/, "_(same as before)_")],
  ["with a sign-off on the next line", `${REWRITE}All set.`],
  ["with a numbered list of changes", `${REWRITE}\n1. One new rule.`],
  ["with a remark between sections", REWRITE.replace("## Progress", "I added the rule above.\n\n## Progress")],
  ["before the old version", `\`\`\`md\n${REWRITE}\`\`\`\nIt was:\n\`\`\`md\n${SEEN}\`\`\``],
  ["before an excerpt", `\`\`\`md\n${REWRITE}\`\`\`\n## Conventions\n\n- One more rule here.`],
  ["after notes on a section", `## Progress\n\n- Nothing to say here yet.\n\n${REWRITE}`],
  ["with an empty memory block", `${REWRITE}\n\`\`\`memory\n\`\`\``],
  [
    "with nearly right headings",
    REWRITE.replace("## Progress", "## Current progress").replace("## Conventions", "## Conventions (revised)"),
  ],
  [
    "with line numbers",
    REWRITE.split("\n")
      .map((line, row) => `${String(row + 1).padStart(4)} ${line}`)
      .join("\n"),
  ],
  ["with escaped bullets and drawn rules", REWRITE.replace(/^- /gm, "\\- ").replace(/^## /gm, "⸻\n\n## ")],
  [
    "with numbered citations and a mark for what is new",
    REWRITE.replace(FACT, `${FACT} **(new)**`).replace("leap days.", "leap days. [2][3]"),
  ],
  ["in an artifact", `<artifact type="text/markdown">\n${REWRITE}</artifact>`],
  ["with old Mac line endings", REWRITE.replaceAll("\n", "\r")],
])("a rewrite comes %s", (_, reply) => {
  expect(outcome(ENGLISH, reply, "--prune")).toMatchObject({ added: [FACT], gone: [] });
});

test.each([
  "...",
  "- …",
  "(no changes)",
  "<!-- existing entries stay -->",
  "*[Previous items omitted for brevity]*",
  "- Everything else is unchanged.",
  "// ... same as above",
  "（以下内容保持不变）",
  "- 同上",
  "Nothing new here.",
  "(sin cambios)",
  "本节无需改动。",
  "- 其他条目略",
  "……",
])("the elision %j is not stored, and shields its section", (line) => {
  expect(outcome(ENGLISH, REWRITE.replace(PROGRESS, `${line}\n`), "--prune")).toMatchObject({
    added: [FACT],
    gone: [],
  });
});

test.each([
  ["a heading", REWRITE.replace(PROGRESS, "").replace("## Progress", "## Progress (unchanged)")],
  ["an entry", REWRITE.replace(/- To deploy:\n.*\n.*\n/, "- To deploy: (unchanged)\n")],
  ["a nested list", REWRITE.replace(/ {2}- run.*\n.*\n/, "  - ...\n")],
  ["a shortened entry", REWRITE.replace("against the staging tenant.", "...")],
])("an elision in %s loses nothing", (_, reply) => {
  expect(outcome(ENGLISH, reply, "--prune")).toMatchObject({ added: [FACT], gone: [] });
});

test.each([
  "The booking API is unchanged since v2.",
  "Keep the rest of the config the same.",
  "旧接口的返回格式保持不变。",
  "(Tentative: book by the half hour)",
])("%j is a fact, not an elision", (fact) => {
  expect(outcome(ENGLISH, SEEN.replace("- To deploy", `- ${fact}\n- To deploy`)).added).toEqual([fact]);
});

test.each([
  ["amid chatter", `更新如下：\n\n${ZH_REWRITE}\n以上就是全部内容，有问题随时说。`],
  [
    "with other punctuation and spacing",
    ZH_REWRITE.replace("（会被覆盖）。", " (会被覆盖)").replace("存 UTC", "存UTC"),
  ],
  [
    "under English headings",
    ZH_REWRITE.replace("## 当前进度", "## 三、当前进度（Progress）").replace("关键约定", "Conventions"),
  ],
  ["with a placeholder", ZH_REWRITE.replace(/- 周期.*/, "- 暂无")],
])("a Chinese rewrite comes %s", (_, reply) => {
  expect(outcome(CHINESE, reply)).toMatchObject({ added: [ZH_FACT], gone: [] });
});

test("a fence inside a fence of the same length stays whole", () => {
  const entry = "```\nbin/rails db:prepare\n```";
  expect(
    outcome(ENGLISH, `\`\`\`markdown\n${SEEN.replace("## Progress", `${entry}\n\n## Progress`)}\`\`\`\nDone.`).added,
  ).toEqual([entry]);
});

test("an omitted entry is kept and named, or archived with --prune; a pinned one always stays", () => {
  const reply = SEEN.replace(/- The floor.*\n/, "").replace(/- Never.*\n/, "");
  const kept = outcome(ENGLISH, reply);
  expect(kept.gone).toEqual([]);
  expect(kept.receipt).toMatch(/no change[\s\S]*floor plan/);
  expect(outcome(ENGLISH, reply, "--prune").gone).toEqual(["The floor plan view is merged."]);
});

test.each([
  ["English", ENGLISH, "staging tenant", "customer's tenant"],
  ["Chinese", CHINESE, "测试租户", "正式租户"],
])("a rewording in %s is an update", (_, memory, from, to) => {
  expect(outcome(memory, seenByModel(memory).replace(from, to))).toMatchObject({
    added: [expect.stringContaining(to)],
    gone: [expect.stringContaining(from)],
  });
});

test.each([
  ["an unrelated entry", SEEN.replace("The floor plan view is merged.", "The audit log is merged.")],
  ["an entry about something else", SEEN.replace("Calendar sync works", "Contact sync works")],
  ["a pinned entry", SEEN.replace("by hand.", "by hand again.")],
  [
    "an entry beside an elision",
    SEEN.replace(PROGRESS, "- Calendar sync works against the real tenant.\n- (rest unchanged)\n"),
  ],
])("%s is never paired", (_, reply) => {
  expect(outcome(ENGLISH, reply)).toMatchObject({ added: [expect.any(String)], gone: [] });
});

test("what arrived after the model's copy is neither paired nor pruned", () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.ok("inject");
  repo.ok("add", "issues", "Exports time out above 500 rooms.");
  repo.apply(SEEN.replace("- Recurring", "- Exports time out above 900 rooms.\n- Recurring"), "--prune");
  expect(repo.texts("issues")).toHaveLength(3);
});

test("a stale rewrite brings nothing back, and prunes no successor", () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.apply(
    jsonLines({ op: "update", id: repo.idOf("Calendar"), text: "Sync is live." }, { op: "summary", text: "Launched." }),
  );
  const before = repo.texts();
  expect(repo.apply(SEEN, "--prune").stdout).toMatch(/no change[\s\S]*archive: Calendar/);
  expect(repo.texts()).toEqual(before);
});

test("a new summary replaces the old, as a list or a paragraph", () => {
  for (const [summary, added] of [
    ["- One.\n- Two.", ["One.", "Two."]],
    ["We chose NFC.\n\nHappy to help further.", ["We chose NFC."]],
  ]) {
    expect(outcome(ENGLISH, SEEN.replace(/- Talked.*/, summary as string))).toMatchObject({
      added,
      gone: [expect.stringContaining("badge")],
    });
  }
});

test("personal memory that a rewrite echoes stays out of the project", () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.ok("add", "conventions", "Answer me tersely.", "--global");
  const block = echo(repo);
  expect(repo.apply(block.replace("tersely", "briefly")).stdout).toContain("no change");
  expect(repo.apply(SEEN.replace("- To deploy", "- Answer me tersely\n- To deploy")).stdout).toContain("personal");
  expect(repo.read()).toBe(ENGLISH);
});

test("--partial takes the sections that are there", () => {
  const reply = `Only these changed:\n\n## Progress\n\n- Kiosk mode is next.\n\n## Known issues\n\n- Badges expire.\n\nAnything else?`;
  expect(refusal(ENGLISH, reply)).toMatch(/"Overview", "Conventions", "Last session"/);
  expect(outcome(ENGLISH, reply, "--partial")).toMatchObject({
    added: ["Kiosk mode is next.", "Badges expire."],
    gone: [],
  });
});

test.each([
  ["inside its fence", `\`\`\`markdown\n${REWRITE}`, /cut off/],
  ["inside its tags", `<memory>\n${REWRITE}`, /cut off/],
  ["in the old summary", REWRITE.replace(/ and picked none\.\n/, " and pic"), /cut off/],
  ["in a new summary", REWRITE.replace(/- Talked.*\n/, "- Settled on the"), /cut off/],
  ["where the window says so", `${REWRITE.replace(/- Talked.*/, "- Picked NF")}\nContinue generating`, /cut off/],
  ["before its last sections", REWRITE.slice(0, REWRITE.indexOf("## Known")), /"Known issues", "Last session"/],
  [
    "after our own block",
    (repo) => `${repo.ok("inject")}\n${REWRITE.slice(0, REWRITE.indexOf("## Known"))}`,
    /"Known issues"/,
  ],
  ["for a sixth section", REWRITE.replace("## Progress", "## Ideas\n\n- Maps\n\n## Progress"), /"Ideas"/],
])("a rewrite is refused when it stops %s", (_, reply, cause) => {
  expect(refusal(ENGLISH, reply)).toMatch(cause);
});

test("a stale rewrite does not undo a hand deletion, even after a short block", () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.ok("inject");
  repo.ok("inject", "--short");
  repo.write(".claude-mem/memory.md", ENGLISH.replace(/- Recurring.*\n/, ""));
  expect(repo.apply(SEEN).stdout).toMatch(/no change[\s\S]*deleted.*Recurring/);
});

test("when operations win over a rewrite in the same reply, the receipt says so", () => {
  const { added, receipt } = outcome(
    ENGLISH,
    `${REWRITE}\n${jsonLines({ op: "add", section: "issues", text: "Slow." })}`,
  );
  expect([added, receipt]).toEqual([["Slow."], expect.stringContaining("also has a rewritten file")]);
});
