import fs from "node:fs";
import { expect, test } from "vitest";
import { entryId } from "../../src/core/id.js";
import { jsonLines } from "../support/memory.js";
import { MEMORY } from "../support/repo.js";
import { makeTally, TIMEOUT } from "./campaign.js";
import { DISK_FULL, everything, interrupt, TYPED } from "./interrupt.js";
import { listChangeFiles, teamRepo } from "./team.js";

const tally = makeTally("interrupted change files");
const idOf = (text) => entryId("conventions", text);
const ADD = { op: "add", section: "issues", text: "Fresh" };
const WRITE = { args: ["apply"], input: jsonLines({ op: "update", id: idOf("Port 3000"), text: "Port 8080" }, ADD) };
const FOLD = { args: ["resolve", "--fold"] };
const UNDO = { args: ["undo"] };

const run = (repo, { args, input = "" }) => expect(repo.run(args, { input }).status).toBe(0);
const open = (repo) => repo.ok("add", "progress", "Opened");

/** Each prepares a project that has one committed change file, and gives the command to interrupt. */
const SCENARIOS = {
  "writing a new change file": () => WRITE,
  "writing to an open one"(repo) {
    open(repo);
    return WRITE;
  },
  folding(repo) {
    run(repo, WRITE);
    return FOLD;
  },
  "undoing a write to a new one"(repo) {
    run(repo, WRITE);
    return UNDO;
  },
  "undoing a write to an open one"(repo) {
    open(repo);
    run(repo, WRITE);
    return UNDO;
  },
  "undoing a write to a committed one"(repo) {
    run(repo, WRITE);
    repo.commit();
    return UNDO;
  },
  "undoing a fold"(repo) {
    run(repo, WRITE);
    run(repo, FOLD);
    return UNDO;
  },
};

function project() {
  const repo = teamRepo();
  repo.ok("update", idOf("Use npm"), "Use pnpm");
  repo.commit();
  return repo;
}

/** An editor may have memory.md open, or the newest change file. */
const listEdited = (repo) =>
  [
    MEMORY,
    ...listChangeFiles(repo)
      .map((name) => `.claude-mem/${name}`)
      .slice(-1),
  ].map(repo.path);
const listHistory = (repo) => fs.readdirSync(repo.path(".claude-mem/local/history")).sort();

test.each(Object.keys(SCENARIOS))(
  "kill -9, a full disk and an editor's save while %s",
  (name) => {
    const repo = project();
    const command = SCENARIOS[name](repo);
    const [edited, textsBefore] = [listEdited(repo), everything(repo)];
    const observe = () => ({ files: repo.files(), history: listHistory(repo) });
    const { before, after, each } = interrupt(repo, command, tally, { observe });
    const textsAfter = everything(repo);
    const kept = textsBefore.filter((text) => textsAfter.includes(text));

    each("kill", () => {
      expect(everything(repo)).toEqual(expect.arrayContaining(kept));
      repo.ok("check");
      // The next writer finishes the interrupted write or takes it back, and the log says which.
      repo.ok("pin", idOf("Prices are cents"));
      repo.ok("undo");
      expect([before, after]).toContainEqual({ files: repo.files(), history: listHistory(repo).slice(0, -1) });
    });
    each("full", ({ status, stderr }) => {
      expect(observe(), stderr).toEqual(status === 0 ? after : before);
      if (status !== 0) expect(stderr).toMatch(DISK_FULL);
    });
    const verifySave = ({ status, stderr }) => {
      expect(everything(repo).sort(), stderr).toEqual([...(status === 0 ? textsAfter : textsBefore), TYPED].sort());
      if (status !== 0) expect([command, stderr]).toEqual([UNDO, expect.stringContaining("edited after")]);
    };
    for (const file of edited) each("editor", verifySave, file);
  },
  TIMEOUT,
);

test(
  "kill -9, a full disk and an editor's save while purging from memory.md and two change files",
  () => {
    const repo = project();
    const id = idOf("Prices are cents");
    repo.ok("pin", id);
    repo.commit();
    repo.ok("unpin", id);
    open(repo);
    const [edited, kept] = [listEdited(repo), everything(repo).filter((text) => !text.includes("cents"))];
    const command = { args: ["purge", id, "--yes"] };
    const folders = [repo.path(".git/claude-mem")];
    const { before, after, each } = interrupt(repo, command, tally, { observe: repo.files, folders });
    const findCopies = () => repo.exec("grep", ["-rl", "are cents", ".claude-mem", repo.home]).stdout;
    const countMarkers = () => Object.keys(repo.files()).filter((name) => name.startsWith("purged/")).length;
    function finish() {
      const { status, stderr } = repo.run(command.args);
      if (status !== 0) expect(stderr).toMatch(/^error: No entry/);
      expect([findCopies(), countMarkers()]).toEqual(["", 1]);
    }

    each("kill", () => {
      // The marker comes first, and hides the copies that are left.
      expect(everything(repo).sort()).toEqual([...kept, ...(countMarkers() ? [] : ["Prices are cents"])].sort());
      finish();
      repo.ok("check");
      expect(everything(repo)).toEqual(kept);
    });
    each("full", ({ status, stderr }) => {
      expect(status === 0 ? [after] : [before, after]).toContainEqual(repo.files());
      if (status !== 0) expect(stderr).toMatch(DISK_FULL);
      finish();
    });
    const verifySave = ({ status, stderr }) => {
      expect([status, findCopies(), countMarkers()], stderr).toEqual([0, "", 1]);
      expect(everything(repo).sort()).toEqual([...kept, TYPED].sort());
    };
    for (const file of edited) each("editor", verifySave, file);
  },
  TIMEOUT,
);
