import fc from "fast-check";
import { expect, test } from "vitest";
import { entryId } from "../../src/core/id.js";
import { SECTIONS } from "../../src/core/section.js";
import { parseArchive } from "../../src/format/archive-file.js";
import { parseMemory } from "../../src/format/document.js";
import { mergeArchive, mergeMemory } from "../../src/merge/merge-files.js";
import { memoryWith } from "../support/memory.js";

const merged = (base, ours, theirs) => mergeMemory({ base, ours, theirs }).source;
const conventions = (text) => memoryWith({ conventions: text });

test.each([
  [
    "a renamed group keeps the other side's addition",
    "### A\n\n- one",
    "### B\n\n- one",
    "### A\n\n- one\n- two",
    "### B\n\n- one\n- two",
  ],
  ["a removed group returns for a new entry", "### A\n\n- one", "", "### A\n\n- one\n- two", "### A\n\n- two"],
  [
    "a new group does not claim a new entry",
    "- one",
    "- one\n\n### A\n\n- a",
    "- one\n- two",
    "- one\n- two\n\n### A\n\n- a",
  ],
  ["the same new group appears once", "", "### A\n\n- a", "### A\n\n- b", "### A\n\n- a\n- b"],
  ["rival names both stay", "### A\n\n- a", "### B\n\n- a", "### C\n\n- a", "### B\n\n### C\n\n- a"],
  ["comments come and go", "<!-- old -->\n\n- a", "- a", "<!-- old -->\n\n- a\n\n<!-- new -->", "- a\n\n<!-- new -->"],
  ["a new order stays", "- a\n- b\n- c", "- a\n- b\n- c\n- d", "- c\n- a\n- b", "- c\n- a\n- b\n- d"],
  ["a loose list stays loose", "* a\n\n* b", "* a\n\n* b\n\n* c", "* a\n\n* b\n\n* d", "* a\n\n* b\n\n* c\n\n* d"],
  ["reformatting brings nothing back", "- a\n  * b\n- c", "- c", "- a\n  - b\n- c", "- c"],
  [
    "reformatting yields to an edit",
    "- red green\n  blue",
    "- red green blue",
    "- red green\n  blue pink",
    "- red green\n  blue pink",
  ],
  ["a list does not swallow an indented block", "", "- a", "    code", "- a\n\n<!-- -->\n\n    code"],
  ["new paragraphs stay apart", "", "One.", "二。", "One.\n\n二。"],
  [
    "metadata merges by field",
    "- a <!-- 2026-01-01 #x #y -->",
    "- a <!-- 2026-03-01 #x #z -->",
    "- a <!-- 2026-02-01 #x #y pinned -->",
    "- a <!-- 2026-03-01 #x #z pinned -->",
  ],
  [
    "a hand edit moves with its entry",
    "- 数据库迁移必须手写脚本\n\n### A",
    "- 数据库迁移必须手写脚本并评审\n\n### A",
    "### A\n\n- 数据库迁移必须手写脚本",
    "### A\n\n- 数据库迁移必须手写脚本并评审",
  ],
])("%s", (_, ...texts) => {
  const [base, ours, theirs, expected] = texts.map(conventions);
  expect(merged(base, ours, theirs)).toBe(expected);
});

test("the text above the sections merges by line, and keeps both of two rival lines", () => {
  const top = (text) => `${text}\n\n${memoryWith()}`;
  const [base, ours, theirs] = [
    "a: 1\nb: 1\n---\n\nOld.",
    "a: 2\nb: 1\n---\n\nOurs.",
    "a: 1\nb: 2\n---\n\nTheirs.",
  ].map((text) => top(`---\n${text}`));
  expect(merged(base, ours, theirs)).toBe(top("---\na: 2\nb: 2\n---\n\nOurs.\n\nTheirs."));
});

test("a side that changed its line endings does not conflict, and two new files merge", () => {
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  expect(merged(conventions("- a"), conventions("- a\n- b"), windows(conventions("- a\n- c")))).toBe(
    windows(conventions("- a\n- b\n- c")),
  );
  expect(merged("", conventions("- a"), conventions("- b"))).toBe(conventions("- a\n- b"));
});

test("a move to another section takes the other side's edit along", () => {
  const [text, edited] = ["- The queue drops jobs under load", "- The queue drops jobs under heavy load"];
  expect(merged(conventions(text), memoryWith({ issues: text }), conventions(edited))).toBe(
    memoryWith({ issues: edited }),
  );
});

const SHAPES = [
  (word) => `- ${word}`,
  (word) => `* ${word}\n  - ${word}`,
  (word) => `1. ${word}`,
  (word) => word,
  (word) => `\`\`\`\n## ${word}\n\`\`\``,
  (word) => `| ${word} |\n|---|`,
  (word) => `> ${word}`,
];
const fate = fc.constantFrom("keep", "keep", "drop", "edit", "other edit", "move", "date");
const facts = fc.array(
  fc.record({
    section: fc.constantFrom(...SECTIONS.slice(0, 4)),
    group: fc.constantFrom("", "", "A", "B"),
    shape: fc.constantFrom(...SHAPES, (word) => `<!-- ${word} -->`),
    inBase: fc.boolean(),
    ours: fate,
    theirs: fate,
  }),
  { maxLength: 14, size: "max" },
);

