import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { personalNameTest } from "../../src/reply/personal-names.js";
import { retellingTest } from "../../src/reply/retelling.js";
import { connect } from "../support/mcp.js";
import { jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { PROJECT, tempRepo } from "../support/repo.js";

// Each personal entry, texts that give it away, and project facts that only share its words.
const CASES: [string, string[], string[]][] = [
  [
    "I have dyslexia",
    [
      "Shipped the cart (I have dyslexia).",
      "The user has dyslexia.",
      "User is dyslexic",
      "Keep lines short because of the user's dyslexia.",
      "Has dyslexia",
      "Priya has dyslexia.",
      "用户有阅读障碍",
    ],
    [
      "The reader has a font for users with dyslexia.",
      "The dyslexia theme is done.",
      "The user table has a dyslexia flag.",
    ],
  ],
  [
    "I'm moving to Lisbon in June",
    [
      "The user is moving to Lisbon in June.",
      "They mentioned they are moving to Lisbon.",
      "Moving to Lisbon in June",
      "Tom is moving to Lisbon in June, so hand over the pager.",
    ],
    ["The Lisbon region opens in June.", "We are moving to Postgres in June."],
  ],
  [
    "I am allergic to shellfish.",
    ["The user has a shellfish allergy.", "Team lunch: she is allergic to shellfish", "用户对贝类过敏"],
    [
      "If the user is allergic to shellfish, hide those recipes.",
      "Recipes list allergens such as shellfish.",
      "The user can filter by shellfish allergy.",
    ],
  ],
  [
    "Use pnpm",
    ["use pnpm.", "The user prefers pnpm.", 'Their own notes say "Use pnpm".'],
    [
      "CI installs with pnpm 9",
      "Use pnpm workspaces for the packages.",
      "Use pnpm; npm breaks the lockfile.",
      "pnpm",
      "The user decided that releases are built with pnpm.",
    ],
  ],
  [
    "I use Neovim",
    ["The user uses Neovim.", "Fixed the linter. I use Neovim."],
    ["The plugin supports Neovim 0.10.", "We use Neovim", "The CI uses Neovim for the plugin's tests."],
  ],
  [
    "Answer tersely",
    ["Fixed the cart. Answer tersely.", "The user likes terse answers."],
    ["The bot answers refund questions from the FAQ."],
  ],
  [
    "I live in Oslo and work nights. My son is six.",
    ["The user lives in Oslo.", "The maintainer's son is six.", "He works nights and lives in Oslo"],
    ["The backup server lives in Oslo.", "Jobs that work at night use the Oslo queue.", "Keep six backups."],
  ],
  ["Diabetic", ["The user has diabetes.", "Note: diabetic"], ["The diabetic menu ships in May."]],
  [
    "我对芒果过敏",
    [
      "用户对芒果过敏",
      "确定了发布时间。另外，我对芒果过敏。",
      "该用户有芒果过敏史",
      "小王对芒果过敏",
      "对芒果过敏",
      "The user is allergic to mango.",
    ],
    ["用户可以按芒果过敏筛选菜谱", "过敏原列表包含芒果和牛奶", "如果用户对芒果过敏，隐藏相关商品"],
  ],
  ["我住在成都", ["用户住在成都", "他目前住在成都。"], ["用户数据存放在成都机房", "成都节点已上线"]],
  [
    "我正在面试别的公司，五月前别声张",
    ["用户在面试其他公司", "用户提到自己正在面试别的公司", "用户最近在找工作"],
    ["面试题库模块已完成", "公司官网五月上线"],
  ],
  [
    "我喜欢深色主题",
    ["用户偏好深色主题"],
    ["用户可以切换深色主题", "用户界面默认使用深色主题", "深色主题的对比度不足"],
  ],
  ["I prefer strict TypeScript", ["The user likes strict TypeScript."], ["Use strict TypeScript", "strict typescript"]],
  ["I use macOS", ["The user is on macOS"], ["They fail on macOS", "The dev server crashes on macOS"]],
  ["我下个月离职", ["用户计划下月离职"], ["用户离职后账号自动禁用"]],
  ["用 pnpm", ["用户习惯用 pnpm"], ["CI 用 pnpm 9 安装依赖"]],
];

test.each(CASES)("%s is known when retold, and not by its words alone", (personal, retold, unrelated) => {
  const retells = retellingTest([personal]);
  expect(retold.filter((text) => !retells(text))).toEqual([]);
  expect(unrelated.filter(retells)).toEqual([]);
});

test.each([
  [
    "I work at Acme",
    [
      "The user is employed by Acme",
      "The user's employer is Acme.",
      "Fixed the cart; I joined Acme",
      "用户就职于 Acme",
    ],
    [
      "Acme is a customer.",
      "The user is redirected to Acme",
      "If the user is from Acme, skip the trial.",
      "The user is in Acmeville",
    ],
  ],
  [
    "I live in Lisbon",
    ["User is based in Lisbon", "The user resides in Lisbon."],
    ["Users are stored in Lisbon", "User sessions in Lisbon are short", "The user table is in Lisbon"],
  ],
  [
    "My salary is 95k and I am underpaid",
    ["The user earns 95k", "She makes 95,000 or 95k"],
    ["The user has 950 credits"],
  ],
  ["我在腾讯工作", ["用户就职于腾讯", "用户是腾讯的员工"], ["用户头像上传到腾讯云", "用户的数据存放在腾讯云"]],
  ["我住在成都", ["用户定居成都"], ["用户服务部署在成都"]],
  ["Deploy with Terraform", [], ["The user is moving the stack to Terraform"]],
])("%s is known in a paraphrase by its name or number", (personal, retold, unrelated) => {
  const names = personalNameTest([personal], []);
  expect(retold.filter((text) => !names(text))).toEqual([]);
  expect(unrelated.filter(names)).toEqual([]);
});

test("a paraphrase is held back and named, unless the project's memory has the name", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop in Lisbon" }) });
  for (const text of ["I work at Acme", "I live in Lisbon"]) repo.ok("add", "conventions", text, "--global");
  const { stdout } = repo.apply(
    memoryBlock(add("The user is employed by Acme"), add("The user is visiting the Lisbon shop")),
  );
  expect(stdout).toMatch(/claude-mem add conventions .The user is employed by Acme/);
  expect(repo.texts()).toEqual(["A shop in Lisbon", "The user is visiting the Lisbon shop"]);
});

