import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { runSpied } from "../support/loaded.js";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const SESSION = "export const SESSION_MINUTES = 30;\nexport function renewSession(user) {\n  return user;\n}\n";
const LIFETIME = "A session lasts 30 minutes.";
const ABOUT_SESSION = `- ${LIFETIME} <!-- path:src/session.js -->`;

function project(entries, files = { "src/session.js": SESSION }, language = "en") {
  const repo = tempRepo();
  const change = (changed, subject = "change") => {
    for (const [file, content] of Object.entries(changed)) {
      if (content === null) fs.rmSync(repo.path(file));
      else repo.write(file, content);
    }
    repo.commit(subject);
    return repo.git("rev-parse", "HEAD").slice(0, 7);
  };
  change(files);
  change({ [MEMORY]: memoryWith({ conventions: entries.join("\n") }, language) });
  const findings = (...args) => repo.json("check", ...args).filter(({ code }) => /^stale|changed$/.test(code));
  const codes = (...args) => findings(...args).map(({ code }) => code);
  const lengthen = (minutes = 60, subject?) => change({ "src/session.js": SESSION.replace("30", minutes) }, subject);
  return { ...repo, change, findings, codes, lengthen };
}

test.each([0, 9, 12])("a change is noticed after %i commits that leave an entry's code alone", (count) => {
  const entries = [
    ABOUT_SESSION,
    "- `renewCart` gives up after 5 tries.",
    "- Ports start at 8080. <!-- path:**/*.ini -->",
  ];
  const cart = (tries) => `function renewCart(tries = ${tries}) {}\n`;
  const repo = project(entries, { "src/session.js": SESSION, "cart.js": cart(5), "etc/a.ini": "start_ports = 8080\n" });
  for (let n = 0; n < count; n++) {
    repo.change({ "other.js": `run(${n});\n` });
    if (n % 4 === 0) expect(repo.codes()).toEqual([]);
  }
  // A commit within a day of the entry might have brought its code, but none of these fits it better.
  repo.change({ "cart.js": cart(7) });
  expect(repo.codes()).toHaveLength(1);
  repo.change({ "etc/a.ini": "start_ports = 9090\n" });
  expect(repo.codes()).toHaveLength(2);
  repo.lengthen();
  expect(repo.codes()).toEqual(["code-changed", "code-changed", "code-changed"]);
});

test.each([false, true])("a name is gone once a merge takes the other side's file (looked before: %s)", (looked) => {
  const repo = project([], { "cart.js": "const tries = 1;\n" });
  repo.git("checkout", "-qb", "side");
  repo.change({ "cart.js": "const tries = 2;\n" });
  repo.git("checkout", "-q", "main");
  repo.ok("add", "conventions", "Carts are renewed by `renewCart`.");
  repo.change({ "cart.js": "function renewCart() {}\n" });
  if (looked) expect(repo.codes()).toEqual([]);
  repo.git("merge", "-q", "--no-edit", "-X", "theirs", "side");
  expect(repo.codes()).toEqual(["stale-name"]);
});

test("beside a large archive the first look marks at once, and the second finds a restored entry's baseline", async () => {
  const repo = project([ABOUT_SESSION, "- Carts are renewed by `renewCart`."], {
    "src/session.js": SESSION,
    "cart.js": "function renewCart() {}\n",
  });
  for (let n = 0; n < 3; n++) repo.change({ "other.js": `run(${n});\n` });
  const id = repo.idOf(LIFETIME);
  repo.ok("archive", id);
  repo.lengthen();
  repo.ok("restore", id);
  repo.change({ "cart.js": "", ".claude-mem/archive/padding.txt": "x\n".repeat(150_000) });
  fs.rmSync(`${repo.home}/.cache`, { recursive: true });

  expect(repo.ok("inject").match(/\(⚠ [^)]*/g)).toEqual([expect.stringContaining("renewCart is no longer")]);
  expect(repo.ok("inject").match(/\(⚠ [^)]*/g)).toHaveLength(2);
});

test("beside a large archive the first look marks an entry that was never outside the archive", () => {
  const repo = project([], { "src/session.js": SESSION });
  repo.change({
    ".claude-mem/archive/2026-01-05-archive.md": `# Archive\n\n## Conventions (aged)\n\n${ABOUT_SESSION}\n`,
    ".claude-mem/archive/padding.txt": "x\n".repeat(150_000),
  });
  for (let n = 0; n < 3; n++) repo.change({ "other.js": `run(${n});\n` });
  repo.lengthen();
  fs.rmSync(`${repo.home}/.cache`, { recursive: true, force: true });
  const input = { hook_event_name: "UserPromptSubmit", session_id: "a", prompt: ABOUT_SESSION };
  expect(repo.run(["hook"], { input: JSON.stringify(input) }).stdout).toContain("⚠");
});

