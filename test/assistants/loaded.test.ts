import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { ASSISTANTS } from "../../src/assistants/assistants.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

afterEach(() => void vi.unstubAllEnvs());

/** Each file holds words like `=name`. `loaded` gives those that the assistant is said to load. */
function project(name, files) {
  const repo = tempRepo();
  for (const variable of Object.keys(process.env))
    if (/^(CLAUDE|CODEX|GEMINI)_/.test(variable)) vi.stubEnv(variable, undefined);
  vi.stubEnv("HOME", repo.home);
  for (const [file, text] of Object.entries(files)) repo.write(file.replace("~", repo.home), text);
  const assistant = ASSISTANTS.find((assistant) => assistant.name === name);
  const loaded = (folder = ".") =>
    assistant
      .listLoadedFiles(repo.path(folder))
      .flatMap(({ text }) => text.match(/(?<==)\w+/g) ?? [])
      .sort()
      .join(" ");
  return { ...repo, loaded };
}

const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`docs/${n}.md`, `=depth${n}\n@${n + 1}.md`]));

test("Claude Code loads its files up the folders, and the rules that have no paths", () => {
  const repo = project("claude", {
    "~/.claude/CLAUDE.md": "=user @~/mine.md",
    "~/mine.md": "=mine",
    "CLAUDE.md": "=top <!-- =inline -->\n\n<!-- =comment\n-->\n=after",
    "CLAUDE.local.md": "=local",
    "AGENTS.md": "=agents",
    ".claude/rules/a/b.md": "=rule",
    ".claude/rules/scoped.md": "---\npaths:\n  - src/**\n---\n=scoped",
    "src/.claude/CLAUDE.md": "=below",
  });
  expect(repo.loaded()).toBe("after inline local mine rule top user");
  expect(repo.loaded("src")).toBe("after below inline local mine rule top user");
  vi.stubEnv("CLAUDE_PROJECT_DIR", repo.dir);
  expect(repo.loaded("src")).not.toContain("below");
  repo.write(".claude/settings.json", JSON.stringify({ claudeMdExcludes: ["**/rules/**", "**/CLAUDE.{local,x}.md"] }));
  expect(repo.loaded()).not.toMatch(/rule|local/);
  repo.write(".claude/settings.json", JSON.stringify({ claudeMdExcludes: ["**/vendor/**"] }));
  expect(repo.loaded()).toBe("after inline local mine rule top user");
});

test("Claude Code follows imports in prose, four deep, within the folder that it starts in", () => {
  const repo = project("claude", {
    ...chain,
    "CLAUDE.md": "See @docs/1.md\r\n@CLAUDE.md @../out.md `a @code.md b`\n\n```\n@code.md\n```\n\n    @code.md",
    "code.md": "=code",
    "src/a.ts": "",
    "../out.md": "=outside",
  });
  expect(repo.loaded()).toBe("depth1 depth2 depth3 depth4");
  expect(repo.loaded("src")).toBe("");
});

test("Claude Code loads AGENTS.md only where the project has no file of its own", () => {
  const repo = project("claude", { "AGENTS.md": "=agents", "../.claude/CLAUDE.md": "=user" });
  vi.stubEnv("HOME", repo.top);
  expect(repo.loaded()).toBe("agents user");
  repo.write("CLAUDE.local.md", "x".repeat(300_000));
  expect(repo.loaded()).toBe("user");
});

test("Claude Code loads the first 200 lines of its notes' index, unless they are switched off", () => {
  const repo = project("claude", {});
  const notes = path.join(repo.home, ".claude/projects", repo.dir.replace(/[^A-Za-z0-9]/g, "-"), "memory");
  repo.write(path.join(notes, "MEMORY.md"), `${"- x\n".repeat(199)}=last\n=cut`);
  repo.write(path.join(notes, "topic.md"), "=topic");
  expect(repo.loaded()).toBe("last");
  repo.write(".claude/settings.local.json", '{"autoMemoryEnabled":false}');
  expect(repo.loaded()).toBe("");
});

const findNotes = (repo) =>
  path.join(repo.home, ".claude/projects", repo.dir.replace(/[^A-Za-z0-9]/g, "-"), "memory/MEMORY.md");

test("in a linked work tree, Claude Code has the notes and the local settings of the main one", () => {
  const repo = project("claude", {});
  repo.git("commit", "--allow-empty", "-qm", "Start");
  repo.git("worktree", "add", "-q", "../linked");
  repo.write("../linked/CLAUDE.md", "=linked");
  repo.write(findNotes(repo), "=note");
  expect(repo.loaded("../linked")).toBe("linked note");
  repo.write(".claude/settings.local.json", '{"claudeMdExcludes":["**/CLAUDE.md"],"autoMemoryEnabled":false}');
  expect(repo.loaded("../linked")).toBe("");
});

test("Claude Code takes the name of a project's folder from its variable, if its own folder is named too", () => {
  const repo = project("claude", { "~/.claude/projects/work/memory/MEMORY.md": "=named" });
  repo.write(findNotes(repo), "=usual");
  vi.stubEnv("CLAUDE_CODE_PROJECT_DIR_NAME", "work");
  expect(repo.loaded()).toBe("usual");
  vi.stubEnv("CLAUDE_CONFIG_DIR", path.join(repo.home, ".claude"));
  expect(repo.loaded()).toBe("named");
  vi.stubEnv("CLAUDE_CODE_PROJECT_DIR_NAME", "../work");
  expect(repo.loaded()).toBe("usual");
});

