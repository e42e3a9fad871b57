import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

function repoWith(files) {
  const repo = tempRepo({ memory: memoryWith() });
  for (const [name, content] of Object.entries(files)) repo.write(name, content);
  return repo;
}
const stored = (repo) => Object.values(repo.files()).join();

describe("what git ignores", () => {
  const files = {
    ".gitignore": "CLAUDE.md\n.claude/\nmemory-bank/\nAGENTS.override.md\n",
    "CLAUDE.md": "- Private one.",
    ".claude/rules/我的.md": "- Private two.",
    "memory-bank/progress.md": "- Private three.",
    "AGENTS.override.md": "- Private four.",
    "AGENTS.md": "- Shared.",
  };

  test.each([[[]], [["."]]])("is passed over and named by import %j", (args) => {
    const repo = repoWith(files);
    const receipt = repo.ok("import", ...args);
    expect(repo.texts()).toEqual(["Shared."]);
    expect(stored(repo)).not.toContain("Private");
    expect(receipt.match(/git ignores it/g)).toHaveLength(4);
    expect(receipt).toContain("`claude-mem import memory-bank/progress.md`");
  });

  test("is imported by name, and a later search neither retires nor extends it", () => {
    const repo = repoWith(files);
    repo.ok("import", "CLAUDE.md", "memory-bank");
    repo.write("CLAUDE.md", "- Private five.");
    repo.ok("import");
    expect(repo.texts().sort()).toEqual(["Private one.", "Private three.", "Shared."]);
  });

  test("is imported into a memory that is ignored too", () => {
    const repo = tempRepo();
    for (const [name, content] of Object.entries(files)) repo.write(name, content);
    repo.write(".git/info/exclude", ".claude-mem/\n");
    repo.ok("init");
    repo.ok("import");
    expect(repo.texts()).toHaveLength(5);
  });

  test("stays out behind a link, in a nested repository and in a named folder, but not once it is tracked", () => {
    const repo = repoWith({ ...files, "notes/CLAUDE.md": "- Private six.", "notes/a.md": "- Notes." });
    repo.git("init", "-q", "memory-bank");
    fs.symlinkSync(".claude/rules", repo.path(".clinerules"));
    repo.git("add", "-f", "CLAUDE.md");
    repo.ok("import");
    repo.ok("import", "notes");
    expect(repo.texts().sort()).toEqual(["Notes.", "Private one.", "Shared."]);
  });

  test("nothing is taken unasked where git cannot tell", () => {
    const repo = repoWith(files);
    repo.write(".git/index", "broken");
    expect(repo.ok("import")).toContain("git failed to say");
    expect(repo.texts()).toEqual([]);
  });
});

describe("includes", () => {
  test.each([[[]], [["CLAUDE.md"]]])("are followed, and are no facts, in import %j", (args) => {
    const repo = repoWith({
      "CLAUDE.md": "@docs/rules.md\n@docs/规范.md\n\n- Write `@docs/other.md` to include.\n- @.claude-mem/memory.md",
      "docs/rules.md": "- Use tabs.\n\nSee @more.md",
      "docs/more.md": "- Use pnpm.\n\n@../CLAUDE.md",
      "docs/规范.md": "- 日期一律用 UTC。",
      "docs/other.md": "- Not included.",
    });
    repo.ok("import", ...args);
    expect(
      repo
        .json("list")
        .map(({ text, source }) => `${source} ${text}`)
        .sort(),
    ).toEqual([
      "CLAUDE.md Write `@docs/other.md` to include.",
      "docs/more.md Use pnpm.",
      "docs/rules.md Use tabs.",
      "docs/规范.md 日期一律用 UTC。",
    ]);
    expect(repo.json("import", ...args).changed).toBe(false);
  });

  test("that are private, outside or for one package are only named", () => {
    const repo = repoWith({
      ".gitignore": "mine.md",
      "CLAUDE.md": "@mine.md\n@CLAUDE.local.md\n@~/own.md\n@link.md\n@missing.md",
      "api/CLAUDE.md": "@style.md",
      ...Object.fromEntries(
        ["mine.md", "CLAUDE.local.md", "../home/own.md", "../out.md", "api/style.md"].map((name) => [
          name,
          "- Kept out.",
        ]),
      ),
    });
    fs.symlinkSync("../out.md", repo.path("link.md"));
    const commands = Array.from(repo.ok("import").matchAll(/run `claude-mem import (.*)`/g), ([, path]) => path);
    expect(commands).toEqual([
      "mine.md",
      "CLAUDE.local.md",
      `${repo.home}/own.md`,
      `${repo.top}/out.md`,
      "api/style.md",
    ]);
    expect(stored(repo)).not.toContain("Kept out");
  });
});

describe("the only entry of a later import", () => {
  function importTwice() {
    const repo = repoWith({ "CLAUDE.md": "- Use tabs.\n" });
    repo.ok("import");
    repo.write("CLAUDE.md", "- Use tabs.\n- Dates are UTC.\n");
    repo.commit();
    repo.ok("import");
    repo.commit();
    return repo;
  }

  test("stays out after a committed deletion", () => {
    const repo = importTwice();
    repo.write(MEMORY, repo.read().replace(/- Dates.*\n/, ""));
    repo.commit();
    expect(repo.ok("import")).toContain("Left out 1 entry");
    expect(repo.texts()).toEqual(["Use tabs."]);
  });

  test.each(["revert", "undo"])("returns after a committed %s", (way) => {
    const repo = importTwice();
    if (way === "undo") repo.ok("undo");
    if (way === "undo") repo.commit();
    else repo.git("revert", "--no-edit", "HEAD");
    repo.ok("import");
    expect(repo.texts()).toEqual(["Use tabs.", "Dates are UTC."]);
  });
});