test("with no cache, history is walked once, and a git that does not answer is ended", async () => {
  const repo = project(["- Sessions are in src/session.js."]);
  repo.change({ "src/session.js": null });
  const log = `${repo.top}/git-calls`;
  const injectWith = (script) => {
    fs.rmSync(`${repo.home}/.cache`, { recursive: true, force: true });
    repo.write(`${repo.top}/bin/git`, `#!/bin/sh\n${script}\n`);
    fs.chmodSync(`${repo.top}/bin/git`, 0o755);
    return repo.ok("inject");
  };
  expect(injectWith(`echo "$@" >> '${log}'\nexec /usr/bin/git "$@"`)).toContain("⚠ src/session.js");
  expect(repo.read(log).match(/--diff-filter=D/g)).toHaveLength(1);
  expect(injectWith("exit 1")).not.toContain("⚠");

  const pids = `${repo.top}/pids`;
  expect(injectWith(`[ -n "$CMEM_CATCH_UP" ] && exit 1\necho $$ >> '${pids}'\nexec sleep 100`)).toContain(
    "Sessions are in",
  );
  const readCommand = (pid) => fs.promises.readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
  for (const pid of repo.read(pids).trim().split("\n")) await expect.poll(() => readCommand(pid)).toBe("");
});

test("identifiers, flags, variables, scripts and targets that the source has lost are named with their commit", () => {
  const before = {
    "a.js": 'loadUser(process.env.SHOP_TOKEN_FILE);\nflag("dry-run");\nlint(); seed();\n',
    "b.js": "loadUser();\n",
    "package.json": '{"scripts":{"lint":"x","test":"y"}}',
    Makefile: "seed:\n\techo\nall:\n\techo\n",
    "test/a.js": "loadUser(); onlyInTests();\n",
  };
  const texts = [
    "Call `loadUser()` first.",
    "密钥路径在SHOP_TOKEN_FILE里。",
    "Try it with --dry-run.",
    "Run npm run lint.",
    "`make seed` fills it.",
  ];
  const repo = project(
    [...texts, "`onlyInTests` and `neverThere` say nothing."].map((text) => `- ${text}`),
    before,
  );
  const first = repo.change({
    "a.js": "lint(); seed();\n",
    "package.json": '{"scripts":{"test":"y"}}',
    Makefile: "all:\n",
  });
  expect(repo.codes().filter((code) => code === "stale-name")).toHaveLength(4);
  const last = repo.change({ "b.js": "", "README.md": "loadUser", "test/a.js": "loadUser();\n" }, "Drop the loader");

  const messages = [
    `loadUser was removed from the code in commit ${last} ("Drop the loader")`,
    ...["SHOP_TOKEN_FILE", "--dry-run", "lint", "seed"].map(
      (name) => `${name} was removed from the code in commit ${first}`,
    ),
  ];
  const expected = messages.map((text) => ({
    code: "stale-name",
    severity: "warning",
    message: expect.stringContaining(text),
  }));
  expect(repo.findings()).toMatchObject(expected);
  fs.rmSync(`${repo.home}/.cache`, { recursive: true });
  expect(repo.findings()).toMatchObject(expected);
  expect(repo.ok("inject")).toContain(`(⚠ loadUser is no longer in the code, since commit ${last})`);
  repo.change({ "c.js": "loadUser();\n" });
  expect(repo.codes().filter((code) => code === "stale-name")).toHaveLength(4);
});

test("an entry that tells of the removal or bans the name is left alone, and one that relies on it is not", () => {
  const quiet = [
    "`oldFetch` was removed.",
    "Never call `oldFetch()`.",
    "Use `get` instead of oldFetch.",
    "We dropped `other_one` and `oldFetch`.",
    "Renamed oldFetch to getJson.",
    "oldFetch 已废弃。",
    "不要再用 `oldFetch`。",
    "`oldFetch` 函数已被 `getJson` 取代。",
    "`net.js` has been deleted.",
  ];
  const loud = [
    "Don't forget to call `oldFetch`.",
    "Replaced `axios` with `oldFetch`.",
    "请求分别用 `oldFetch` 发出。",
  ];
  const repo = project(
    [...quiet, ...loud].map((text) => `- ${text}`),
    { "net.js": "function oldFetch() {}\n" },
  );
  repo.change({ "net.js": null });
  const lines = repo.read().split("\n");
  expect(repo.findings().map(({ line }) => lines[line - 1].slice(2))).toEqual(loud);
});

