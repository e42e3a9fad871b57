import fc from "fast-check";
import { expect, test } from "vitest";
import { appendEntries, emptyArchive } from "../../src/format/archive-file.js";
import { parseMemory } from "../../src/format/document.js";
import { renderMemory } from "../../src/format/render-memory.js";
import { readPassages } from "../../src/import/passages.js";
import { readNotes } from "../../src/import/read-notes.js";
import { memoryWith } from "../support/memory.js";

// Each W becomes a word of its own, so that a lost line shows.
const SHAPES = [
  ...["", "", "", "W", "W:", "**W**", "- W", "* W:", "  - W", "1. W", "12) W", "• W", "-", "- - W", "- # W", "> W"],
  ...["# W", "## W", "### W #", "#### W", "## Rules", "## Overview", "##", "---", "===", "***", "W: W"],
  ...[
    "```",
    "```W",
    "  ```",
    "~~~",
    "````",
    "    W",
    "\tW",
    " W  ",
    "| W | W |",
    "|---|---|",
    "<div>",
    "<pre>",
    "</pre>",
  ],
  ...["<!-- W -->", "<!--", "W -->", "W <!-- W -->", "- <!-- W -->", "- W <!-- 2026-01-02 W -->", "<!-- #W -->"],
];
const anyFile = fc.array(fc.constantFrom(...SHAPES), { maxLength: 14, size: "max" }).map((shapes) => {
  let count = 0;
  return shapes.map((shape) => shape.replace(/W/g, () => `w${count++}x`));
});

test("whatever a file holds can be stored, in the memory or the archive, and no word is lost", () => {
  const empty = parseMemory(memoryWith());
  const property = fc.property(anyFile, (lines) => {
    const { items } = readNotes(readPassages(lines, new Map()), { name: "a.md", siblings: new Set() });
    const entries = items.map(({ entry }) => ({ ...entry, id: "", reason: "aged" as const }));
    const archive = appendEntries(emptyArchive("archive/a.md", "2027-01-02", "en"), entries, "en");
    for (const { source } of [renderMemory(empty, entries), archive]) {
      for (const word of lines.join(" ").match(/w\d+x/g) ?? []) expect(source).toContain(word);
    }
  });
  fc.assert(property, { seed: 5113, numRuns: Number(process.env.CMEM_RUNS ?? 500) });
});