/** Each fact is one word, which is like no other. */
function version(list, side, tight) {
  const blocks = list.flatMap((fact, n) => {
    const act = side === "base" ? (fact.inBase ? "keep" : "drop") : fact[side];
    if (act === "drop") return [];
    const original = fact.shape(`w${n}w`);
    const group = act === "move" ? side : fact.group;
    if (original.startsWith("<!--")) return { ...fact, group, text: original };
    const id = entryId(fact.section, parseMemory(conventions(original)).entries[0].text);
    const isEdit = fact.inBase && act.endsWith("edit");
    const comment = isEdit ? `replaces:${id}` : act === "date" ? `2026-0${side.length}-01` : "";
    const text = isEdit ? fact.shape(`w${n}${act[0]}`) : original;
    return { ...fact, group, text: comment ? `${text}${text.includes("\n") ? "\n" : " "}<!-- ${comment} -->` : text };
  });
  const body = (section) =>
    ["", "A", "B", side]
      .flatMap((group) => {
        const own = blocks
          .filter((block) => block.section === section && block.group === group)
          .map(({ text }) => text);
        return group && own.length > 0 ? [`### ${group}`, ...own] : own;
      })
      .join("\n\n")
      .replace(/(?<=^- .*\n)\n(?=- )/gm, tight ? "" : "\n");
  return memoryWith(Object.fromEntries(SECTIONS.map((section) => [section, body(section)])));
}

function expectedWords(list) {
  return list.flatMap(({ inBase, ours, theirs, shape }, n) => {
    const acts = [ours, theirs];
    const edits = inBase && !shape("").startsWith("<!--") ? acts.filter((act) => act.endsWith("edit")) : [];
    if (edits.length > 0) return [...new Set(edits.map((act) => `w${n}${act[0]}`))];
    // Nothing here is archived, and an entry that was dropped without a record stays for the side that changed it.
    const isChanged = acts.includes("date") && !shape("").startsWith("<!--");
    return (inBase && !isChanged ? acts.includes("drop") : acts.every((act) => act === "drop")) ? [] : [`w${n}w`];
  });
}

const wordsIn = (source) => (source.match(/(?<! {2}- )\bw\d+[weo]\b/g) ?? []).sort();
const SEEDED = { seed: 5021, numRuns: 100 };

test("nothing is lost, doubled or brought back, and only rival edits conflict", () => {
  const property = fc.property(facts, fc.boolean(), (list, tight) => {
    const [base, ours, theirs] = ["base", "ours", "theirs"].map((side) => version(list, side, tight));
    const { source, conflicts } = mergeMemory({ base, ours, theirs });
    const words = expectedWords(list);
    expect(wordsIn(source)).toEqual(words.toSorted());
    expect(conflicts).toBe(words.length - new Set(words.map((word) => word.slice(0, -1))).size);
    expect(parseMemory(source).findings.length).toBe(Math.min(1, conflicts));
  });
  fc.assert(property, SEEDED);
});

test("swapping the sides gives the same entries", () => {
  const described = (source) =>
    parseMemory(source)
      .entries.map(({ section, group, text, date, replaces }) => [section, group, text, date, replaces].join())
      .sort();
  const property = fc.property(facts, (list) => {
    const [base, ours, theirs] = ["base", "ours", "theirs"].map((side) => version(list, side, true));
    const [one, other] = [mergeMemory({ base, ours, theirs }), mergeMemory({ base, ours: theirs, theirs: ours })];
    expect(one.conflicts).toBe(other.conflicts);
    if (one.conflicts === 0) expect(described(one.source)).toEqual(described(other.source));
  });
  fc.assert(property, SEEDED);
});

test("what only one side changed comes through byte for byte", () => {
  const property = fc.property(facts, fc.boolean(), fc.boolean(), (list, wasTight, tight) => {
    const [base, side] = [version(list, "base", wasTight), version(list, "ours", tight)];
    expect([merged(base, side, base), merged(base, base, side), merged(base, side, side)]).toEqual([side, side, side]);
  });
  fc.assert(property, SEEDED);
});

test("archives combine, with each entry once and under its reason", () => {
  const reason = fc.constantFrom("", "aged", "removed", "replaced");
  const property = fc.property(fc.array(fc.tuple(fc.boolean(), reason, reason), { maxLength: 10 }), (list) => {
    const file = (reasonOf) =>
      `# Archive\n${list.map((row, n) => (reasonOf(row) ? `\n## Progress (${reasonOf(row)})\n\n- w${n}w\n` : "")).join("")}`;
    const side = (at) => file((row) => (row[0] ? row[at] && "aged" : row[at]));
    const { source } = mergeArchive({ base: file(([old]) => old && "aged"), ours: side(1), theirs: side(2) });
    const expected = list.flatMap(([old, ...reasons], n) =>
      (old ? reasons.every(Boolean) : reasons.some(Boolean)) ? `w${n}w ${old ? "aged" : reasons.sort().at(-1)}` : [],
    );
    expect(
      parseArchive("", source)
        .entries.map(({ text, reason }) => `${text} ${reason}`)
        .sort(),
    ).toEqual(expected.sort());
    expect(source).not.toMatch(/^## .*\n+(?:## |$(?![\s\S]))/m);
  });
  fc.assert(property, SEEDED);
});
