import { expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const RULE = "Always fetch users through `loadUser`.";

/** A repository whose code has had `loadUser` since March 1st. Days are those of that month. */
function project() {
  const repo = tempRepo();
  const on = (day) => {
    const time = `2024-03-${day}T23:00:00-08:00`;
    Object.assign(repo.env, { GIT_AUTHOR_DATE: time, GIT_COMMITTER_DATE: time });
  };
  const define = (name) => {
    repo.write("users.js", `export function ${name}() {}\n`);
    repo.git("add", "users.js");
    repo.git("commit", "-qm", `Define ${name}`);
    return repo.git("rev-parse", "HEAD").slice(0, 7);
  };
  const remember = (day, texts = [RULE]) =>
    repo.write(
      MEMORY,
      memoryWith({ conventions: texts.map((text) => `- ${text}${day && ` <!-- 2024-03-${day} -->`}`).join("\n") }),
    );
  const stale = (...args) => repo.json("check", ...args).filter(({ code }) => code === "stale-name");
  on("01");
  define("loadUser");
  return { ...repo, on, define, remember, stale };
}

test("a name that goes before its entry is committed is noticed, before and after, in every clone", () => {
  const repo = project();
  repo.remember("05");
  expect(repo.stale()).toEqual([]);
  repo.on("07");
  const expected = [{ message: expect.stringContaining(`in commit ${repo.define("fetchUser")}`) }];
  expect(repo.stale()).toMatchObject(expected);
  repo.commit();
  expect(repo.stale()).toMatchObject(expected);
  repo.git("clone", "-q", ".", "../clone");
  expect(repo.stale("-C", "../clone")).toEqual(repo.stale());

  repo.apply(JSON.stringify({ op: "confirm", id: repo.idOf("loadUser") }), "--yes");
  expect(repo.stale()).toEqual([]);
  repo.commit();
  expect(repo.stale()).toEqual([]);
});

test.each([
  ["rebase", "05"],
  ["rebase", ""],
  ["squash", "05"],
])("a name that goes before the entry's %s is noticed (day: %s)", (way, day) => {
  const repo = project();
  repo.git("checkout", "-qb", "side");
  repo.on("05");
  repo.remember(day);
  repo.commit();
  repo.git("checkout", "-q", "main");
  repo.on("07");
  repo.define("fetchUser");
  repo.on("09");
  if (way === "rebase") repo.git("rebase", "-q", "main", "side");
  else {
    repo.git("merge", "-q", "--squash", "side");
    repo.commit();
  }
  expect(repo.stale()).toHaveLength(1);
});

test("an ignored memory follows a name that comes after its entry, goes, and comes back", () => {
  const repo = project();
  repo.write(".git/info/exclude", ".claude-mem\n");
  repo.remember("05", ["用户一律通过 `findUser` 获取。"]);
  repo.on("06");
  const counts = ["getUser", "findUser", "fetchUser", "findUser"].map((name) => {
    repo.define(name);
    return repo.stale().length;
  });
  expect(counts).toEqual([0, 0, 1, 0]);
});

test("a proposal keeps its day, so a name that goes while it waits is noticed", () => {
  const repo = project();
  repo.ok("init");
  repo.write(
    "../then.cjs",
    "const Real = Date; Date = class extends Real { constructor(...given) { super(...(given.length ? given : [2024, 2, 5, 12])); } };",
  );
  const reply = memoryBlock({ op: "add", section: "conventions", text: RULE });
  const input = JSON.stringify({
    hook_event_name: "Stop",
    session_id: "s",
    cwd: repo.dir,
    last_assistant_message: reply,
  });
  repo.run(["hook"], { input, env: { NODE_OPTIONS: `--require ${repo.top}/then.cjs` } });
  repo.on("07");
  repo.define("fetchUser");
  repo.ok("review", "--accept-all");
  repo.commit();
  expect(repo.json("list")).toMatchObject([{ date: "2024-03-05" }]);
  expect(repo.stale()).toHaveLength(1);
});

test("adding an entry again on the day that its name went confirms it, and else changes nothing", () => {
  const repo = tempRepo();
  repo.write("users.js", "function loadUser() {}\n");
  repo.commit();
  repo.ok("init");
  const add = () => repo.ok("add", "conventions", RULE);
  add();
  const stored = repo.read();
  add();
  expect(repo.read()).toBe(stored);
  repo.write("users.js", "function fetchUser() {}\n");
  repo.git("commit", "-qam", "Rename");
  expect(repo.json("check")).toMatchObject([{ code: "stale-name" }]);
  add();
  expect(repo.json("check")).toEqual([]);
});

test("a name is followed through a long history", () => {
  const repo = project();
  repo.on("07");
  for (let count = 0; count < 32; count++) repo.git("commit", "-qm", "Nothing", "--allow-empty");
  const commit = repo.define("fetchUser");
  repo.remember("05");
  expect(repo.stale()).toMatchObject([{ message: expect.stringContaining(commit) }]);
});

test("an entry about the change itself is left alone, as is one from a later day", () => {
  const repo = project();
  repo.on("05");
  repo.define("fetchUser");
  const loud = [RULE, "Users are cached by `loadUser`."];
  const quiet = [
    "Renamed `loadUser` to `fetchUser`.",
    "`loadUser` was slow, so users come from a cache.",
    "`loadUser` leaked connections.",
    "`fetchUser` is the heir of `loadUser`.",
    "`loadUser` 太慢，所以加缓存。",
    "把 `loadUser` 换成缓存。",
    "Call `neverThere` first.",
  ];
  repo.remember("05", [...loud, ...quiet]);
  const flagged = () => repo.stale().map(({ line }) => repo.read().split("\n")[line - 1].slice(2, -20));
  expect(flagged()).toEqual(loud);
  repo.commit();
  expect(flagged()).toEqual(loud);
  repo.remember("06");
  expect(flagged()).toEqual([]);
});