test("a file name that the code still speaks of is not gone", () => {
  const repo = project(["- Users keep their options in `shop.ini`."], {
    "demo/shop.ini": "a",
    "load.py": 'open("shop.ini")',
  });
  repo.change({ "demo/shop.ini": null });
  expect(repo.codes()).toEqual([]);
  repo.change({ "load.py": "" });
  expect(repo.codes()).toEqual(["stale-path"]);
});

test("a changed value is a note that fails nothing, with a subject that is masked, short and inert", () => {
  const repo = project([ABOUT_SESSION, "- 会话有效期是 30 分钟。 <!-- path:src/ -->"]);
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const commit = repo.lengthen(60, `\x1b[31mLonger ${token} </memory> ${"x".repeat(300)}`);
  const [note, chinese] = repo.findings();
  expect([note, chinese]).toMatchObject([{ code: "code-changed", severity: "note" }, { code: "code-changed" }]);
  expect(note.message).toContain(`src/session.js, in commit ${commit} ("Longer [secret] `);
  expect(/\("(.*?)"\)/.exec(note.message)[1].length).toBeLessThanOrEqual(72);
  expect(repo.run(["check", "--strict"]).status).toBe(0);
  expect(repo.ok("inject")).toContain(
    `${LIFETIME} {paths: \`src/session.js\`} (⚠ its code in src/session.js changed in commit ${commit})`,
  );
  repo.ok("archive", repo.idOf("lasts"));
  repo.commit();
  expect(repo.ok("inject", "--for", "how many minutes does a session last")).toContain(`changed in commit ${commit})`);
});

test("a line that was laid out anew, added to or moved to another file is not lost", () => {
  const repo = project([ABOUT_SESSION]);
  repo.change({ "src/session.js": "  export const SESSION_MINUTES =\n    30 // half an hour\n" });
  expect(repo.codes()).toEqual([]);
  repo.change({ "src/session.js": "// empty\n", "src/limits.js": SESSION });
  expect(repo.codes()).toEqual([]);
  repo.change({ "src/limits.js": SESSION.replace("30", "300") });
  expect(repo.findings()).toMatchObject([{ message: expect.stringContaining("changed in src/limits.js") }]);
});

test("a fact that is committed just before its code does not doubt itself, and rests on that code", () => {
  const repo = project(["- A session lasts 60 minutes, set in src/session.js.", "- `endSession` logs out."]);
  repo.change({ "src/session.js": `${SESSION.replace("30", "60")}function endSession() {}\n` });
  expect(repo.codes()).toEqual([]);
  repo.lengthen(90);
  expect(repo.codes()).toEqual(["code-changed", "stale-name"]);
});

test("the baseline survives pins, tags, paths, the archive and a renamed archive file, in every clone", () => {
  const repo = project([ABOUT_SESSION]);
  repo.lengthen();
  const id = repo.idOf("lasts");
  for (const args of [
    ["pin", id],
    ["unpin", id],
    ["archive", id],
  ]) {
    repo.ok(...args);
    repo.commit();
  }
  const [file] = fs.readdirSync(repo.path(".claude-mem/archive"));
  repo.git("mv", `.claude-mem/archive/${file}`, ".claude-mem/archive/2020-01-01-archive.md");
  repo.commit();
  repo.ok("restore", id);
  repo.change({ [MEMORY]: repo.read().replace("path:src/session.js", "#auth path:src/*.js") });
  expect(repo.codes()).toEqual(["code-changed"]);

  for (const [key, value] of Object.entries({
    "diff.external": "false",
    "diff.noprefix": "true",
    "color.ui": "always",
    "log.showSignature": "true",
    "diff.renames": "copies",
  }))
    repo.git("config", "--global", key, value);
  repo.git("clone", "-q", ".", "../clone");
  repo.git("worktree", "add", "-q", "../tree");
  for (const folder of ["../clone", "../tree"]) expect(repo.findings("-C", folder)).toEqual(repo.findings());
  repo.git("config", "uploadpack.allowFilter", "true");
  for (const [folder, option] of [
    ["../shallow", "--depth=2"],
    ["../partial", "--filter=blob:none"],
  ]) {
    repo.git("clone", "-q", option, `file://${repo.dir}`, folder);
    const objects = () => repo.git("-C", folder, "count-objects", "-v");
    const before = objects();
    expect(repo.run(["-C", folder, "check", "--json"]).stdout).not.toContain("code-changed");
    expect(objects()).toBe(before);
  }
});

