// The inbox that work trees share, and the record of what a chat was given.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { addWorktree, project } from "../support/worktrees.js";
import { makeTally, TIMEOUT } from "./campaign.js";
import { DISK_FULL, interrupt, TYPED } from "./interrupt.js";

const tally = { inbox: makeTally("interrupted captures and reviews"), tool: makeTally("interrupted tool hooks") };
const INBOX = ".git/claude-mem/.inbox";
const hookCommand = (event) => ({ args: ["hook"], input: JSON.stringify(event) });
const listWaiting = (repo) =>
  repo
    .json("inbox")
    .map(({ text }) => text)
    .sort();

/** A project with a second work tree, from which "Earlier" was proposed. */
function withWorktree() {
  const repo = project();
  const other = addWorktree(repo, "other");
  other.propose("Earlier");
  return { repo, other, folders: [repo.path(".git/claude-mem"), path.join(other.dir, ".claude-mem")] };
}

test(
  "kill -9, a full disk and an editor's save while a work tree captures, and gathers what another has kept",
  () => {
    const { repo, other, folders } = withWorktree();
    const [name] = fs.readdirSync(repo.path(INBOX)).filter((name) => name.endsWith(".json"));
    repo.write(`.claude-mem/local/inbox/1/${name}`, repo.read(`${INBOX}/${name}`));
    fs.rmSync(repo.path(`${INBOX}/${name}`));
    const reply = memoryBlock(...["First", "Second"].map((text) => ({ op: "add", section: "issues", text })));
    const event = { hook_event_name: "Stop", session_id: "s2", cwd: other.dir, last_assistant_message: reply };
    const observe = () =>
      fs
        .readdirSync(repo.path(INBOX))
        .map((name) => name.replace(/^\d+-/, ""))
        .sort();
    const { after, each } = interrupt(repo, hookCommand(event), tally.inbox, { observe, folders });
    const all = ["Earlier", "First", "Second"];
    function captureAgain() {
      expect(other.hook("s2").run("Stop", event)).toBe("");
      expect([listWaiting(repo), observe()]).toEqual([all, after]);
    }

    each("kill", captureAgain);
    each("full", ({ status, stdout }) => {
      expect(status).toBe(0);
      if (stdout) expect(JSON.parse(stdout).systemMessage).toContain("disk is full");
      else expect(listWaiting(repo)).toEqual(all);
      captureAgain();
    });
    const verifySave = ({ status, stdout }) => {
      expect([status, stdout, listWaiting(repo)]).toEqual([0, "", all]);
      expect(other.texts()).toContain(TYPED);
    };
    each("editor", verifySave, path.join(other.dir, ".claude-mem/memory.md"));
  },
  TIMEOUT,
);

test.each(["accepting", "undoing the acceptance of"])(
  "kill -9, a full disk and an editor's save while %s another work tree's proposal",
  (action) => {
    const { repo, other, folders } = withWorktree();
    const accept = ["review", "--accept", repo.json("inbox")[0].candidate];
    other.propose("Later", "s2");
    const isUndo = action !== "accepting";
    if (isUndo) repo.ok(...accept);
    const command = { args: isUndo ? ["undo"] : accept };
    const { before, after, each } = interrupt(repo, command, tally.inbox, { observe: repo.files, folders });
    /** Wherever the proposal is now, accepting it leaves it in the memory once, and nowhere else. */
    function finish() {
      const { status, stderr } = repo.run(accept);
      if (status !== 0) expect(stderr).toMatch(/^error: No (?:candidate|proposal)/);
      expect([repo.read().match(/Earlier/g), listWaiting(other)]).toEqual([["Earlier"], ["Later"]]);
    }

    each("kill", () => {
      expect([before, after]).toContainEqual(repo.files());
      finish();
    });
    each("full", ({ status, stderr }) => {
      expect(repo.files(), stderr).toEqual(status === 0 ? after : before);
      if (status !== 0) expect(stderr).toMatch(DISK_FULL);
      // A command that failed has left the inbox as it was, too.
      expect(listWaiting(other)).toEqual(repo.read().includes("Earlier") ? ["Later"] : ["Earlier", "Later"]);
    });
    each("editor", ({ status, stderr }) => {
      if (status !== 0) expect([isUndo, stderr]).toEqual([true, expect.stringContaining("edited after")]);
      expect(repo.read()).toContain(TYPED);
      expect(listWaiting(other)).toEqual(repo.read().includes("Earlier") ? ["Later"] : ["Earlier", "Later"]);
    });
  },
  TIMEOUT,
);

test(
  "kill -9, a full disk and an editor's save while a tool hook notes what it gives",
  () => {
    const repo = tempRepo({ memory: memoryWith() });
    for (const name of ["a", "b", "c"]) repo.ok("add", "issues", `Mind module ${name}.`, "--path", `src/${name}.ts`);
    const { read, shell } = hookOf(repo);
    expect(read("src/a.ts")).toContain("module a");
    const event = { hook_event_name: "PostToolUse", session_id: "s1", tool_name: "Read" };
    const command = hookCommand({ ...event, cwd: repo.dir, tool_input: { file_path: "src/b.ts" } });
    const readNotes = () => repo.read(".claude-mem/local/chats/chat-s1.json");
    const { each } = interrupt(repo, command, tally.tool, { observe: readNotes });
    const readAll = () => shell("cat src/a.ts src/b.ts src/c.ts");
    const listGiven = (text) => text.match(/(?<=module )\w/g)?.sort();

    each("kill", () => {
      // The note comes before the answer, so a hook that dies between them has used up its entries.
      const isNoted = /src\/b\.ts.*\}$/.test(readNotes());
      expect(listGiven(readAll())).toEqual(isNoted ? ["c"] : ["b", "c"]);
      expect(readAll()).toBe("");
      if (isNoted) tally.tool("states between note and answer");
    });
    for (const fault of ["full", "editor"] as const)
      each(fault, ({ status, stdout, stderr }) => {
        expect([status, stderr, JSON.parse(stdout || "{}").systemMessage]).toEqual([0, "", undefined]);
        expect(listGiven(stdout + readAll())).toEqual(["b", "c"]);
      });
  },
  TIMEOUT,
);
