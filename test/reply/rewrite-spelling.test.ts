import fc from "fast-check";
import { expect, test } from "vitest";
import { parseMemory } from "../../src/format/document.js";
import { planRewrite } from "../../src/reply/plan-rewrite.js";
import { memoryWith } from "../support/memory.js";
import { outcome } from "../support/replies.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const withRules = (...texts) =>
  memoryWith({ conventions: texts.map((text) => `- ${text.replaceAll("\n", "\n  ")}`).join("\n") });

function planFor(stored, given) {
  const entries = [{ text: given, date: null, tags: [], line: 1 }];
  return planRewrite([{ section: "conventions", entries, elided: false }], {
    entries: parseMemory(withRules(stored)).entries,
    findArchived: () => [],
    prune: true,
  });
}

const CORRECTIONS = [
  ["Pass `-r` to copy folders.", "Pass `-R` to copy folders."],
  ["Sort by `created_at`.", "Sort by `createdAt`."],
  ["`BASE_URL` names the host.", "`base_url` names the host."],
  ["Chain them as `x | y`.", "Chain them as `x || y`."],
  ["Ignore `*.tmp` files.", "Ignore `.tmp` files."],
  ["Lint `src/*/*.ts` only.", "Lint `src/**/*.ts` only."],
  ["Call `_reset` between tests.", "Call `reset` between tests."],
  ["Exports go in `init.py`.", "Exports go in `__init__.py`."],
  ["Match `\\.css$` in the loader.", "Match `.css$` in the loader."],
  ["The share is `\\files\\team`.", "The share is `\\\\files\\team`."],
  ["Push with `-force`.", "Push with `--force`."],
  ["Clean with `rm -rf build/ *`.", "Clean with `rm -rf build/*`."],
  ["Use `-a` here and `-A` there.", "Use `-A` here and `-a` there."],
  ["端口用 `-p` 指定。", "端口用 `-P` 指定。"],
  ["按`order_no`去重。", "按`orderNo`去重。"],
  ["取 `列表[0]` 或 列表[0]", "取 `列表[0]` 或 列表[1]"],
];
const bare = (pair) => pair.map((text) => text.replaceAll("`", ""));

test.each([
  ...CORRECTIONS,
  ...CORRECTIONS.map(bare),
  ["Set MODE to Release.", "Set MODE to release."],
  ["镜像由 dockerfile 构建。", "镜像由 Dockerfile 构建。"],
  ["Quote keys with ' only", 'Quote keys with " only'],
  ["Split on `a b`.", "Split on `a  b`."],
  ["The Image route takes an `image`, not an image list.", "The Image route takes an `Image`, not an image list."],
  ["Set `x=1`.", "Set `x = 1`."],
  ["The model is `user`.", "The model is `User`."],
  ["Quote it as `'$HOME'`.", 'Quote it as `"$HOME"`.'],
  ["Config:\n```yaml\nweb:\n  port: 80\n```", "Config:\n```yaml\nweb:\nport: 80\n```"],
  ["Build:\n```sh\nmake -c out\n```", "Build:\n```sh\nmake -C out\n```"],
  ["| Flag | Use |\n| --- | --- |\n| -v | loud |", "| Flag | Use |\n| --- | --- |\n| -V | loud |"],
])("%j and %j correct each other", (one, other) => {
  expect(planFor(one, other).operations).toMatchObject([{ op: "update", text: other }]);
  expect(planFor(other, one).operations).toMatchObject([{ op: "update", text: one }]);
});

