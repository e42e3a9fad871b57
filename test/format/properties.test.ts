import fc from "fast-check";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { parseBlocks } from "../../src/format/blocks.js";
import { parseMemory } from "../../src/format/document.js";
import { anyMemory, anyText, SECTIONS } from "../support/arbitraries.js";
import { jsonLines } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const RUNS = Number(process.env.CMEM_RUNS ?? 40);
const settings = { seed: Number(process.env.CMEM_SEED ?? 4217), numRuns: RUNS, endOnFailure: true };

const anyOperation = fc.record({
  op: fc.constantFrom("add", "add", "update", "remove", "summary"),
  section: fc.constantFrom(...SECTIONS),
  text: anyText,
  pick: fc.nat(),
});

function isSubsequence(part, whole) {
  let at = 0;
  for (const line of whole) if (line === part[at]) at++;
  return at === part.length;
}

test(
  "after any operations the file is valid, nothing is lost, other bytes stay, and undo restores them all",
  () => {
    const property = fc.property(
      fc.oneof(anyMemory(), anyMemory(45)),
      fc.array(anyOperation, { minLength: 1, maxLength: 5 }),
      (memory, drawn) => {
        const repo = tempRepo({ memory, git: false });
        const before = repo.json("list");
        const targets = before.filter(({ section }) => section !== "summary");
        const operations = drawn.flatMap(({ op, section, text, pick }) => {
          if (op === "add" || op === "summary") return { op, section, text };
          return targets.length > 0 ? { op, id: targets.splice(pick % targets.length, 1)[0].id, text } : [];
        });
        fc.pre(operations.length > 0);
        const result = repo.apply(jsonLines(...operations), "--json");
        expect(result.stderr).toBe("");

        const { changes, changed } = JSON.parse(result.stdout);
        const stored = [...repo.texts(), ...repo.texts("--archived")];
        expect(stored).toEqual(
          expect.arrayContaining([...before, ...changes.map(({ entry }) => entry)].map(({ text }) => text)),
        );
        expect(repo.run(["check"]).status).toBe(0);

        const touched = changes
          .flatMap(({ entry, previous }) => [entry, previous ?? entry])
          .flatMap(({ text }) => text.split("\n").map((line) => line.trim()))
          .filter(Boolean);
        const untouched = memory
          .split("\n")
          // A group's heading goes with its last entry.
          .filter((line) => line.trim() && !line.startsWith("###") && !touched.some((text) => line.includes(text)));
        expect(isSubsequence(untouched, repo.read().split("\n"))).toBe(true);

        if (changed) repo.ok("undo");
        expect(repo.files()).toEqual({ "memory.md": memory });
      },
    );
    fc.assert(property, settings);
  },
  30_000 * RUNS,
);

test(
  "an earlier version of the file never changes how the next is read",
  () => {
    const property = fc.property(anyMemory(), anyMemory(), fc.nat(), (memory, other, at) => {
      const lines = memory.split("\n");
      const row = at % lines.length;
      for (const next of [other, lines.toSpliced(row, 1).join("\n"), lines.toSpliced(row, 0, lines[row]).join("\n")]) {
        expect(parseMemory(next, parseMemory(memory))).toEqual(parseMemory(next));
        expect(parseMemory(memory, parseMemory(next))).toEqual(parseMemory(memory));
      }
    });
    fc.assert(property, { ...settings, numRuns: RUNS * 5 });
  },
  30_000 * RUNS,
);

test(
  "inject | apply changes nothing",
  () => {
    const repo = tempRepo({ git: false });
    const property = fc.property(anyMemory(), (memory) => {
      repo.write(MEMORY, memory);
      expect(repo.apply(repo.ok("inject"), "--prune")).toMatchObject({ stdout: `${MEMORY}: no change\n`, stderr: "" });
    });
    fc.assert(property, settings);
  },
  30_000 * RUNS,
);

test(
  "showing remark abridged lines, and only the last of a run of bullets, finds the same blocks as showing it all",
  () => {
    const anyLine = fc.constantFrom(
      "- a",
      "- a",
      "- b -->",
      "text -->",
      "<pre>",
      "- b </pre>",
      `\`\`\`${"x".repeat(250)}\``,
      `${"-".repeat(250)}x`,
      "*".repeat(250),
      "* c",
      "- ```",
      "- # h",
      "- <!--",
      "1. d",
      "  - e",
      "  f",
      "text",
      "",
      "",
      "```",
      "<!--",
      "-->",
      "<div>",
      "> q",
      "# h",
      "***",
      "===",
      "    code",
    );
    const property = fc.property(fc.array(anyLine, { maxLength: 14, size: "max" }), (lines) => {
      const nodes = unified()
        .use(remarkParse)
        .parse(lines.join("\n"))
        .children.flatMap((node) => (node.type === "list" ? node.children : node));
      expect(parseBlocks(lines).map(({ start }) => start)).toEqual(
        nodes.map(({ position }) => position.start.line - 1),
      );
    });
    fc.assert(property, { ...settings, numRuns: RUNS * 50, endOnFailure: false });
  },
  30_000 * RUNS,
);