test("a subagent of Claude Code is told what only its parent has in auto memory", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Dates are in UTC.\n- Money is in integer cents." }) });
  repo.write(findNotes(repo), "- Dates are in UTC.\n");
  const told = (event) =>
    repo
      .run(["hook"], { input: JSON.stringify({ session_id: "s", cwd: repo.dir, ...event }) })
      .stdout.match(/UTC|cents/g);
  expect(told({ hook_event_name: "SessionStart", source: "startup" })).toEqual(["cents"]);
  expect(told({ hook_event_name: "SubagentStart", agent_id: "a", agent_type: "general-purpose" })).toEqual([
    "UTC",
    "cents",
  ]);
});

test("Codex loads one file a folder from the top down, up to its cap, unless the project is untrusted", () => {
  const repo = project("codex", {
    "~/.codex/AGENTS.md": "=user",
    "../AGENTS.md": "=above",
    "AGENTS.md": `=top ${"字".repeat(10_000)}`,
    "src/AGENTS.md": "=shadowed",
    "src/AGENTS.override.md": `=override ${".".repeat(3000)} =late`,
  });
  expect(repo.loaded("src")).toBe("override top user");
  const withConfig = (text) => {
    repo.write(path.join(repo.home, ".codex/config.toml"), text);
    return repo.loaded("src");
  };
  expect(withConfig("project_doc_max_bytes = 65_536\n")).toBe("late override top user");
  expect(withConfig("[profiles.big]\nproject_doc_max_bytes = 65536\n")).toBe("override top user");
  expect(withConfig("project_doc_max_bytes = 0\n")).toBe("user");
  expect(withConfig(`[projects."${repo.dir}"]\ntrust_level = "untrusted"\n`)).toBe("user");
});

test("Gemini CLI loads the names in its settings, and imports five deep", () => {
  const repo = project("gemini", {
    ...chain,
    "~/.gemini/GEMINI.md": "=user",
    "../GEMINI.md": "=above",
    "GEMINI.md": "=top @./docs/1.md",
    "AGENTS.md": "=agents",
    "src/GEMINI.md": "=below",
  });
  expect(repo.loaded()).toBe("depth1 depth2 depth3 depth4 depth5 top user");
  repo.write(".gemini/settings.json", '{"context":{"fileName":"AGENTS.md"}}');
  expect(repo.loaded()).toMatch(/^agents .* top/);
  expect(repo.loaded("src")).toMatch(/^below /);
});

test("Cursor loads AGENTS.md and the rules that always apply", () => {
  const repo = project("cursor", {
    "AGENTS.md": "=agents",
    ".cursor/rules/a.mdc": "---\r\nalwaysApply: true\r\n---\r\n=always",
    ".cursor/rules/b.mdc": "---\nalwaysApply: false\n---\n=asked\nalwaysApply: true",
  });
  expect(repo.loaded()).toBe("agents always");
});

test.each(ASSISTANTS.map(({ name }) => name))("%s passes over what is no regular file", (name) => {
  const repo = project(name, { ".claude": "a file", ".gemini/settings.json": "{", "GEMINI.md/inside": "=folder" });
  execFileSync("mkfifo", [repo.path("AGENTS.md")]);
  for (const file of ["CLAUDE.md", ".cursor"]) fs.symlinkSync(file, repo.path(file));
  expect(repo.loaded()).toBe("");
});

test("each subagent's block follows the memory and the files that it loads", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Dates are in UTC." }) });
  const told = (agent_id) => {
    const event = { hook_event_name: "SubagentStart", session_id: "s", agent_id, agent_type: "general-purpose" };
    return (repo.run(["hook"], { input: JSON.stringify(event) }).stdout.match(/UTC|cents/g) ?? []).sort();
  };
  expect([told("a"), told("b")]).toEqual([["UTC"], ["UTC"]]);
  repo.ok("add", "conventions", "Money is in integer cents.");
  expect(told("c")).toEqual(["UTC", "cents"]);
  repo.write("AGENTS.md", "- Dates are in UTC.\n");
  expect(told("d")).toEqual(["cents"]);
});

test("a subagent is not told what it is certain to load or to inherit", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Dates are in UTC.\n- Money is in integer cents." }) });
  repo.write("AGENTS.md", "- Dates are in UTC.\n");
  const told = (event) => {
    const input = JSON.stringify({ hook_event_name: "SubagentStart", session_id: "s", cwd: repo.dir, ...event });
    return repo.run(["hook"], { input }).stdout.match(/UTC|cents/g) ?? [];
  };
  expect(told({ agent_id: "a", agent_type: "general-purpose" })).toEqual(["cents"]);
  expect(told({ agent_id: "b", agent_type: "Explore" })).toEqual(["UTC", "cents"]);

  const transcript_path = path.join(repo.home, "rollout-fork.jsonl");
  repo.write(transcript_path, JSON.stringify({ type: "session_meta", payload: { forked_from_id: "s" } }));
  // Its parent has had no block so far.
  expect(told({ agent_id: "c", transcript_path })).toEqual(["cents"]);
  expect(told({ hook_event_name: "SessionStart", source: "startup", transcript_path })).toEqual(["cents"]);
  expect(told({ agent_id: "d", transcript_path })).toEqual([]);
});
