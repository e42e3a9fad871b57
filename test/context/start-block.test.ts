import { expect, test } from "vitest";
import { bullets, daysAgo, memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

let chats = 0;
function start(repo, transcript_path = `${repo.home}/.claude/projects/p/chat.jsonl`) {
  const event = { hook_event_name: "SessionStart", source: "startup", session_id: `chat-${chats++}`, cwd: repo.dir };
  const { stdout } = repo.run(["hook"], { input: JSON.stringify({ ...event, transcript_path }) });
  return JSON.parse(stdout).hookSpecificOutput.additionalContext;
}
const startCodex = (repo) => start(repo, `${repo.home}/.codex/sessions/rollout-1.jsonl`);
const PADDING = "and this sentence runs on so that a few dozen of its kind are enough to fill the block";
const many = (count, words, comment = "") =>
  Array.from({ length: count }, (_, n) => `- ${words} ${n}, ${PADDING}. ${comment}`).join("\n");

const RULES = `# Shop

## Rules

Amounts are whole cents,
on the wire too.

Never do these:

* Rebase main
* Skip the linter

## 约定

- 时间一律用 UTC。
`;

test("what Claude Code loads itself is left out for it alone, while the file says so", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- The printer drops long receipts." }) });
  repo.write("CLAUDE.md", RULES);
  repo.ok("import", "--yes");
  const block = start(repo);
  expect(block).toMatch(/Not repeated: 3 entries[\s\S]*long receipts/);
  expect(block).not.toMatch(/cents|Rebase|UTC|###|Not shown/);
  expect(repo.apply(block.split("</memory>")[0].concat("</memory>"), "--prune").stdout).toContain("no change");
  for (const other of [startCodex(repo), repo.ok("inject")]) expect(other).toMatch(/cents[\s\S]*Rebase[\s\S]*UTC/);

  repo.write("CLAUDE.md", RULES.replace("- 时间一律用 UTC。", "<!-- 时间一律用 UTC。 -->"));
  expect(start(repo)).toContain("UTC");
});

test("an exported memory is not sent again, except for what is new or doubtful", () => {
  const conventions = [
    "- Ask @ana before touching <memory> tags. <!-- 2026-03-01 -->",
    "- Indent by four. <!-- path:**/*.{py,pyi} -->",
    "- Routes are in `src/routes.ts`.",
    "\n### Avoid\n\n- Global state\n- Run:\n  ```\n  make -j\n  ```",
  ].join("\n");
  const repo = tempRepo();
  repo.write("src/routes.ts", "export {};\n");
  repo.write(".claude-mem/memory.md", memoryWith({ conventions }).replace("\n", "\n\nOwned by the till team.\n"));
  repo.commit();
  repo.ok("export");
  expect(repo.read("AGENTS.md")).toContain("Indent by four. {paths: `**/*.{py,pyi}`}");
  expect(repo.read("AGENTS.md")).not.toContain("2026");
  repo.ok("add", "issues", "Refunds time out.");
  repo.git("rm", "-q", "src/routes.ts");
  repo.commit();
  // A hook waits only so long for git.
  repo.run(["check"]);
  const block = startCodex(repo);
  expect(block).toMatch(/routes\.ts.*⚠[\s\S]*Refunds/);
  expect(block).not.toMatch(/ana|Indent|Global|make|till team/);
});

test("when room is short, every section has a share, and hard rules and learned facts come first", () => {
  const repo = tempRepo({
    memory: memoryWith({
      overview: many(10, "Imported background", "<!-- source:notes.md -->"),
      conventions: [
        many(70, "Imported advice", "<!-- source:notes.md -->"),
        "- 禁止在周五发布。 <!-- source:notes.md -->",
        many(10, "Learned habit", "<!-- source:claude:1 -->"),
        "- Tabs are fine. <!-- pinned source:notes.md -->",
      ].join("\n"),
      progress: bullets(40, (n) => `Step ${n}, ${PADDING}.`),
      issues: bullets(40, (n) => `Bug ${n}, ${PADDING}.`),
      summary: "- Next is the till.",
    }),
  });
  const block = start(repo);
  expect(Buffer.byteLength(block)).toBeLessThanOrEqual(10_000);
  for (const part of [
    "background 0",
    "禁止在周五",
    "habit 9",
    "Tabs",
    "Step 39",
    "Step 37",
    "Bug 39",
    "Bug 0,",
    "the till",
  ])
    expect(block).toContain(part);
  expect(block).not.toMatch(/Imported advice|Step 20,/);
  expect(block.match(/^- \[/gm).length + Number(/Not shown: (\d+)/.exec(block)[1])).toBe(173);
});

test.each(["", " path:src/till.ts"])("recent conventions outlast old ones, and both outlast progress (%s)", (path) => {
  const dated = (days) => `<!-- ${daysAgo(days)}${path} -->`;
  const conventions = [`- Typed at the top. <!--${path} -->`, many(70, "Old", dated(30)), many(5, "New", dated(1))];
  const progress = many(8, "Step", dated(0));
  const block = start(tempRepo({ memory: memoryWith({ conventions: conventions.join("\n"), progress }) }));
  expect(block).toMatch(/Typed at the top[\s\S]*Old 0,/);
  expect(block).not.toContain("Old 69,");
  expect(block.match(/New \d/g)).toHaveLength(5);
  expect(block.match(/Step \d/g)).toEqual(["Step 5", "Step 6", "Step 7"]);
});

test("a long list of imported hard rules leaves room for what was learned", () => {
  const conventions = many(120, "Never break rule", "<!-- source:rules.md -->");
  const block = start(tempRepo({ memory: memoryWith({ conventions, issues: many(12, "Bug") }) }));
  expect(block.match(/Bug \d/g)).toHaveLength(12);
});

test("entries with paths wait for their files, if a hook will bring them", () => {
  const conventions = `${many(80, "For a file", "<!-- path:src/till.ts -->")}\n${many(20, "For all")}`;
  const repo = tempRepo({ memory: memoryWith({ conventions }) });
  expect(start(repo).match(/For all/g)).toHaveLength(20);
  repo.userConfig({ toolRecall: false });
  expect(start(repo)).not.toContain("For all");
});

test("among entries with paths, an old hard rule comes before newer facts", () => {
  const rule = `- Never edit the price list. <!-- ${daysAgo(300)} path:prices.csv -->`;
  const conventions = `${rule}\n${many(90, "For a file", `<!-- ${daysAgo(1)} path:src/till.ts -->`)}`;
  const repo = tempRepo({ memory: memoryWith({ conventions }) });
  repo.ok("setup", "claude");
  const block = start(repo);
  expect(block).toContain("Never edit the price list.");
  expect(repo.json("status").assistants).toMatchObject([{ bytes: Buffer.byteLength(block) }]);
});

test("the model is sent to memory.md for the rest only while that is the whole memory", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: many(90, "Habit") }) });
  repo.write(".claude-mem/config.json", '{ "pullRequests": true }');
  expect(start(repo)).toContain("; read .claude-mem/memory.md.");
  repo.ok("remove", repo.idOf("Habit 7,"));
  expect(start(repo)).toContain("; run `claude-mem list`.");
});

