import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { standIn, withoutAssistants } from "../support/model.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const REPLY = memoryBlock({ op: "add", section: "issues", text: "退款很慢" });

/** The arguments with which each command would write. */
const writes = ({ live = "abcdef", archived = "abcdef", waiting = "abcdef" }) => ({
  add: [["issues", "New"]],
  apply: [["reply.md"]],
  archive: [[live]],
  check: [["--fix"]],
  edit: [[]],
  export: [[]],
  extract: [
    ["notes.md", "--with", "codex"],
    ["notes.md", "--with", "gemini"],
  ],
  import: [["notes.md"]],
  init: [[]],
  "merge-driver": [["base.md", "ours.md", "theirs.md"]],
  pin: [[live]],
  purge: [[live]],
  remove: [[live]],
  resolve: [[]],
  restore: [[archived]],
  review: [["--accept-all"], ["--reject", waiting]],
  setup: [["claude"], ["codex", "--user"], ["git"]],
  summary: [["New"]],
  tidy: [["--prompt"]],
  undo: [[]],
  unpin: [[live]],
  update: [[live, "New"]],
});

function prepared(memory?: string) {
  const repo = withoutAssistants(tempRepo({ memory }));
  fs.symlinkSync("/usr/bin/git", path.join(repo.env.PATH, "git"));
  standIn(repo, "codex", REPLY);
  standIn(repo, "gemini", "", 1);
  repo.env.EDITOR = "/usr/bin/sed -i s/Live/Lived/";
  repo.write("reply.md", REPLY);
  repo.write("notes.md", "- Write SQL by hand\n");
  for (const side of ["base", "ours", "theirs"])
    repo.write(`${side}.md`, memoryWith({ issues: side === "base" ? "" : `- ${side}` }));
  return repo;
}

/** Every file and folder in the project, the home and the temporary folder, except the stand-ins' logs. */
function snapshot({ top }) {
  const names = fs.readdirSync(top, { recursive: true }).filter((name) => !/\.calls$/.test(name));
  return Object.fromEntries(
    names.map((name) => [
      name,
      fs.lstatSync(path.join(top, name)).isFile() && fs.readFileSync(path.join(top, name), "hex"),
    ]),
  );
}

/** Returns the command lines that succeeded. */
function expectNothingWritten(repo, ids, ...flags) {
  const before = snapshot(repo);
  const lines = Object.entries(writes(ids)).flatMap(([name, all]) => all.map((args) => [name, ...args]));
  const succeeded = lines.filter((line) => {
    const { status } = repo.run([...line, ...flags, "--dry-run"]);
    expect(snapshot(repo), line.join(" ")).toEqual(before);
    return status === 0;
  });
  return succeeded.map(([name]) => name);
}

test("every command that has --dry-run is tried here", () => {
  const repo = tempRepo({ git: false });
  const commands = repo.ok("complete", "--", "").match(/^[a-z-]+(?=\t)/gm);
  const offering = commands.filter((name) => /^ +--dry-run/m.test(repo.ok(name, "--help")));
  expect(offering.sort()).toEqual(Object.keys(writes({})));
});

test("a dry run writes nothing in a memory that is in use", () => {
  const repo = prepared(memoryWith({ conventions: "- Live.\n- Gone" }));
  const [live, archived] = [repo.idOf("Live"), repo.idOf("Gone")];
  repo.ok("remove", archived);
  repo.run(["extract", "-", "--with", "codex"], { input: "Hello" });
  const waiting = repo.json("inbox")[0].candidate;
  const succeeded = expectNothingWritten(repo, { live, archived, waiting });
  expect([...new Set(succeeded)]).toEqual(Object.keys(writes({})));
});

test("a dry run writes nothing in a fresh clone", () => {
  const repo = prepared(memoryWith({ conventions: "- Live." }));
  expect(expectNothingWritten(repo, { live: repo.idOf("Live") })).toContain("extract");
  expect(Object.keys(repo.files())).toEqual([path.basename(MEMORY)]);
});

test("a dry run creates no memory, neither a project's nor the personal one", () => {
  const repo = prepared();
  expect(expectNothingWritten(repo, {})).toContain("init");
  expect(expectNothingWritten(repo, {}, "--global")).toEqual(
    expect.arrayContaining(["add", "apply", "extract", "import", "init", "summary"]),
  );
});