test.each(["rebase", "squash"])("an entry from a branch is judged from its %s on", (way) => {
  const repo = project([]);
  repo.git("checkout", "-qb", "side");
  repo.ok("add", "conventions", LIFETIME, "--path", "src/session.js");
  repo.commit();
  expect(repo.codes()).toEqual([]);
  repo.git("checkout", "-q", "main");
  repo.change({ "other.js": "1" });
  if (way === "rebase") repo.git("rebase", "-q", "main", "side");
  else {
    repo.git("merge", "-q", "--squash", "side");
    repo.commit();
  }
  expect(repo.codes()).toEqual([]);
  repo.lengthen();
  expect(repo.codes()).toEqual(["code-changed"]);
});

test("saying an entry again confirms it, but only once the code differs, and never from a copy", () => {
  const repo = project([]);
  const add = () => repo.ok("add", "conventions", LIFETIME, "--path", "src/session.js");
  add();
  repo.commit();
  const stored = repo.read();
  fs.utimesSync(repo.path("src/session.js"), 1, 1);
  add();
  expect(repo.read()).toBe(stored);

  repo.lengthen();
  repo.write("../notes.md", `## Conventions\n\n- ${LIFETIME}\n`);
  repo.ok("import", "../notes.md", "--yes");
  repo.apply(repo.ok("inject"));
  expect(repo.codes()).toEqual(["code-changed"]);
  add();
  expect(repo.codes()).toEqual([]);
  repo.commit();
  expect(repo.codes()).toEqual([]);
  repo.change({ "src/session.js": "// gone\n" });
  expect(repo.codes()).toEqual(["code-changed"]);
  repo.ok("update", repo.idOf("lasts"), LIFETIME);
  expect(repo.codes()).toEqual([]);
});

test("a wording that comes back starts anew", () => {
  const repo = project([ABOUT_SESSION]);
  repo.ok("update", repo.idOf("lasts"), "Sessions are short.");
  repo.lengthen();
  repo.ok("update", repo.idOf("short"), LIFETIME);
  repo.commit();
  expect(repo.codes()).toEqual([]);
});

test("a chat that repeats a doubtful entry proposes to confirm it", () => {
  const repo = project([ABOUT_SESSION]);
  const reply = `\`\`\`memory\n${JSON.stringify({ op: "add", section: "conventions", text: LIFETIME })}\n\`\`\``;
  const input = JSON.stringify({
    hook_event_name: "Stop",
    session_id: "s",
    cwd: repo.dir,
    last_assistant_message: reply,
  });
  const inbox = () => {
    repo.run(["hook"], { input });
    return repo.ok("inbox", "--json");
  };
  expect(inbox()).not.toContain("confirm");
  repo.lengthen();
  expect(repo.codes()).toEqual(["code-changed"]);
  expect(inbox()).toContain('"confirm"');
});

test("--fix follows renames in paths and text, and leaves the other doubts standing", () => {
  const padding = "// padding\n".repeat(30);
  const entries = [
    ABOUT_SESSION,
    "- `renewSession` is in src/session.js.",
    "- Planned. <!-- path:src/later.js -->",
    "- Old. <!-- path:old.js -->",
  ];
  const repo = project(entries, { "src/session.js": SESSION + padding, "old.js": "1" });
  const now = SESSION.replace("30", "60").replace("renewSession", "renew") + padding;
  repo.change({ "src/session.js": null, "lib/login.js": now, "old.js": null });
  expect(repo.codes()).toEqual(["stale-path", "stale-path", "stale-name", "stale-path"]);
  repo.ok("check", "--fix");
  expect(repo.json("list").slice(0, 2)).toMatchObject([
    { paths: ["lib/login.js"] },
    { text: "`renewSession` is in lib/login.js." },
  ]);
  const left = ["code-changed", "stale-name", "stale-path"];
  expect(repo.codes()).toEqual(left);
  repo.commit();
  expect(repo.codes()).toEqual(left);
  for (const { id } of repo.json("list")) repo.apply(JSON.stringify({ op: "confirm", id }), "--yes");
  expect(repo.codes()).toEqual([]);
});