test("status says what each assistant that is set up receives", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: many(90, "Habit") }) });
  expect(repo.json("status").assistants).toEqual([]);
  repo.write("CLAUDE.md", many(50, "Habit"));
  for (const name of ["claude", "codex"]) repo.ok("setup", name);
  const describe = (block) => ({ bytes: Buffer.byteLength(block), entries: block.match(/^- \[/gm).length });
  const [claude, codex] = [describe(start(repo)), describe(startCodex(repo))];
  expect(repo.json("status").assistants).toMatchObject([
    { host: "claude", ...claude, loadedEntries: 50, loadedFiles: ["CLAUDE.md"], omitted: 0 },
    { host: "codex", ...codex, loadedEntries: 0, omitted: 90 - codex.entries },
  ]);
  expect(repo.ok("status")).toMatch(/Claude Code +40 entries.*\n.*50 entries.*CLAUDE\.md[\s\S]*reaches Codex\./);
});

test("the write that first causes a cut says so, and no other", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: many(40, "Habit") }) });
  const add = (n) => repo.ok("add", "issues", `Bug ${n}, ${PADDING.repeat(5)}.`).includes("no longer fits");
  expect(add(0)).toBe(false);
  repo.ok("setup", "claude");
  const steps = Array.from({ length: 9 }, (_, n) => [add(n + 1), start(repo).includes("Not shown")]);
  const first = steps.findIndex(([, isCut]) => isCut);
  expect(first).toBeGreaterThan(0);
  expect(steps.map(([said]) => said)).toEqual(steps.map((_, at) => at === first));
});

