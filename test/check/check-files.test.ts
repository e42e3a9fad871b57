import fs from "node:fs";
import { expect, test } from "vitest";
import { tempRepo } from "../support/repo.js";

/** A repository whose AGENTS.md has `lines`, and whose code went from `before` to `after` since. */
function withNotes(lines, before = "function oldFetch() {}\n", after = "") {
  const repo = tempRepo();
  repo.write("AGENTS.md", `${lines.join("\n")}\n`);
  repo.write("src/net.js", before);
  repo.commit();
  repo.write("src/net.js", after);
  repo.commit();
  return { ...repo, flagged: () => repo.json("check", "AGENTS.md").map(({ line }) => lines[line - 1]) };
}

test("a heading, a list's first line or the rest of a sentence may say that a name is gone", () => {
  const repo = withNotes([
    "## Deprecated",
    "### Network",
    "- `oldFetch`",
    "## 已废弃的接口",
    "- `oldFetch`",
    "## Handling deleted users",
    "Do not use:",
    "",
    "- `oldFetch`",
    "",
    "For speed, we no longer use",
    "`oldFetch` anywhere. Some helpers (`oldFetch`, etc.) have been removed.",
    "",
    "- Read with `oldFetch`.",
    "````md",
    "```",
    "# Deprecated",
    "````",
    "Retry with `oldFetch`.",
  ]);
  expect(repo.flagged()).toEqual(["- Read with `oldFetch`.", "Retry with `oldFetch`."]);
});

test("a template that prints the document defines none of its names", () => {
  const line = "Ask the editor for `open_panel` when you start.";
  expect(withNotes([line], `print("${line}");\n`).flagged()).toEqual([]);
});

test("a line gets a note for another value, or for a file of its own that has lost what it says", () => {
  const lines = [
    "`POOL_SIZE` is 12.",
    "src/net.js signs each request with the tenant key.",
    "Raise `poolLimit` when workers starve during imports.",
  ];
  const before = "POOL_SIZE = 12;\nsignRequest(tenant.key);\n// workers starve during imports\nuse(poolLimit, 1);\n";
  expect(withNotes(lines, before, "POOL_SIZE = 16;\nuse(poolLimit, 1);\n").flagged()).toEqual(lines.slice(0, 2));
});

test("a project needs only one of the usual files, and a link to it is not reported twice", () => {
  const repo = withNotes(["Read with `oldFetch`."]);
  const { status, stdout, stderr } = repo.run(["check", "CLAUDE.md", "AGENTS.md"]);
  expect([status, stdout.split(" ")[0]]).toEqual([0, "AGENTS.md:1:"]);
  expect(stderr).toContain("no CLAUDE.md here");
  expect(repo.run(["check", "CLAUDE.md", "GEMINI.md"]).status).toBe(1);
  expect(repo.run(["check", "AGENT.md", "AGENTS.md"]).status).toBe(1);
  fs.symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
  expect(repo.json("check", "CLAUDE.md", "AGENTS.md")).toMatchObject([{ file: "AGENTS.md" }]);
});

test("a shallow clone says that it could not compare", () => {
  const repo = withNotes(["Read with `oldFetch`."]);
  repo.git("clone", "-q", "--depth=1", `file://${repo.dir}`, "../shallow");
  const result = repo.run(["check", "AGENTS.md"], { cwd: repo.path("../shallow") });
  expect(result).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("--unshallow") });
});

test("only a token or a key is an error in a document, and a login on a sample host is nothing", () => {
  const repo = withNotes([
    "Develop against postgres://shop:Xk29fjw81Lq@localhost:5432/shop.",
    "Or mysql://shop:Zr77abq01Pm@db.example.com/shop, or shop:Vt55mmq18Rs@tcp(127.0.0.1:3306)/shop.",
    "Live: postgres://shop:Qw83ndk27Zp@db.example.com.acme.io/shop",
    `Push with https://me:ghp_${"a1B2c3D4e5F6".repeat(3)}@localhost/shop`,
  ]);
  const { status, stdout } = repo.run(["check", "AGENTS.md", "--json"]);
  expect(JSON.parse(stdout).map(({ line, severity }) => `${line} ${severity}`)).toEqual(["3 note", "4 error"]);
  expect(status).toBe(1);
  repo.write("AGENTS.md", repo.read("AGENTS.md").replace(/Push.*/, ""));
  expect(repo.run(["check", "AGENTS.md", "--strict"]).status).toBe(0);
});
