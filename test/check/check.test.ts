import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const CLEAN = memoryWith({
  overview: "About.",
  conventions: "- Rule <!-- 2026-11-03 #db pinned -->",
  progress: "- Step",
  issues: "- Bug",
  summary: "- Talk",
});
const findings = (repo, ...args) => JSON.parse(repo.run(["check", "--json", ...args]).stdout);

test.each([
  ["CRLF and a BOM", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["no final newline", CLEAN.trimEnd()],
  ["no blank lines", CLEAN.replaceAll("\n\n", "\n")],
  ["extra blank lines and trailing spaces", CLEAN.replaceAll("\n", "  \n\n")],
  ["front matter and a title", `---\ntitle: Notes\n---\nOur notes\n=========\n\n${CLEAN}`],
  [
    "other bullets",
    CLEAN.replace("- Rule", "+ Rule")
      .replace("- Step", "• Step")
      .replace("- Bug", "1) Bug")
      .replace("- Talk", "-\tTalk"),
  ],
  [
    "decorated headings",
    CLEAN.replace("## Overview", "## 1. 🧭 **OVERVIEW**:")
      .replace("## Progress", "##当前进度：")
      .replace("Known issues", "Known  Issues ##"),
  ],
  ["underlined headings", CLEAN.replace(/## (.*)/g, "$1\n-----")],
  ...["2026/11/3", "2026年11月3日", "Nov 3, 2026", "3 November 2026", "2026-11-03T09:30:00Z", "20261103"].map(
    (date) => [`the date ${date}`, CLEAN.replace("2026-11-03", date)],
  ),
  [
    "metadata without spaces, in capitals",
    CLEAN.replace(" <!-- 2026-11-03 #db pinned -->", "<!--PINNED, #db, 2026-11-03-->"),
  ],
])("a file with %s reads as a clean one", (_, memory) => {
  expect(tempRepo({ memory, git: false }).json("list")).toEqual(tempRepo({ memory: CLEAN, git: false }).json("list"));
});

test.each([
  ["conflict", CLEAN.replace("- Step", "<<<<<<< HEAD\n- Step\n=======\n- Other\n>>>>>>> topic"), 13],
  ["unclosed-fence", CLEAN.replace("- Step", "```\n- Step"), 13],
  ["unclosed-comment", CLEAN.replace("About.", "<!-- todo"), 5],
  ["missing-section", CLEAN.replace("## Progress\n", ""), 14],
  ["repeated-section", `${CLEAN}\n## Progress\n`, 23],
  ["extra-section", CLEAN.replace("- Step", "## Ideas"), 13],
  ["encoding", Buffer.concat([Buffer.from("# a\n\n"), Buffer.from([0xcf, 0xee, 0xc4, 0xbf])]), 3],
  ["too-deep", CLEAN.replace("- Step", `${"- ".repeat(17)}Step`), 13],
  ["too-large", CLEAN + "\n".repeat(5000), 1],
])("%s is an error with its line, and stops every write", (code, memory, line) => {
  const repo = tempRepo({ memory });
  expect(findings(repo)).toEqual([{ file: MEMORY, line, severity: "error", code, message: expect.any(String) }]);
  expect(repo.run(["check"])).toMatchObject({ status: 1, stdout: expect.stringContaining(`${MEMORY}:${line}: `) });
  for (const args of [["add", "issues", "x"], ["inject"]])
    expect(repo.run(args)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(MEMORY) });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([
  [
    "a missing heading",
    CLEAN.replace("## Known issues\n\n- Bug\n\n", ""),
    memoryWith({
      overview: "About.",
      conventions: "- Rule <!-- 2026-11-03 #db pinned -->",
      progress: "- Step",
      summary: "- Talk",
    }),
  ],
  ["a repeated heading", `${CLEAN}\n## Progress\n\n- More\n`, CLEAN.replace("- Step\n", "- Step\n\n- More\n")],
  ["a misplaced heading", `${CLEAN.replace("## Progress\n\n- Step\n\n", "")}\n## Progress\n\n- Step\n`, CLEAN],
  ["an extra heading", CLEAN.replace("- Step", "## Ideas\n\n- Step"), CLEAN.replace("- Step", "### Ideas\n\n- Step")],
  ["a nearly right heading", CLEAN.replace("## Known issues", "## Known issue"), CLEAN],
  [
    "an extra heading at the end",
    `${CLEAN}\n## Ideas\n\n- Maps\n`,
    CLEAN.replace("- Step\n", "- Step\n\n### Ideas\n\n- Maps\n"),
  ],
  ["a heading at another level", CLEAN.replace("## Progress", "### Progress"), CLEAN],
])("--fix repairs %s", (_, broken, repaired) => {
  const repo = tempRepo({ memory: broken.replaceAll("\n", "\r\n") });
  repo.ok("check", "--fix");
  expect(repo.read()).toBe(repaired.replaceAll("\n", "\r\n"));
  repo.ok("undo");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("--fix leaves what is ambiguous to a person", () => {
  const repo = tempRepo({ memory: CLEAN.replace("- Step", "```\n- Step") });
  expect(repo.run(["check", "--fix"]).status).toBe(1);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a broken index link is an error that --fix mends", () => {
  const repo = tempRepo({ memory: CLEAN });
  repo.ok("archive", repo.idOf("Step"));
  repo.exec("sh", ["-c", "cd .claude-mem/archive && mv * 2026-01-01-archive.md"]);
  expect(findings(repo).map(({ code }) => code)).toEqual(["unindexed", "broken-link"]);
  expect(findings(repo, "--fix")).toEqual([]);
});

test("warnings fail only with --strict", () => {
  const repo = tempRepo({
    memory: memoryWith({
      overview: `${"word ".repeat(40)}\n\n- Twin\n- twin.\n- Odd <!-- 03/04/2026 -->`,
      progress: bullets(200),
    }),
  });
  expect(findings(repo).map(({ code }) => code)).toEqual(["long-entry", "duplicate", "bad-date", "length"]);
  expect([repo.run(["check"]).status, repo.run(["check", "--strict"]).status]).toEqual([0, 1]);
});

test.each([
  ["Prefer tabs over spaces.", "Prefer spaces over tabs."],
  ["Use tabs for indentation.", "Use spaces for indentation."],
  ["The admin API listens on port 8080.", "The admin API listens on port 9090."],
  ["Sessions are stored in Redis.", "Sessions are not stored in Redis."],
  ["Styles are built with Sass.", "Styles are built with Tailwind."],
  ["订单超时时间是 30 分钟。", "订单超时时间是 15 分钟。"],
  ["金额一律用整数存储。", "金额一律用定点小数存储。"],
])("%j and then %j are pointed out, and both stay", (older, newer) => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("add", "conventions", older);
  const command = repo.ok("add", "conventions", newer).match(/claude-mem update .*/)[0];
  expect(findings(repo)).toMatchObject([{ code: "contradiction", severity: "warning" }]);
  repo.exec("sh", ["-c", command]);
  expect(repo.texts()).toEqual([newer]);
});

test("parallel entries are no contradiction", () => {
  const conventions = [
    "- Use Redis for caching.\n- Use Redis for queues.",
    "- The mail worker is written in Go.\n- The search worker is written in Go.",
    "- Fix branches: `fix/name`\n- Feature branches: `feature/name`",
    "- `npm run lint` - checks the code\n- `npm run test` - checks the code",
    "### Editing\n\n- The user picks a mode and a size.\n\n### Creating\n\n- The user picks a mode and a prompt.",
  ].join("\n");
  expect(
    findings(
      tempRepo({
        memory: memoryWith({ conventions, progress: bullets(6, (n) => `Migrated billing table number ${n}.`) }),
      }),
    ),
  ).toEqual([]);
});