test("a cut is foreseen by a dry run, and told by the hook that applies a block", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: many(55, "Habit") }) });
  const text = `Bug, ${PADDING.repeat(30)}.`;
  expect(repo.ok("add", "issues", text, "--dry-run")).not.toContain("no longer fits");
  repo.ok("setup", "claude");
  expect(repo.ok("add", "issues", text, "--dry-run")).toContain("no longer fits");
  repo.userConfig({ autoApply: true });
  const last_assistant_message = `\`\`\`memory\n${JSON.stringify({ op: "add", section: "issues", text })}\n\`\`\``;
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "a", cwd: repo.dir, last_assistant_message });
  expect(repo.run(["hook"], { input }).stdout).toContain("no longer fits");
});

test("entries show their dates and the globs that limit them", () => {
  const conventions = `- Old. <!-- ${daysAgo(400)} path:a.ts -->\n- Typed.\n- Spaces. <!-- ${daysAgo(1)} path:**/*.py -->`;
  const repo = tempRepo({ memory: memoryWith({ conventions }) });
  for (const [block, files] of [
    [start(repo), ""],
    [repo.ok("inject"), ", paths: `a.ts`"],
    [repo.ok("inject", "--short"), ""],
  ]) {
    expect(block).toContain(`Old. {${daysAgo(400)}${files}}\n`);
    expect(block).toContain("Typed.\n");
    expect(block).toContain(`Spaces. {${daysAgo(1)}, paths: \`**/*.py\`}\n`);
  }
});

test("a recalled entry shows a scope that only its heading has", () => {
  const issues = "### Scripts (`*.sh, bin/*`)\n\n- Quote each shell variable. <!-- source:shell.mdc -->";
  const repo = tempRepo({ memory: memoryWith({ issues }) });
  expect(repo.ok("inject", "--for", "quote each shell variable")).toContain("variable. {paths: `*.sh`, `bin/*`}");
  expect(repo.ok("inject")).toContain("variable.\n");
});

test("a subagent gets conventions and issues, less what it loads, and nothing if none are left", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Sign tags.", progress: "- Till done." }) });
  repo.ok("add", "conventions", "Answer briefly.", "--global");
  const startSubagent = () => {
    const event = { hook_event_name: "SubagentStart", session_id: "a", agent_id: `agent-${chats++}`, cwd: repo.dir };
    const { stdout } = repo.run(["hook"], { input: JSON.stringify({ ...event, agent_type: "general-purpose" }) });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
  expect(startSubagent()).toContain("Sign tags.");
  expect(startSubagent()).not.toMatch(/Till done|briefly|update_rule/);
  repo.write("CLAUDE.md", "Sign tags.\n");
  expect(startSubagent()).toBe("");
  repo.write(".claude-mem/memory.md", memoryWith({ conventions: many(60, "Habit"), issues: many(60, "Bug") }));
  expect(startSubagent()).toMatch(/Not shown: \d+[\s\S]*Habit 9[\s\S]*Bug 50/);
  expect(Buffer.byteLength(startSubagent())).toBeLessThanOrEqual(4000);
});

test("inject --path recalls what is about the files, with or without --for", () => {
  const issues =
    "- Totals are rounded twice. <!-- path:src/till.ts -->\n- Labels print blank. <!-- path:src/print.ts -->";
  const repo = tempRepo({ memory: memoryWith({ issues }) });
  for (const words of [[], ["--for", "fix the totals"]]) {
    const { recalled } = repo.json("inject", "--path", "./src/till.ts", "--path", "README.md", ...words);
    expect(recalled.map(({ text }) => text)).toEqual(["Totals are rounded twice."]);
  }
});

test("an empty overview is asked for, unless a proposal waits or none is wanted", () => {
  const asks = (repo) => start(repo).includes("The overview is empty");
  expect(asks(tempRepo({ memory: memoryWith({ overview: "- A till." }) }))).toBe(false);
  const repo = tempRepo({ memory: memoryWith({ issues: "- Refunds lag." }) });
  expect(asks(repo)).toBe(true);
  const last_assistant_message = memoryBlock({ op: "add", section: "overview", text: "A till." });
  repo.run(["hook"], { input: JSON.stringify({ hook_event_name: "Stop", last_assistant_message }) });
  expect(asks(repo)).toBe(false);
  repo.ok("review", "--reject", repo.json("inbox")[0].candidate);
  repo.write(".claude-mem/update_rule.md", "");
  expect(asks(repo)).toBe(false);
});
