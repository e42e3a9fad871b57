import path from "node:path";
import { expect, test } from "vitest";
import { readFrontMatter } from "../../src/import/front-matter.js";
import { joinScopes, packageOf, readScope } from "../../src/import/scope.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function repoWith(files, options = {}) {
  const repo = tempRepo({ memory: memoryWith(), ...options });
  for (const [name, content] of Object.entries(files)) repo.write(name, content);
  return repo;
}
const scopes = (repo, ...args) => repo.json("list", ...args).map(({ text, paths }) => [text, ...paths]);

test.each([
  [".cursor/rules/a.mdc", "globs: *.ts, src/**/*.{js,jsx}", ["*.ts", "src/**/*.{js,jsx}"], false],
  [".cursor/rules/a.mdc", 'globs: ["a/*.ts", "b/*.ts"] # both\nalwaysApply: false', ["a/*.ts", "b/*.ts"], false],
  [".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", [], false],
  [".cursor/rules/a.mdc", "description: Releases\nglobs:\nalwaysApply: false", [], true],
  ["web/.cursor/rules/a.mdc", "globs: *.css,src/*.ts", ["web/**/*.css", "web/src/*.ts"], false],
  ["web/.cursor/rules/a.mdc", "alwaysApply: true", ["web/"], false],
  [".cursor/rules/a.mdc", "globs: src/**/*.ts, !src/gen/**", ["src/**/*.ts", "!src/gen/**"], false],
  [".cursor/rules/a.mdc", 'globs: "!legacy/**"', ["!legacy/**"], false],
  ["web/.cursor/rules/a.mdc", "globs: **, !*.min.js", ["web/", "!web/**/*.min.js"], false],
  [".windsurf/rules/a.md", "trigger: glob\nglobs: **/*.go", ["**/*.go"], false],
  [".windsurf/rules/a.md", "trigger: always_on\nglobs: **/*.go", [], false],
  [".windsurf/rules/a.md", "trigger: model_decision", [], true],
  [".windsurf/rules/a.md", "trigger: manual", [], true],
  [".claude/rules/a.md", "paths:\n  - \"./api/**\"\n  # old\n  - '文档/*.md'", ["api/**", "文档/*.md"], false],
  [".claude/rules/a.md", "description: Style", [], false],
  [".github/instructions/a.instructions.md", "applyTo: '**/*.cs,**/*.vb'", ["**/*.cs", "**/*.vb"], false],
  [".github/instructions/a.instructions.md", 'applyTo: "**"', [], false],
  [".github/instructions/a.instructions.md", "description: Reviews", [], true],
])("%s with %j", (name, yaml, paths, isOnRequest) => {
  const about = readFrontMatter(["---", ...yaml.split("\n"), "---"]);
  expect(readScope(name, packageOf(name), about)).toEqual({ paths, isOnRequest });
});

test.each([true, false])("packages are found, but not other people's files (git: %s)", (git) => {
  const own = ["apps/web/.cursor/rules/a.mdc", "apps/web/CLAUDE.md", "服务/GEMINI.md"];
  const foreign = ["node_modules/x", "vendor/x", "test/__fixtures__/x", "go/testdata", "tool", "tool/sub", ".cache"];
  const names = [
    "AGENTS.override.md",
    ".windsurf/rules/a.md",
    ...own,
    ...foreign.map((folder) => `${folder}/AGENTS.md`),
  ];
  const repo = repoWith(Object.fromEntries(names.map((name) => [name, `- From ${name}`])), { git });
  repo.write("tool/.claude-mem/memory.md", memoryWith());
  if (git) repo.write("out/AGENTS.md", "- Built");
  repo.write(".gitignore", "out\n");
  expect(repo.json("import").sources.map(({ file }) => file)).toEqual([
    "AGENTS.override.md",
    ".windsurf/rules/a.md",
    ...own,
  ]);
});

test("a sentence has the paths of every file that says it, or none", () => {
  const repo = repoWith({ "a/AGENTS.md": "- Use tabs.\n- Sign commits.", "b/AGENTS.md": "- Use tabs." });
  repo.ok("import", "a/AGENTS.md");
  repo.ok("import", "b/AGENTS.md");
  expect(scopes(repo).map((row) => row.sort())).toEqual([
    ["Use tabs.", "a/", "b/"],
    ["Sign commits.", "a/"],
  ]);
  repo.write("AGENTS.md", "- Sign commits.");
  repo.write("a/AGENTS.md", "- Sign commits.");
  repo.ok("import");
  expect(scopes(repo)).toEqual([["Use tabs.", "b/"], ["Sign commits."]]);
  expect(repo.json("import").changed).toBe(false);
  repo.ok("remove", "--source", "AGENTS.md");
  expect(scopes(repo)).toEqual([
    ["Use tabs.", "b/"],
    ["Sign commits.", "a/"],
  ]);
});

