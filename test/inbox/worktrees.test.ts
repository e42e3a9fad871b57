import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { localText } from "../support/inbox.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { startPage } from "../support/page.js";
import { BIN, tempRepo } from "../support/repo.js";
import { hasScript, onTerminal } from "../support/terminal.js";
import { addWorktree, at, project, ZH } from "../support/worktrees.js";

const FACT = "Invoices are numbered by year.";

test("a proposal outlives its work tree, and only its id accepts it on another branch", async () => {
  const repo = project();
  const [main, topic] = [at(repo, repo.dir), addWorktree(repo, "topic")];
  topic.propose(FACT);
  main.propose("Dates are UTC.");
  expect(topic.hook("next").start()).toContain(FACT);
  repo.git("worktree", "remove", topic.dir);

  const [listed] = repo.json("inbox");
  expect(listed).toMatchObject({ text: FACT, branch: "topic", otherBranch: true });
  expect(repo.ok("inbox")).toContain("on topic (another branch)");
  expect(repo.run(["inbox"], ZH).stdout).toContain("分支 topic（其他分支）");
  expect((await (await startPage(repo)).call("state")).inbox[0]).toMatchObject({ branch: "topic", isElsewhere: true });
  const opening = main.hook("next").start();
  expect(opening).toMatch(/Dates are UTC[\s\S]*Passed over 1 proposal from other branches/);
  expect(opening).not.toContain(FACT);

  expect(repo.run(["review", "--accept-all"]).stderr).toContain("Passed over 1 proposal");
  expect(repo.run(["review", "--accept-all"], ZH).stderr).toContain("已略过来自其他分支的 1 条提议");
  expect(repo.json("review", "--accept-all")).toMatchObject({ accepted: [], passedOver: [{ text: FACT }], waiting: 1 });
  repo.ok("review", "--accept", listed.candidate);
  expect([repo.texts().at(-1), main.waiting()]).toEqual([FACT, []]);
  repo.ok("undo");
  expect(repo.json("inbox")).toEqual([listed]);
});

test("autoApply takes this branch's, and counts the others in the user's language", () => {
  const repo = project("zh");
  addWorktree(repo, "topic").propose("发票按年份编号。");
  repo.userConfig({ autoApply: true, language: "zh" });
  const main = at(repo, repo.dir);
  expect(main.propose("金额用分存储。")).toContain("已略过来自其他分支的 1 条提议");
  expect([repo.texts().at(-1), main.waiting()]).toEqual(["金额用分存储。", ["发票按年份编号。"]]);
  expect(main.hook("next").start()).toContain("已略过来自其他分支的 1 条提议");
});

test("the inbox needs no memory in the main checkout, nor a main checkout", () => {
  const source = project();
  const bare = path.join(source.top, "bare.git");
  source.git("clone", "-q", "--bare", ".", bare);
  const [one, two] = ["one", "two"].map((name) => {
    source.git("-C", bare, "worktree", "add", "-q", path.join(source.top, name));
    return at(source, path.join(source.top, name));
  });
  one.propose(FACT);
  one.commit("a");
  two.commit("b");
  expect(two.json("inbox")).toMatchObject([{ text: FACT, otherBranch: true }]);
  two.git("merge", "-q", "--no-edit", "one");
  source.git("-C", bare, "worktree", "remove", one.dir);
  expect(two.json("review", "--accept-all").accepted).toMatchObject([{ text: FACT, branch: "one" }]);

  const [three, four] = [addWorktree(source, "three"), addWorktree(source, "four")];
  source.git("switch", "-q", "--orphan", "empty");
  three.propose(FACT);
  source.git("worktree", "remove", three.dir);
  expect([four.waiting(), source.git("status", "--porcelain")]).toEqual([[FACT], ""]);
});

test("nested memories, the personal one and folders without git keep their own", () => {
  const repo = project();
  repo.write("api/.claude-mem/memory.md", memoryWith());
  repo.commit();
  at(repo, path.join(addWorktree(repo, "topic").dir, "api")).propose(FACT);
  expect([at(repo, repo.path("api")).waiting(), repo.json("inbox"), repo.json("inbox", "-g")]).toEqual([
    [FACT],
    [],
    [],
  ]);

  const plain = tempRepo({ memory: memoryWith(), git: false });
  at(plain, plain.dir).propose(FACT);
  const copy = path.join(plain.top, "copy");
  plain.exec("cp", ["-r", plain.dir, copy]);
  at(plain, copy).ok("review", "--accept-all");
  expect([at(plain, copy).texts(), at(plain, copy).waiting(), at(plain, plain.dir).waiting()]).toEqual([
    [FACT],
    [],
    [FACT],
  ]);
});