test.each([
  ["Sort by `created_at`, **never** by _name_.", "Sort by created_at, never by name."],
  ["Sort by created_at.", "Sort by `created_at`."],
  ["Sort by created_at.", "Sort by **created\\_at**"],
  ["Run `git push --force` last.", "Run git push –force last."],
  ['Run `echo "it\'s"` first.', "Run echo “it’s” first."],
  ["Edit `src/__init__.py` and lib/__init__.py.", "Edit src/__init__.py and lib/init.py."],
  ["Read [the guide](docs/guide.md) first.", "Read the guide first."],
  ["| Flag | Use |\n| --- | --- |\n| `a \\| b` | pipe |", "Flag\tUse\na | b\tpipe"],
  ["Build:\n```sh\nmake -C out\n```", "Build:\nmake -C out"],
  ["Steps:\n* one\n* two", "Steps:\n• one\n• two"],
  ["Prefer small commits.", "prefer small commits"],
  ["**注意**：按 `order_no` 去重。", "注意:按order_no去重"],
])("%j pasted as %j is no change, and is reported", (stored, given) => {
  expect(planFor(stored, given)).toMatchObject({ operations: [], reformatted: [{ text: stored }] });
});

test("wrapping, even in the middle of code, changes nothing and is not reported", () => {
  const property = fc.property(fc.constantFrom(...CORRECTIONS.flat()), fc.nat(), (text, place) => {
    const gaps = [...text.matchAll(/ |(?<=[a-z])(?=[a-z])/g)];
    const { index, 0: gap } = gaps[place % gaps.length];
    const wrapped = `${text.slice(0, index)}\n${text.slice(index + gap.length)}`;
    expect(planFor(text, wrapped)).toMatchObject({ operations: [], reformatted: [] });
  });
  fc.assert(property, { seed: 12, numRuns: 300 });
});

test("a changed capital is a correction unless the whole paste has drifted", () => {
  const memory = withRules("Use pnpm.", "Build with Make.");
  expect(outcome(memory, withRules("Use pnpm.", "Build with make.")).added).toEqual(["Build with make."]);
  expect(outcome(memory, withRules("use pnpm", "Build with make.")).added).toEqual([]);
});

test("the receipt says once that stored wording was kept", () => {
  const { receipt } = outcome(withRules("Use `pnpm`.", "Use **UTC**."), withRules("Use pnpm.", "Use UTC."));
  expect(receipt).toMatch(/no change\nKept the stored wording of 2 entries[^\n]*\n$/);
});

test.each([
  ["in backticks", "The key is `tenant_id`.", "The key is `TENANT_ID`."],
  ["without backticks", "The key is tenant_id.", "The key is TENANT_ID."],
])("a correction %s", (_, old, corrected) => {
  const seenWith = (...steps) => {
    const repo = tempRepo({ memory: memoryWith() });
    repo.ok("add", "conventions", old);
    repo.ok("inject");
    for (const step of steps) step(repo);
    return repo;
  };
  const correct = (repo) => repo.apply(withRules(corrected));
  const plain = seenWith(correct);
  expect([plain.texts(), plain.texts("--archived")]).toEqual([[corrected], [old]]);
  expect(plain.apply(withRules(old)).stdout).toContain("Not brought back from the archive");
  expect(seenWith((repo) => repo.ok("remove", repo.idOf("key")), correct).texts()).toEqual([corrected]);
  expect(seenWith((repo) => repo.write(MEMORY, memoryWith()), correct).texts()).toEqual([corrected]);
});

test("a correction reaches a pinned entry, a summary, an elided section and a flattened list", () => {
  const memory = memoryWith({
    conventions: "- Pass `-n` to the shell. <!-- 2026-10-01 pinned -->\n- To ship:\n  1. run `make -b`\n  2. tag it",
    summary: "- Renamed `row_id`.\n- Next is paging.",
  });
  const reply = memoryWith({
    conventions: "- Pass `-N` to the shell.\n- To ship:\n- run `make -B`\n- tag it\n- (rest unchanged)",
    summary: "- Renamed `rowId`.",
  });
  expect(outcome(memory, reply).repo.json("list")).toMatchObject([
    { text: "Pass `-N` to the shell.", pinned: true },
    { text: "To ship:\n1. run `make -B`\n2. tag it" },
    { text: "Renamed `rowId`." },
    { text: "Next is paging." },
  ]);
});