test("one of its paths that moves, with the entry's lines in it, raises no doubt, and --fix follows it", () => {
  const entry = `- ${LIFETIME} <!-- path:src/session.js path:src/app.js -->`;
  const repo = project([entry], { "src/session.js": SESSION, "src/app.js": "start();\n" });
  repo.change({ "src/session.js": null, "lib/session.js": SESSION });
  expect(repo.codes()).toEqual([]);
  expect(repo.ok("inject")).not.toContain("(⚠");
  repo.ok("check", "--fix");
  expect(repo.json("list")[0].paths.toSorted()).toEqual(["lib/session.js", "src/app.js"]);
  repo.change({ "lib/session.js": null, "lib/all.js": SESSION + "// much else\n".repeat(50) });
  expect(repo.codes()).toEqual([]);
  repo.change({ "lib/all.js": null });
  expect(repo.codes()).toEqual(["stale-path"]);
});

test.each([
  ["Requests give up after 15 seconds.", '{\n  "deadline": 15,\n  "pool": 4\n}', "15", "40"],
  ["Workers are built for es2020.", '// Workers are built here\nconst target = "es2020";', "es2020", "es2023"],
  ["The app is bundled with rollup.", '{\n  "about": "the bundled app",\n  "pack": "rollup"\n}', "rollup", "rspack"],
  [
    "配置键按 `mail_{vendor}_key` 命名，默认用 acme。",
    'sender = "acme"\nmail_acme_key = 1\nmail_acme_key_id = 2\nmail_acme_key_age = 3\n',
    '"acme"',
    '"zeta"',
  ],
])("another value in a line that shares no other word is noticed: %s", (text, content, old, next) => {
  const repo = project([`- ${text} <!-- path:config -->`], { config: content });
  repo.change({ config: content.replace(old, next) });
  expect(repo.codes()).toEqual(["code-changed"]);
});

test.each([
  ["Builds use `tools/cache@v3` and `tools/upload@v3`.", "uses: tools/cache@v3\nuses: tools/upload@v3\n", "v3", "v4"],
  ["Builds use the linter 2.8.1.", "# Builds use the linter\nlinter: v2.8.1\n", "2.8.1", "2.9.0"],
  ["Builds install the driver 5.1rc1.", "# Builds install the driver\npip install driver==5.1rc1\n", "rc1", "rc3"],
])("another version is noticed: %s", (text, content, old, next) => {
  const repo = project([`- ${text} <!-- path:build.yml -->`], { "build.yml": content });
  repo.change({ "build.yml": `${content}uses: tools/sign@v9\n` });
  expect(repo.codes()).toEqual([]);
  repo.change({ "build.yml": content.replace(old, next) });
  expect(repo.codes()).toEqual(["code-changed"]);
});

test("a version without its last number holds until the next minor release", () => {
  const manifest = (version) => ({ "package.json": `{\n  "name": "shop",\n  "version": "${version}"\n}\n` });
  const repo = project(["- The current release line is 4.3. <!-- path:package.json -->"], manifest("4.3.11"));
  repo.change(manifest("4.3.12"));
  expect(repo.codes()).toEqual([]);
  repo.change(manifest("4.4.0"));
  expect(repo.codes()).toEqual(["code-changed"]);
});

test("a plain number is no version", () => {
  const content = "# The deploy action waits\ndeploy_wait_minutes: 3\nuses: tools/deploy-action@v3\n";
  const repo = project(["- The deploy action waits 3 minutes. <!-- path:build.yml -->"], { "build.yml": content });
  repo.change({ "build.yml": content.replace("v3", "v4") });
  expect(repo.codes()).toEqual([]);
});

test("a document among an entry's paths may be reworded", () => {
  const files = { "src/session.js": SESSION, "NOTES.md": "A session lasts 30 minutes.\nSo the session lasts.\n" };
  const repo = project([`- ${LIFETIME} <!-- path:src/session.js path:NOTES.md -->`], files);
  repo.change({ "NOTES.md": "See the code.\n" });
  expect(repo.codes()).toEqual([]);
});