test("a copy keeps its proposals, and leaves the original's alone", () => {
  const repo = project();
  at(repo, repo.dir).propose(FACT);
  repo.exec("sh", ["-c", "cp -r . ../copied && mkdir ../unpacked && tar cf - . | tar xf - -C ../unpacked"]);
  for (const name of ["copied", "unpacked"]) {
    const copy = at(repo, path.join(repo.top, name));
    expect(copy.hook("next").start()).toContain(FACT);
    expect(copy.json("review", "--accept-all").accepted).toHaveLength(1);
  }
  expect(at(repo, repo.dir).waiting()).toEqual([FACT]);
});

test("a fact that two branches propose is one proposal of both", () => {
  const repo = project();
  const [main, topic] = [at(repo, repo.dir), addWorktree(repo, "topic")];
  topic.propose(FACT);
  expect(main.hook("first").start()).not.toContain(FACT);
  main.propose(FACT);
  expect(main.hook("second").start()).toContain(FACT);
  expect([main.json("inbox"), topic.json("inbox")]).toMatchObject([[{ branch: "main" }], [{ branch: "topic" }]]);
});

test("work trees that write at once lose and double nothing", async () => {
  const repo = project();
  const checkouts = [at(repo, repo.dir), addWorktree(repo, "one"), addWorktree(repo, "two")];
  await Promise.all(
    checkouts.map((checkout, number) =>
      checkout.hook().together(
        "Stop",
        [0, 1].map((turn) => ({
          session_id: `chat-${number}-${turn}`,
          last_assistant_message: memoryBlock(
            ...[`Own ${number}/${turn}`, "Shared"].map((text) => ({ op: "add", section: "progress", text })),
          ),
        })),
      ),
    ),
  );
  const ids = repo.json("inbox").map(({ candidate }) => candidate);
  expect(ids).toHaveLength(7);
  await Promise.all(checkouts.map(({ dir }) => repo.start(["-C", dir, "review", "--accept", ...ids]).finished));
  expect(checkouts.map((checkout) => checkout.texts().length - 2).sort()).toEqual([0, 0, 7]);
});

function withRivals() {
  const repo = project();
  const [main, id] = [at(repo, repo.dir), repo.idOf("3000")];
  main.reply("a", { op: "update", id, text: "Port 8080" });
  main.propose(FACT);
  main.reply("b", { op: "update", id, text: "Port 9090" });
  return { repo, main, id };
}

test("two chats' proposals about one entry wait side by side", () => {
  const { repo, main, id } = withRivals();
  const [first, second] = repo.json("inbox");
  expect(main.waiting()).toEqual(["Port 8080", "Port 9090", FACT]);
  expect([first.rivals, second.rivals]).toEqual([[second.candidate], [first.candidate]]);
  expect(repo.ok("inbox")).toContain(`About the same entry: ${second.candidate.slice(0, 6)}`);
  expect(repo.run(["inbox"], ZH).stdout).toContain("针对同一条目");

  main.reply("c", { op: "update", id, text: "Port 8080" });
  main.reply("a", { op: "update", id, text: "Port 7070" });
  expect(main.waiting()).toEqual(["Port 8080", "Port 9090", "Port 7070", FACT]);
  expect(repo.json("inbox")[0].source).toBe("claude:c");
});

