import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

/** Two projects, of which `ours` has imported `theirs` once. */
function pair(...texts) {
  const [theirs, ours] = [tempRepo({ memory: memoryWith({}) }), tempRepo({ memory: memoryWith({ overview: "Ours" }) })];
  for (const text of texts) theirs.ok("add", "conventions", text, "--date", "2026-03-01");
  const exportTo = (file) => ours.write(file, theirs.ok("export", "--json"));
  const sync = () => {
    exportTo("export.json");
    return ours.ok("import", "export.json");
  };
  sync();
  return { theirs, ours, sync, exportTo };
}
const reword = (repo, from, to) => repo.ok("update", repo.idOf(from), to);
const archived = (repo) => repo.json("list", "--archived").map(({ reason, text }) => `${reason}: ${text}`);

test("a later export retires what it replaced or removed, once, and one undo takes that back", () => {
  const { theirs, ours, sync } = pair("Deploy on Monday", "金额用浮点数", "Ages there", "Stays");
  theirs.ok("summary", "First chat");
  sync();
  const before = ours.files();
  reword(theirs, "Monday", "Deploy on Tuesday");
  reword(theirs, "Tuesday", "Deploy on Friday");
  theirs.ok("remove", theirs.idOf("金额"));
  theirs.ok("archive", theirs.idOf("Ages"));
  theirs.ok("summary", "Second chat");

  expect(sync()).toMatch(/- replaced .*Monday\n.*- removed .*金额[\s\S]*\+ added .*Friday[\s\S]*3 retired/);
  expect(ours.texts()).toEqual(["Ours", "Ages there", "Stays", "Deploy on Friday", "Second chat"]);
  expect(archived(ours).sort()).toEqual([
    "removed: 金额用浮点数",
    "replaced: Deploy on Monday",
    "replaced: Deploy on Tuesday",
    "replaced: First chat",
  ]);
  expect(sync()).toContain("no change");
  ours.ok("undo");
  expect(ours.files()).toEqual(before);
});

test("what was changed here stays, and the receipt says so", () => {
  const texts = ["Pinned", "Tagged", "Refreshed", "Restored", "Reworded"];
  const { theirs, ours, sync } = pair(...texts);
  ours.ok("pin", ours.idOf("Pinned"));
  ours.ok("add", "conventions", "Tagged", "--tag", "ours", "--date", "2026-03-01");
  ours.ok("add", "conventions", "Refreshed");
  const restored = ours.idOf("Restored");
  for (const command of ["remove", "restore"]) ours.ok(command, restored);
  reword(ours, "Reworded", "Our wording");
  reword(theirs, "Reworded", "Their wording");
  ours.ok("add", "conventions", "Coincidence", "--date", "2026-01-01");
  theirs.ok("add", "conventions", "Coincidence");
  theirs.ok("remove", ...[...texts.slice(0, 4), "Coincidence"].map((text) => theirs.idOf(text)));
  const before = ours.json("list");

  const receipt = sync();

  expect(ours.json("list")).toEqual([...before, expect.objectContaining({ text: "Their wording" })]);
  expect(receipt.match(/^Kept /gm)).toHaveLength(5);
  expect(receipt).toContain("reword one entry");
});

test("a return to an earlier wording and a new spelling arrive, and an older export changes nothing", () => {
  const { theirs, ours, sync, exportTo } = pair("Use npm", "ask the dba");
  reword(theirs, "npm", "Use yarn");
  sync();
  exportTo("older.json");
  reword(theirs, "yarn", "Use npm");
  reword(theirs, "dba", "Ask the DBA");
  sync();
  expect(ours.texts("conventions")).toEqual(["Use npm", "Ask the DBA"]);
  expect(ours.ok("import", "older.json")).toContain("no change");
  ours.ok("check", "--strict");
});

test("an entry that has aged here is retired too, as is one that was refreshed there first", () => {
  const { theirs, ours, sync } = pair("Aged", "Refreshed");
  ours.ok("archive", ours.idOf("Aged"));
  theirs.ok("add", "conventions", "Refreshed");
  theirs.ok("remove", theirs.idOf("Aged"), theirs.idOf("Refreshed"));
  sync();
  expect(archived(ours).sort()).toEqual(["removed: Aged", "removed: Refreshed"]);
});

test.each([
  ["old.json", "new.json"],
  ["new.json", "old.json"],
])("%s and %s together leave only the later wording", (...files) => {
  const { theirs, ours, exportTo } = pair();
  theirs.ok("add", "conventions", "Use npm");
  exportTo("old.json");
  reword(theirs, "npm", "Use yarn");
  exportTo("new.json");
  ours.ok("import", ...files);
  expect([ours.texts("conventions"), archived(ours)]).toEqual([["Use yarn"], ["replaced: Use npm"]]);
});

test("entries that differ only in the case of their code are both imported", () => {
  const { theirs, ours, sync } = pair("Copy with `cp -p`");
  theirs.ok("add", "conventions", "Copy with `cp -P`");
  sync();
  ours.run(["import", "-"], { input: "## Rules\n\n- Run ssh -p 22\n\n## Style\n\n- Run ssh -P 22\n" });
  expect(ours.texts("conventions")).toEqual([
    "Copy with `cp -p`",
    "Copy with `cp -P`",
    "Run ssh -p 22",
    "Run ssh -P 22",
  ]);
});