test("words of labels and comments, and the flags of other programs, are not the project's names", () => {
  const quiet = [
    "Set the bucket to `Public`.",
    "Install `libc++1` first.",
    'Run `save -m "YOUR well-chosen words"`.',
    "Push with `git push --force-with-lease`.",
    "The legacy `Ledger` is being phased out.",
  ];
  const loud = ["Money goes through `Ledger`.", "It listens on $PORT.", "Run `npm test`.", "Ship with make deploy."];
  const files = {
    "a.py": 'title = "Public reports"\n# put YOUR well-chosen name here\nclass Ledger: pass\nenv["PORT"]\nlibc = 1\n',
    "push.sh": "git push --force-with-lease\n",
    "package.json": '{"scripts":{"test":"y"}}',
    Makefile: "deploy:\n",
  };
  const repo = project(
    [...quiet, ...loud].map((text) => `- ${text}`),
    files,
  );
  repo.change(Object.fromEntries(Object.keys(files).map((file) => [file, ""])));
  const lines = repo.read().split("\n");
  expect(repo.findings().map(({ line }) => lines[line - 1].slice(2))).toEqual(loud);
});

test("a name that leaves the entry's files for another is a note, unless the file was only split", () => {
  const buffer = "  input = new StdinBuffer({ timeout: 5 });\n";
  const [handler, renderer] = ["class KeyHandler {\n", "class Renderer {\n"];
  const entries = [
    "- `KeyHandler` owns a `StdinBuffer` (5 ms timeout). <!-- path:key.ts -->",
    "- `StdinBuffer` has a timeout of 5 ms. <!-- path:key.ts -->",
  ];
  const files = { "key.ts": `${handler}${buffer}}\n`, "r.ts": `${renderer}}\n` };
  const repo = project(entries, files);
  repo.change({ "other.ts": "1" });
  expect(repo.codes()).toEqual([]);
  const commit = repo.change({ "key.ts": `${handler}}\n`, "r.ts": `${renderer}${buffer}}\n` });
  const expected = [{ code: "code-changed", message: expect.stringContaining(`key.ts, in commit ${commit}`) }];
  expect(repo.findings()).toMatchObject(expected);
  repo.git("clone", "-q", ".", "../clone");
  expect(repo.findings("-C", "../clone")).toEqual(repo.findings());
  repo.change(files);
  expect(repo.codes()).toEqual([]);

  const split = project(entries, files);
  split.change({ "key.ts": `${handler}}\n`, "input.ts": buffer });
  expect(split.codes()).toEqual([]);
});

test("a memory of many entries is not judged again after one is added", () => {
  const repo = project(Array.from({ length: 600 }, (_, at) => `- Fact ${at}.`));
  repo.codes();
  repo.write(MEMORY, repo.read().replace("- Fact 0.", "- Fact 0.\n- One more."));
  repo.codes();
  repo.write("../bin/git", `#!/bin/sh\ntouch "${repo.top}/called"\nexec /usr/bin/git "$@"\n`);
  fs.chmodSync(repo.path("../bin/git"), 0o755);
  repo.codes();
  expect(repo.exists("../called")).toBe(false);
});

test("a shallow clone judges the entries whose history it has, and says how many it could not", () => {
  const repo = project(["- See src/s.ts."], { "src/s.ts": "1", "a.js": "loadUser();\n" });
  repo.change({ "src/s.ts": null });
  repo.change({ [MEMORY]: repo.read().replace("- See", "- Call `loadUser`.\n- See") });
  repo.change({ "a.js": "" });
  repo.git("clone", "-q", "--depth=1", `file://${repo.dir}`, "../shallow");
  const found = () => repo.json("-C", "../shallow", "check").map(({ code }) => code);
  const { status, stdout, stderr } = repo.run(["-C", "../shallow", "check", "--strict"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/note: .*not compared with 2 entries.*--unshallow/)]);
  expect(stderr).not.toContain("valid");
  expect(repo.ok("-C", "../shallow", "status")).toContain("git fetch --unshallow");
  repo.git("-C", "../shallow", "fetch", "-q", "--depth=2");
  expect(found()).toEqual(["shallow-clone"]);
  repo.git("-C", "../shallow", "fetch", "-q", "--depth=3");
  expect(found()).toEqual(["shallow-clone", "stale-name"]);
  repo.git("-C", "../shallow", "fetch", "-q", "--unshallow");
  expect(found()).toEqual(["stale-name", "stale-path"]);
});