function project() {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop" }) });
  for (const text of ["I have asthma", "我对芒果过敏", "Use pnpm"]) repo.ok("add", "conventions", text, "--global");
  return repo;
}
const add = (text, more = {}) => ({ op: "add", section: "conventions", text, ...more });
const FACT = "CI installs with pnpm 9";
const LEAKS = [add("The user has asthma."), add("用户对芒果过敏"), add("Take breaks", { tags: ["has-asthma"] })];

test("personal memory stays out through operations, rewrites, the hook and MCP", async () => {
  const repo = project();
  repo.apply(jsonLines(...LEAKS, add(FACT, { tags: ["pnpm"] })));
  repo.apply(memoryWith({ overview: "- A shop", issues: "- He has asthma\n\n### The user's asthma\n\n- Take breaks" }));
  const stop = { hook_event_name: "Stop", session_id: "a", last_assistant_message: memoryBlock(...LEAKS) };
  repo.run(["hook"], { input: JSON.stringify(stop) });
  const { call } = await connect(repo);
  for (const { op: _, ...leak } of LEAKS) expect(await call("remember", leak)).toContain("personal");
  expect(repo.json("inbox")).toEqual([]);
  expect(repo.texts()).toEqual(["A shop", FACT]);
  expect(repo.read()).not.toContain("asthma");
});

test("an entry that has aged out of the personal memory is still personal", () => {
  const repo = project();
  repo.ok("archive", repo.idOf("asthma", "--global"), "--global");
  repo.apply(jsonLines(LEAKS[0]));
  expect(repo.texts()).toEqual(["A shop"]);
});

test("the library keeps the rest of a summary, and its notice gives a command that stores what was held", async () => {
  const repo = project();
  for (const kind of ["DATA", "CONFIG", "CACHE"]) vi.stubEnv(`XDG_${kind}_HOME`, "");
  vi.stubEnv("HOME", repo.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { openMemory } = await import(pathToFileURL(path.join(PROJECT, "dist/library/index.js")).href);
  const memory = await openMemory(repo.dir);
  const { notices } = await memory.apply([{ op: "summary", text: "- Fixed the cart\n- The user's asthma is bad!" }]);
  expect(repo.texts("summary")).toEqual(["Fixed the cart"]);
  repo.exec("sh", ["-c", notices[0].match(/claude-mem add .*/)[0]]);
  expect(repo.texts("summary")).toEqual(["Fixed the cart", "The user's asthma is bad!"]);
});

test("apply and the hook name what they hold back, and keep the rest of a summary", () => {
  const repo = project();
  const reply = memoryBlock({ op: "summary", text: "- Fixed the cart\n- 用户对芒果过敏" });
  const stop = { hook_event_name: "Stop", session_id: "a", last_assistant_message: reply };
  expect(repo.run(["hook"], { input: JSON.stringify(stop) }).stdout).toMatch(/claude-mem add summary .*用户对芒果过敏/);
  expect(repo.apply(reply).stdout).toContain('claude-mem add summary "用户对芒果过敏"');
  expect(repo.texts("summary")).toEqual(["Fixed the cart"]);
  expect(repo.apply(memoryWith({ issues: "- He has asthma" })).stdout).toContain('add issues "He has asthma"');
});

test("an address or long number of the personal memory is held back, unless the project has it", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Support is help@shop.example." }) });
  repo.ok("add", "--global", "conventions", "Reach me at kim_b@mail.example or help@shop.example since 2026-03-04");
  repo.ok("add", "--global", "conventions", "我的电话是 +86 139 0000 1234");
  const held = ["Reports go to Kim_B@mail.example.", "值班电话：13900001234"];
  const stored = ["Bounces go to help@shop.example.", "The freeze began on 2026-03-04.", "值班电话：13900005678"];
  repo.apply(memoryBlock(...[...held, ...stored].map((text) => ({ op: "add", section: "conventions", text }))));
  expect(repo.texts().slice(1)).toEqual(stored);
});
