import { expect, test } from "vitest";
import { bullets, jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { propose } from "../support/page.js";
import { tempRepo } from "../support/repo.js";
import { makeTally, TIMEOUT } from "./campaign.js";
import { DISK_FULL, everything, interrupt, TYPED } from "./interrupt.js";

const tally = makeTally("interrupted writes");

/** Each prepares a repository with 180 entries and an archive, and gives the command to interrupt. */
const SCENARIOS = {
  writing: () => ({ args: ["add", "issues", "Fresh"] }),
  "archiving at the threshold": () => ({
    args: ["apply"],
    input: jsonLines(...Array.from({ length: 30 }, (_, n) => ({ op: "add", section: "issues", text: `Fresh ${n}` }))),
  }),
  "archiving and restoring at once": (repo) => ({
    args: ["apply"],
    input: jsonLines(
      { op: "add", section: "progress", text: "Step 0 is done." },
      { op: "remove", id: repo.idOf("Step 5 ") },
    ),
  }),
  restoring: (repo) => ({ args: ["restore", repo.idOf("Step 0 ", "--archived"), repo.idOf("Step 1 ", "--archived")] }),
  undoing: () => ({ args: ["undo"] }),
  reviewing(repo) {
    propose(repo, memoryBlock({ op: "add", section: "issues", text: "Proposed" }));
    return { args: ["review", "--accept-all"] };
  },
};

test.each(Object.keys(SCENARIOS))(
  "kill -9, a full disk and an editor's save while %s",
  (name) => {
    const repo = tempRepo({ memory: memoryWith({ progress: bullets(180) }), git: false });
    repo.ok("archive", repo.idOf("Step 0 "), repo.idOf("Step 1 "));
    const command = SCENARIOS[name](repo);
    const [texts, last, isWaiting] = [everything(repo), repo.idOf("Step 179"), repo.json("inbox").length > 0];
    const { before, after, each } = interrupt(repo, command, tally, { observe: repo.files, sample: 3 });

    each("kill", () => {
      const found = everything(repo);
      expect(found).toEqual(expect.arrayContaining(texts));
      repo.ok("check");
      if (isWaiting) expect(found.includes("Proposed") || repo.json("inbox").length === 1).toBe(true);
      // The next writer finishes the interrupted write or takes it back.
      repo.ok("pin", last);
      repo.ok("undo");
      expect([before, after]).toContainEqual(repo.files());
    });
    each("full", ({ status, stderr }) => {
      expect(repo.files(), stderr).toEqual(status === 0 ? after : before);
      if (status !== 0) expect(stderr).toMatch(DISK_FULL);
    });
    each("editor", ({ status, stderr }) => {
      expect(everything(repo)).toEqual(expect.arrayContaining([...texts, TYPED]));
      if (status !== 0) expect([name, stderr]).toEqual(["undoing", expect.stringContaining("edited after")]);
    });
  },
  TIMEOUT,
);
