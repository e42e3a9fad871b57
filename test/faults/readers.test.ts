// Throws generated and mutated input at each reader that we wrote. In process, since starting the CLI 100,000 times would take an hour.
import fc from "fast-check";
import { expect } from "vitest";
import { readTranscript } from "../../src/assistants/extract/transcript.js";
import { isRepairable, repairSections } from "../../src/check/repair.js";
import { plan } from "../../src/core/plan.js";
import { formatMetadata, parseMetadata } from "../../src/format/comment.js";
import { parseMemory } from "../../src/format/document.js";
import { renderMemory } from "../../src/format/render-memory.js";
import { readSources } from "../../src/import/read-source.js";
import { mergeArchive, mergeMemory } from "../../src/merge/merge-files.js";
import { planRewrite } from "../../src/reply/plan-rewrite.js";
import { readReply } from "../../src/reply/read-reply.js";
import { anyMemory } from "../support/arbitraries.js";
import { jsonLines, memoryBlock } from "../support/memory.js";
import { CHINESE, ENGLISH, seenByModel } from "../support/replies.js";
import { IS_LONG, makeTally, SEED } from "./campaign.js";
import { below, mutate, pick, testMutations } from "./mutate.js";

const RUNS = IS_LONG ? 17_000 : 300;
const tally = makeTally("mutated texts");

const memories = [ENGLISH, CHINESE, ...fc.sample(anyMemory(3), { seed: SEED, numRuns: 60 })];
const document = parseMemory(ENGLISH);
const operations = [
  { op: "add", section: "issues", text: "很慢 slow", tags: ["a"], date: "2026-01-01", source: "chat" },
  { op: "update", id: document.entries[1].id, text: "New\nline" },
  { op: "summary", text: "- a\n- b" },
];
const replies = [
  memoryBlock(...operations),
  JSON.stringify(operations, null, 2),
  seenByModel(ENGLISH),
  `Here:\n\`\`\`md\n${CHINESE}\`\`\`\nBye`,
];
const transcript = jsonLines(
  { type: "user", message: { role: "user", content: "hi" } },
  {
    type: "event_msg",
    payload: { type: "item_completed", item: { type: "AgentMessage", content: [{ type: "Text", text: "ok" }] } },
  },
  { id: "1", type: "gemini", content: "<hook_context>x</hook_context>" },
  { $rewindTo: "1" },
);
const imports = [
  "---\ndescription: Rules\nglobs: src/**\n---\n# Style\n\n## Rules\n\n- One\n  - nested\n\n| a |\n|---|\n\n## 已知问题\n\n```sh\nmake\n```\n",
  jsonLines(
    { type: "entity", name: "Api", entityType: "module", observations: ["Is slow"] },
    { type: "relation", from: "a", to: "b", relationType: "calls" },
  ),
  ...memories.slice(0, 6),
];
const ARCHIVE =
  "# Archive\n\n## Progress (aged)\n\n- One <!-- 2026-01-01 -->\n\n### Group\n\n- Two\n\n## Known issues (removed)\n\nThree\n";
const context = { today: "2027-01-01", findArchived: () => [] };

const READERS = {
  replies() {
    const reply = readReply(mutate(pick(replies)), { document, quoted: [], partial: below(2) === 0 });
    const asked =
      reply.kind === "operations"
        ? reply
        : planRewrite(reply.sections, { ...context, entries: document.entries, prune: true });
    const { entries, archived } = plan(document.entries, asked.operations, context);
    const texts = [...renderMemory(document, entries).entries, ...archived].map(({ text }) => text);
    expect(texts).toEqual(expect.arrayContaining(document.entries.map(({ text }) => text)));
  },
  memories() {
    const parsed = parseMemory(mutate(pick(memories)));
    const words = (text) => text.match(/w\d+/g)?.sort();
    if (isRepairable(parsed)) expect(words(repairSections(parsed))).toEqual(words(parsed.source));
    expect(new Set(parsed.entries.map(({ id }) => id)).size).toBe(parsed.entries.length);
  },
  metadata() {
    const metadata = parseMetadata(
      mutate('2026-11-03 #db #中文 pinned source:"a b" replaces:0123456789ab ask first').replace(/[\r\n]/g, " "),
    );
    const { date, tags, pinned } = metadata;
    expect(parseMetadata(formatMetadata({ ...metadata, note: undefined }))).toMatchObject({ date, tags, pinned });
  },
  async transcripts() {
    const bytes = Buffer.from(mutate(transcript));
    const cut = below(bytes.length);
    const { consumed } = await readTranscript(
      [bytes.subarray(0, cut), bytes.subarray(cut)],
      pick(["chat.jsonl", "chat.txt"]),
    );
    expect(consumed).toBeLessThanOrEqual(bytes.length);
  },
  async imports() {
    const [{ items }] = await readSources([{ name: pick(["CLAUDE.md", "notes"]), text: mutate(pick(imports)) }]);
    expect(items.filter(({ entry }) => !entry.text.trim())).toEqual([]);
  },
  merges() {
    const [merge, base] = below(4) === 0 ? [mergeArchive, ARCHIVE] : [mergeMemory, pick(memories)];
    const { source, conflicts } = merge({
      base,
      ours: mutate(base),
      theirs: below(2) ? mutate(base) : `${base}\n- Theirs\n`,
    });
    if (merge === mergeMemory && !conflicts) expect(parseMemory(source).findings).toEqual([]);
  },
};

for (const [name, tryOne] of Object.entries(READERS)) testMutations(name, RUNS, tally, () => tryOne);