test("an aged entry follows its globs, unless a person has set its paths", () => {
  const rule = (globs) => `---\nglobs: ${globs}\n---\n- Use tabs.\n- Sort imports.\n`;
  const repo = repoWith({ ".cursor/rules/a.mdc": rule("*.go") });
  repo.ok("import");
  repo.ok("archive", repo.idOf("tabs"));
  repo.ok("update", repo.idOf("Sort"), "Sort imports.", "--path", "cmd/");
  repo.write(".cursor/rules/a.mdc", rule("*.c"));
  repo.ok("import");
  expect(scopes(repo)).toEqual([["Sort imports.", "cmd/"]]);
  expect(scopes(repo, "--archived").filter(([text]) => text === "Use tabs.")).toEqual([["Use tabs.", "*.c"]]);
  expect(repo.json("import").changed).toBe(false);
});

test("a rule on request waits in the archive until its file says otherwise, and front matter is never found", () => {
  const rule = (always) => `---\ndescription: Zeppelin launch\nalwaysApply: ${always}\n---\n- Never tag on a Friday.\n`;
  const repo = repoWith({ ".cursor/rules/a.mdc": rule(false) });
  repo.ok("import");
  expect(repo.texts()).toEqual([]);
  expect(repo.run(["search", "tag Friday"]).stdout).toContain("Never tag");
  expect(repo.run(["search", "Zeppelin launch alwaysApply"]).stdout).not.toContain("alwaysApply");
  repo.write(".cursor/rules/a.mdc", rule(true));
  repo.ok("import");
  expect(repo.texts()).toEqual(["Never tag on a Friday."]);
});

test("front matter that was archived as aged is not found either", () => {
  const fence = (yaml) => `\`\`\`yaml\n${yaml}\n\`\`\`\n<!-- source:a.mdc -->\n`;
  const archive = `## Conventions (aged)\n\n${fence("description: Zeppelin\nglobs: *.ts")}\n${fence("zeppelin: 3")}`;
  const repo = repoWith({ ".claude-mem/archive/2026-01-01-archive.md": archive });
  const { stdout } = repo.run(["search", "zeppelin", "--json"]);
  expect(stdout).toContain("zeppelin: 3");
  expect(stdout).not.toContain("globs");
});

test("export shows the scope, and importing the export changes nothing", () => {
  const repo = repoWith({ "api/AGENTS.md": "- Use tabs.", "AGENTS.md": "- Sign commits.\n" });
  repo.ok("import");
  repo.ok("export");
  expect(repo.read("AGENTS.md")).toMatch(/Use tabs\..*api\//);
  repo.write("../all.json", repo.ok("export", "--json"));
  for (const args of [[], ["../all.json"]]) expect(repo.json("import", ...args).changed).toBe(false);
});

test("the folder of auto memory comes from the user's settings alone", () => {
  const repo = repoWith({ "../theirs/MEMORY.md": "- Theirs.", "../home/notes/MEMORY.md": "- Mine." });
  const settings = JSON.stringify({ autoMemoryDirectory: path.join(repo.top, "theirs") });
  for (const name of ["settings.json", "settings.local.json"]) repo.write(`.claude/${name}`, settings);
  expect(repo.json("import").sources).toEqual([]);
  repo.write("../home/.claude/settings.json", '{"autoMemoryDirectory":"~/notes"}');
  const note = path.join(repo.home, "notes/MEMORY.md");
  expect(repo.ok("import")).toContain(`all your projects. If it is about this one, run \`claude-mem import ${note}\``);
  expect(repo.texts()).toEqual([]);
  repo.ok("import", note);
  repo.ok("import");
  expect(repo.texts()).toEqual(["Mine."]);
});

test.each([
  [["src/**", "!src/gen/**"], ["docs/"], ["src/**", "docs/", "!src/gen/**"]],
  [["src/**", "!src/gen/**"], ["src/gen/*.ts"], ["src/**", "src/gen/*.ts"]],
  [["!legacy/**"], ["src/"], ["!legacy/**"]],
  [["!legacy/**"], [], []],
])("a text for %j and for %j holds for %j", (one, other, joined) => {
  expect(joinScopes([one, other])).toEqual(joined);
});

test("a rule is not recalled for the files that it excludes", () => {
  const repo = repoWith({
    ".cursor/rules/a.mdc": "---\nglobs: src/**/*.ts, !src/gen/**\n---\n- Use tabs.",
    ".cursor/rules/b.mdc": '---\nglobs: "!legacy/**"\n---\n- Use strict mode.',
    "src/gen/a.ts": "",
    "src/a.ts": "",
  });
  repo.ok("import");
  repo.commit();
  expect(repo.ok("inject")).toContain("Use tabs. {paths: `src/**/*.ts`, `!src/gen/**`}");
  expect(repo.ok("inject")).toContain("Use strict mode. {paths: `!legacy/**`}");
  expect(repo.json("check")).toEqual([]);
  const about = (file) => repo.json("search", "--path", file).map(({ text }) => text);
  expect(["src/a.ts", "src/gen/a.ts", "README.md"].map(about)).toEqual([["Use tabs."], [], []]);
  const read = (file) => {
    const call = { tool_name: "Read", tool_input: { file_path: repo.path(file) } };
    const input = JSON.stringify({ hook_event_name: "PostToolUse", session_id: file, cwd: repo.dir, ...call });
    return repo.run(["hook"], { input }).stdout;
  };
  expect(read("src/a.ts")).toContain("Use tabs.");
  expect(read("src/gen/a.ts")).toBe("");
});
