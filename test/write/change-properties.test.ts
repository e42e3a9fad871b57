import fs from "node:fs";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { check } from "../../src/check/check.js";
import { MemoryError } from "../../src/core/errors.js";
import { listEntries } from "../../src/search/list.js";
import { latestWrite } from "../../src/store/history.js";
import { projectStore } from "../../src/store/locate.js";
import { readDocument } from "../../src/store/memory-file.js";
import { undo } from "../../src/write/history.js";
import { applyOperations, fold } from "../../src/write/write.js";
import { tempRepo } from "../support/repo.js";

const RUNS = Number(process.env.CMEM_RUNS ?? 1);
const SECTIONS = ["overview", "conventions", "progress", "issues"];
const TEXTS = [
  "Invoices go out on Mondays.",
  "The cache lives in Redis.",
  "退款需要主管批准。",
  "Run this first:\n\n```sh\nmake seed\n```",
  "Logs rotate every night.",
  "the cache lives in redis",
  "图片存放在对象存储里。",
  `Exports are ${"large and slow, ".repeat(12)}so stream them.`,
];
const START = `# Shop\n\n## Overview\n\nA shop for used bicycles.\n\n## Conventions\n\n- ${TEXTS[0]} <!-- 2026-11-02 -->\n\n### Money\n\n- Prices are whole cents.\n\n## Progress\n\n- ${TEXTS[1]}\n\n## Known issues\n\n## Last session\n\n- Worked on the basket.\n`;
const VERBS = "add update update remove archive restore pin unpin move tag summary".split(" ");

const anyStep = fc.record({ verb: fc.constantFrom(...VERBS), entry: fc.nat(20), choice: fc.nat(31) });
const anyWrite = fc.array(anyStep, { minLength: 1, maxLength: 2 });

afterEach(() => vi.unstubAllEnvs());

function project(pullRequests = true) {
  const repo = tempRepo({ memory: START });
  for (const name of ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, repo.home);
  repo.write(".claude-mem/config.json", JSON.stringify({ pullRequests }));
  repo.commit();
  const store = projectStore(repo.dir);
  const byId = (entries) => entries.toSorted((a, b) => (a.id + a.text < b.id + b.text ? -1 : 1));
  const list = async (archived = false) => byId(await listEntries(store, { archived }));
  const describe = ({ section, text, tags, pinned, group, reason }) =>
    JSON.stringify([section, text, tags, pinned, group, reason]);
  const state = async () => ({
    live: (await list()).map(describe),
    archived: [...new Set((await list(true)).map(describe))].sort(),
  });
  /** Gives the receipt, unless the steps make no sense together. */
  async function write(steps) {
    const [live, archived] = [await list(), await list(true)];
    const operations = steps.flatMap(({ verb, entry, choice }) => {
      const [text, section] = [TEXTS[choice % TEXTS.length], SECTIONS[entry % SECTIONS.length]];
      if (verb === "add") return { op: "add", section, text };
      if (verb === "summary") return { op: "summary", text: `Session ${choice} went well.` };
      const from = verb === "restore" ? archived : live;
      const { id, text: own } = from[entry % from.length] ?? {};
      if (!id) return [];
      if (verb === "tag") return { op: "update", id, text: own, tags: [`t${choice % 3}`] };
      return { op: verb, id, text, section: SECTIONS[choice % SECTIONS.length], reason: "aged" };
    });
    return applyOperations(store, operations, { command: "apply" }).catch((error) => {
      if (!(error instanceof MemoryError) || !["archived-id", "unknown-id"].includes(error.code)) throw error;
    });
  }
  return { ...repo, store, list, state, write };
}

test("on one branch, change files give the memory that direct writes give, and so does a fold at any time", async () => {
  const anyTurn = fc.record({ steps: anyWrite, next: fc.constantFrom("", "", "commit", "fold", "undo") });
  const property = fc.asyncProperty(fc.array(anyTurn, { minLength: 5, maxLength: 10 }), async (turns) => {
    const [direct, diverted] = [project(false), project()];
    for (const { steps, next } of turns) {
      const receipt = await direct.write(steps);
      const written = await diverted.write(steps);
      // A write that only adds does not read the earlier files, and must still see what readers will.
      if (written?.changed)
        expect(latestWrite(diverted.store).record.view).toBe((await readDocument(diverted.store)).source);
      expect(await diverted.state()).toEqual(await direct.state());
      if (next === "fold") await fold(diverted.store);
      else if (next) diverted.exec("git", ["commit", "-q", "--allow-empty", "-m", "next"]);
      if (next === "undo" && receipt?.changed) {
        await undo(diverted.store);
        await undo(direct.store);
        expect((await diverted.state()).live).toEqual((await direct.state()).live);
        // What a reversal takes back stays in the archive, so from here on the two differ.
        return;
      }
      expect(await diverted.state()).toEqual(await direct.state());
    }
  });
  await fc.assert(property, { seed: 5150, numRuns: 15 * RUNS, endOnFailure: true });
}, 600_000);

test("parallel branches never conflict, lose nothing, and end the same in any order", async () => {
  const anyBranch = fc.record({
    commits: fc.array(anyWrite, { minLength: 1, maxLength: 3 }),
    place: fc.nat(9),
    squashes: fc.boolean(),
    folds: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(anyBranch, { minLength: 2, maxLength: 5 }), async (branches) => {
    const repo = project();
    const commit = () => {
      repo.git("add", "-A");
      repo.git("commit", "-q", "--allow-empty", "-m", "work");
    };
    const readTexts = async () =>
      [...(await repo.list()), ...(await repo.list(true))].map(({ text }) => text.toLowerCase().replace(".", ""));
    const written = new Set<string>();
    for (const [at, { commits }] of branches.entries()) {
      repo.git("checkout", "-qb", `b${at}`, "main");
      for (const steps of commits) {
        await repo.write(steps);
        commit();
      }
      for (const text of await readTexts()) written.add(text);
    }
    const shuffled = [...branches.entries()].sort(([, a], [, b]) => a.place - b.place);
    const rounds = { merged: [...branches.entries()], shuffled, folded: shuffled };
    const results = {};
    for (const [round, order] of Object.entries(rounds)) {
      repo.git("checkout", "-qb", round, "main");
      for (const [at, { squashes, folds }] of order) {
        repo.git("merge", "-q", round !== "merged" && squashes ? "--squash" : "--no-edit", `b${at}`);
        if (round === "folded" && folds) await fold(repo.store);
        commit();
      }
      results[round] = [await repo.state(), (await listEntries(repo.store)).map(({ id, rivals }) => [id, rivals])];
      expect(await readTexts()).toEqual(expect.arrayContaining([...written]));
      await fold(repo.store);
      commit();
      expect(await repo.state()).toEqual(results[round][0]);
      expect((await check(repo.store)).filter(({ severity }) => severity === "error")).toEqual([]);
    }
    expect(results.shuffled).toEqual(results.merged);
    fs.rmSync(repo.top, { recursive: true });
  });
  await fc.assert(property, { seed: 6021, numRuns: 5 * RUNS, endOnFailure: true });
}, 600_000);