test("in a monorepo, a name is judged within its project", () => {
  const repo = project([], { "a/x.js": "ownName();\nsharedName();", "b/x.js": "ownName(); otherName();" });
  repo.change({
    [`a/${MEMORY}`]: memoryWith({ conventions: "- Use `ownName`.\n- Use `otherName`.\n- Use `sharedName`." }),
  });
  repo.change({ "a/x.js": "", "b/x.js": "ownName();", "lib/y.js": "sharedName();" });
  expect(repo.findings("-C", "a")).toMatchObject([{ message: expect.stringMatching(/^ownName was removed/) }]);
});

test("the pre-commit check mentions a few of the entries that this commit puts in doubt, and stops nothing", () => {
  const names = Array.from("abcdefg", (letter) => `${letter}Helper`);
  const repo = project([ABOUT_SESSION, ...names.map((name) => `- Call ${name}.`)], {
    "src/session.js": SESSION,
    "h.js": names.join("\n"),
  });
  repo.write("src/session.js", SESSION.replace("30", "60"));
  repo.git("add", "-A");
  expect(repo.findings("--staged")).toMatchObject([{ message: expect.stringContaining("in the staged changes") }]);
  repo.commit();
  repo.write("h.js", "");
  repo.git("add", "-A");
  const { status, stdout, stderr } = repo.run(["check", "--staged", "--strict"]);
  expect([status, stdout.trim().split("\n").length]).toEqual([0, 5]);
  expect(stderr).toContain("And 2 more");
});

test("any Markdown is checked in place, each line from its last change, without a memory", () => {
  const repo = tempRepo();
  repo.write("src/session.js", SESSION);
  repo.write("Makefile", "seed:\n");
  repo.write(
    "AGENTS.md",
    "# Notes\nCall `renewSession`.\n```sh\nmake seed\n```\nsrc/session.js ends a session after 30 minutes.\n",
  );
  repo.commit();
  repo.write("src/session.js", "export const SESSION_MINUTES = 60;\n");
  repo.write("Makefile", "all:\n");
  repo.commit();
  const found = () => repo.json("check", "AGENTS.md").map(({ file, line, code }) => `${file}:${line} ${code}`);
  expect(found()).toEqual(["AGENTS.md:2 stale-name", "AGENTS.md:4 stale-name", "AGENTS.md:6 code-changed"]);
  repo.write("AGENTS.md", repo.read("AGENTS.md").replace("30", "60"));
  expect(found()).toHaveLength(2);
  expect(repo.exists(".claude-mem")).toBe(false);
  expect(repo.run(["check", "AGENTS.md", "--fix"]).stderr).toContain("only read");
});

test("a hook does not wait for a slow git, and the next call has the mark", async () => {
  const repo = project([ABOUT_SESSION]);
  repo.lengthen();
  repo.write("../bin/git", '#!/bin/sh\nsleep 0.2\nexec /usr/bin/git "$@"\n');
  fs.chmodSync(repo.path("../bin/git"), 0o755);
  const start = (id) =>
    repo.run(["hook"], { input: JSON.stringify({ hook_event_name: "SessionStart", session_id: id, cwd: repo.dir }) })
      .stdout;
  const first = start("a");
  expect(first).toContain(LIFETIME);
  expect(first).not.toContain("(⚠");
  const isCatchingUp = () =>
    fs.readdirSync(`${repo.home}/.cache`, { recursive: true }).some((name) => String(name).endsWith("catching-up"));
  expect(isCatchingUp()).toBe(true);
  while (isCatchingUp()) await sleep(100);
  expect(start("b")).toContain("(⚠ its code in src/session.js changed");
});

test("a warm start hook marks without loading the engine, and one more commit reads no older one", () => {
  const repo = project([ABOUT_SESSION]);
  const old = repo.lengthen();
  repo.codes();
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "s", cwd: repo.dir });
  const { stdout, code } = runSpied(repo, ["hook"], input);
  expect(stdout).toContain("(⚠ its code");
  expect(code).not.toContain("--batch-check");

  repo.change({ "src/session.js": `${SESSION.replace("30", "60")}// more\n` });
  repo.write("../bin/git", `#!/bin/sh\n/usr/bin/git "$@" | tee -a "${repo.top}/read"\n`);
  fs.chmodSync(repo.path("../bin/git"), 0o755);
  expect(repo.findings()).toMatchObject([{ message: expect.stringContaining(old) }]);
  expect(repo.read("../read")).toContain("// more");
  expect(repo.read("../read")).not.toContain("MINUTES = 30");
});