test("--accept-all steps over both of two rivals, and either can still be accepted", () => {
  const { repo, main } = withRivals();
  const { status, stderr } = repo.run(["review", "--accept-all"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/Stepped over 2[\s\S]*8080[\s\S]*9090[\s\S]*rule each other out/);
  expect(stderr).not.toContain("No longer applies");
  expect(repo.texts()).toContain(FACT);
  expect(main.hook("next").start()).toMatch(/Port 8080[\s\S]*Port 9090/);
  const [older, later] = repo.json("inbox");
  repo.ok("review", "--accept-all", "--reject", older.candidate);
  expect(repo.texts()).toContain(later.text);
});

test.skipIf(!hasScript)("review shows a proposal's rival", async () => {
  const { screen } = await onTerminal(withRivals().repo, "claude-mem review", [["1 of 3", "q"]]);
  expect(screen).toMatch(/For comparison[\s\S]*Port 9090[\s\S]*To decide on now[\s\S]*on main[\s\S]*Port 8080/);
});

/** Puts a file where release 0.1.0 kept them. */
function writeOld(repo, dir, name, text = "") {
  const operation = { op: "add", section: "conventions", text };
  const proposal = { operation, source: "claude:old", time: new Date().toISOString() };
  repo.write(path.join(dir, ".claude-mem/local/.gitignore"), "*\n");
  repo.write(path.join(dir, ".claude-mem/local/inbox/1700000000123", name), text && JSON.stringify(proposal));
}

test("what waits or was rejected in any work tree's own folder is kept", () => {
  const scratch = project();
  at(scratch, scratch.dir).propose("Use tabs.");
  const [{ candidate: rejected }] = scratch.json("inbox");
  const repo = project();
  const [main, topic] = [at(repo, repo.dir), addWorktree(repo, "topic")];
  writeOld(repo, topic.dir, "001700000000200-aaaaaaaaaaaa.json", FACT);
  writeOld(repo, topic.dir, `${rejected}.rejected`);
  writeOld(repo, main.dir, "001700000000300-bbbbbbbbbbbb.json", "Dates are UTC.");

  expect(repo.json("review", "--accept-all", "--dry-run").passedOver).toHaveLength(1);
  expect(repo.exists(".git/claude-mem")).toBe(false);
  expect(repo.json("inbox").map(({ branch }) => branch)).toEqual(["topic", "main"]);
  repo.git("worktree", "remove", topic.dir);
  main.propose("Use tabs.");
  expect(main.waiting()).toEqual([FACT, "Dates are UTC."]);
});

test("files that git tracks reach neither the model nor the shared inbox, from any work tree", () => {
  const repo = project();
  const topic = addWorktree(repo, "topic");
  writeOld(repo, topic.dir, "001700000000200-aaaaaaaaaaaa.json", "Planted");
  const seal = path.join(topic.dir, ".claude-mem/local/inbox/seal");
  repo.write(seal, "");
  fs.utimesSync(seal, 1700000000.1235, 1700000000.1235);
  expect(topic.hook("before").start()).toContain("Planted");
  topic.git("add", "-f", ".claude-mem/local/inbox");
  topic.propose(FACT);

  expect(topic.hook("after").start()).not.toContain("Planted");
  expect([topic.waiting(), at(repo, repo.dir).waiting()]).toEqual([[FACT], [FACT]]);
  expect(repo.run(["inbox"], ZH).stderr).toContain("被 git 跟踪的 1 条");
});

test("purge erases a proposal of another work tree", () => {
  const repo = project();
  const topic = addWorktree(repo, "topic");
  topic.propose(FACT);
  writeOld(repo, topic.dir, "001700000000200-aaaaaaaaaaaa.json", FACT);
  repo.ok("add", "conventions", FACT);
  repo.ok("purge", repo.idOf("Invoices"), "--yes");
  expect(repo.exec("grep", ["-rl", "Invoices", repo.dir, topic.dir]).stdout).toBe("");
});

test.skipIf(process.platform !== "linux")("everything works while git's folder is read-only", () => {
  const repo = project();
  const main = at(repo, repo.dir);
  for (const text of [FACT, "Use tabs.", "The vault is in room 12."]) main.propose(text);
  const [accepted, rejected, purged] = repo.json("inbox").map(({ candidate }) => candidate);
  // Root writes anywhere, unless it gives up that right.
  const command =
    process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", process.execPath] : [process.execPath];
  const confined = (args, input = "") => {
    repo.exec("chmod", ["-R", "a-w", ".git"]);
    const result = repo.exec(command[0], [...command.slice(1), BIN, ...args], { input });
    repo.exec("chmod", ["-R", "u+w", ".git"]);
    expect(result).toMatchObject({ status: 0 });
    return result.stdout;
  };
  confined(["review", "--accept", accepted, "--reject", rejected]);
  expect(confined(["purge", purged, "--yes"])).toContain("A copy remains");
  const reply = memoryBlock(
    ...["Dates are UTC.", "Use tabs."].map((text) => ({ op: "add", section: "progress", text })),
  );
  confined(["hook"], JSON.stringify({ hook_event_name: "Stop", last_assistant_message: reply }));
  expect(JSON.parse(confined(["inbox", "--json"]))).toMatchObject([{ text: "Dates are UTC." }]);
  expect(repo.texts()).toContain(FACT);

  expect(addWorktree(repo, "topic").waiting()).toEqual(["Dates are UTC."]);
  expect(localText(repo)).not.toMatch(/vault|tabs/);
});

test("a chat keeps its project in a submodule, unless that has a memory or the chat began there", () => {
  const [repo, library] = [project(), tempRepo()];
  library.git("commit", "-q", "--allow-empty", "-m", "Begin");
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.dir, "vendor/lib");
  const [main, inner] = [at(repo, repo.dir), at(repo, repo.path("vendor/lib"))];
  main.hook("outer").start();
  expect(inner.hook("inner").start()).toBe("");
  inner.propose(FACT, "outer");
  inner.propose("Not the project's.", "inner");
  expect(inner.hook("outer").start("compact")).toContain("Use pnpm");

  inner.ok("init");
  inner.propose("The library's own.", "outer");
  expect([main.waiting(), inner.waiting()]).toEqual([[FACT], ["The library's own."]]);
});
