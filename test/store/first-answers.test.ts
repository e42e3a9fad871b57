import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findSpellings, foldSource, normalize } from "../../src/core/normalize.js";
import { hookOf } from "../support/hook.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const fileName = (day: number) => `.claude-mem/archive/2026-06-${day}-archive.md`;
const printFile = (lines: string[], reason = "aged") => `# Archive\n\n## Progress (${reason})\n\n${lines.join("\n")}\n`;
const FILLER = Array.from(
  { length: 2500 },
  (_, n) => `- Moved batch ${n} of the old reports to cold storage <!-- 2026-05-01 -->`,
);

/** A project whose archive is large enough for a first answer to come before the indexes. */
function project(...files: string[]) {
  const repo = tempRepo({ memory: memoryWith({ progress: "- The ledger is locked by row." }) });
  for (const [at, source] of [printFile(FILLER), ...files].entries()) repo.write(fileName(10 + at), source);
  // No cache can be made under a file, so each answer there is a first one.
  repo.write(path.join(repo.top, "file"), "");
  const first = (...args: string[]) => repo.run(args, { env: { XDG_CACHE_HOME: path.join(repo.top, "file") } });
  return { ...repo, first };
}

const hasCache = ({ home }: { home: string }, name: string) =>
  fs.readdirSync(path.join(home, ".cache"), { recursive: true }).some((file) => String(file).includes(name));

test("a first search masks the copy of a secret that another entry of the file labels", () => {
  const repo = project(
    printFile(["- The staging password: Zq8!rT2#vLm9", "- The zebra service takes Zq8!rT2#vLm9 too"]),
  );
  const { stdout } = repo.first("search", "zebra");
  expect(stdout).toContain("The zebra service takes");
  expect(stdout).not.toContain("vLm9");
  expect(repo.first("search", "vLm9").stdout).not.toContain("zebra");
});

test("a first tool hook that has to mask a file still gives its imported entries", async () => {
  const rules = ["Round up", "Count twice", "Keep receipts"];
  const lines = rules.map((rule) => `- ${rule} <!-- source:rules.md path:src/till.ts -->`);
  const repo = project(printFile(["- The staging password: Zq8!rT2#vLm9", ...lines]));
  const block = hookOf(repo).read("src/till.ts");
  while (hasCache(repo, "catching-up")) await sleep(50);
  for (const rule of rules) expect(block).toContain(rule);
});

test("a first search leaves out what was purged, or replaced in another spelling", () => {
  const repo = project(
    printFile(["- Zebra runs on port one", "- Zebra keeps a diary", "- Zebra has stripes"]),
    printFile(["- zebra runs on port one."], "replaced"),
  );
  const purged = JSON.parse(repo.first("search", "diary", "--json").stdout)[0].id;
  const source = repo.read(fileName(11));
  repo.ok("purge", purged, "--yes");
  repo.write(fileName(11), source);
  expect(JSON.parse(repo.first("search", "zebra", "--json").stdout).map(({ text }) => text)).toEqual([
    "Zebra has stripes",
  ]);
});

const STORED = printFile([
  "- Refunds go through the queue <!-- 2026-05-01 #billing -->",
  "- Ｒetries stop after five <!-- 2026-05-01 #retry -->\n  tries, then page someone",
  "- 退款走队列，超时三十秒。 <!-- 2026-05-01 #退款 -->",
  "- The ledger is locked by row.",
]);

test.each([
  [["add", "progress", "Refunds go through the queue"], "restored"],
  [["add", "progress", "retries stop after five tries, then page someone."], "#retry"],
  [["add", "progress", "退款走队列, 超时三十秒"], "#退款"],
  [["add", "progress", "Nothing like it is archived"], "added"],
  [["update", "LIVE", "Refunds go through the queue"], "supersedes"],
  [["remove", "LIVE"], "supersedes"],
  [["restore", "AGED"], "restored"],
])("%j writes the same with and without a catalogue", (args, sign) => {
  const [cold, warm] = [project(STORED), project(STORED)];
  const ids = { LIVE: warm.idOf("ledger"), AGED: warm.idOf("Refunds", "--archived") };
  const given = [...args.map((arg) => ids[arg] ?? arg), "--json"];
  const withoutTokens = (receipt: string, repo) =>
    (receipt + Object.values(repo.files()).join()).replace(/-[a-f][0-9a-f]{7}\.md|restored:\S+/g, "");
  const written = withoutTokens(cold.first(...given).stdout, cold);
  expect(written).toContain(sign);
  expect(written).toBe(withoutTokens(warm.ok(...given), warm));
});

test.each([
  ["conflict", "<<<<<<< ours\n- One\n=======\n- Two\n>>>>>>> theirs"],
  ["unclosed-fence", "```\n- One"],
  ["unclosed-comment", "<!-- left open\n- One <!-- 2026-05-01 -->"],
  ["too-deep", `${"> ".repeat(200)}One`],
])("a first write is refused beside an archive file that is broken: %s", (_, lines) => {
  const repo = project(printFile([lines]));
  const before = repo.files();
  expect(repo.first("add", "progress", "Nothing like it is archived").stderr).toContain(`error: ${fileName(11)}:5:`);
  expect(repo.files()).toEqual(before);
});

test.each([0, 40])("an import of %i more rules finds what the archive holds, with and without a catalogue", (more) => {
  const rules = Array.from({ length: more }, (_, n) => `Keep shelf ${n} tidy`);
  const given = [...rules, "refunds go through the queue.", "退款走队列, 超时三十秒", "Round up", "Count twice"];
  for (const isFirst of [true, false]) {
    const repo = project(STORED, printFile(["- Round up <!-- 2026-05-01 source:claude:a1 -->"], "removed"));
    repo.write("NOTES.md", `## Conventions\n\n${given.map((text) => `- ${text}\n`).join("")}`);
    if (!isFirst) repo.ok("list", "--archived");
    const args = ["import", "NOTES.md", "--yes", "--json"];
    const { changes, sources } = JSON.parse(isFirst ? repo.first(...args).stdout : repo.ok(...args));
    expect(changes.map(({ entry }) => entry.text)).toEqual([...rules, "Count twice"]);
    expect(sources[0].known).toBe(3);
  }
});

test("status counts once what two branches archived, with and without a catalogue", () => {
  const repo = project(...Array(2).fill(printFile(["- Refunds are next"], "replaced")));
  const expected = { files: 2, entries: FILLER.length + 1 };
  expect(JSON.parse(repo.first("status", "--json").stdout).archive).toEqual(expected);
  expect(repo.json("list", "--archived")).toHaveLength(expected.entries);
  expect(repo.json("status").archive).toEqual(expected);
});

test("a first add restores an archived text that would change if it were normalised twice", () => {
  const text = "The \uff45\u0301tude stays short";
  const { stdout } = project(printFile([`- ${text}`])).first("add", "progress", text, "--json");
  expect(JSON.parse(stdout).changes).toMatchObject([{ kind: "restored" }]);
});

test("imports in a large archive follow their source, unless a later copy outdates them", () => {
  const repo = project();
  repo.write("CLAUDE.md", "## Conventions\n\n- Round up\n- Count twice\n- Keep receipts\n");
  const [archived, imported] = [repo.read(fileName(10)), JSON.parse(repo.first("import", "--yes", "--json").stdout)];
  expect(repo.first("archive", ...imported.changes.map(({ entry }) => entry.id)).status).toBe(0);
  repo.write(".claude-mem/archive/2999-01-01-archive.md", "# Archive\n\n## Conventions (removed)\n\n- count twice.\n");
  expect(repo.first("status").stdout).not.toContain("CLAUDE.md");

  repo.write("CLAUDE.md", "## Conventions\n\n- Keep receipts\n");
  expect(repo.first("status").stdout).toContain("claude-mem import CLAUDE.md");
  const retired = (stdout: string) => JSON.parse(stdout).changes.map(({ kind, entry }) => `${kind} ${entry.text}`);
  expect(retired(repo.first("import", "--dry-run", "--json").stdout)).toEqual(["removed Round up"]);
  repo.ok("list", "--archived");
  expect(retired(repo.ok("import", "--yes", "--json"))).toEqual(["removed Round up"]);
  expect(repo.read(fileName(10))).toBe(archived);
});

test("a first purge names the same text in another section of the archive", () => {
  const repo = project("# Archive\n\n## Issues (aged)\n\n- the ledger is locked by row\n");
  const [live, aged] = [repo.idOf("ledger"), repo.idOf("ledger", "--archived")];
  const { related } = JSON.parse(repo.first("purge", live, "--yes", "--json").stdout);
  expect(related).toEqual([expect.stringMatching(`^${aged}`)]);
});

test("a first write leaves a process to make the catalogue", async () => {
  const repo = project();
  repo.ok("add", "progress", "Refunds go through the queue");
  while (hasCache(repo, "catching-up")) await sleep(50);
  expect(hasCache(repo, "catalogue")).toBe(true);
});

test("every spelling of a text is found in a file that holds another", () => {
  const SPELLINGS = [
    ["Go", "go", "ＧＯ"],
    [" ", "  ", "\n  ", "\u3000"],
    ["，", ", ", " , "],
    ["é", "e\u0301"],
    ['"', "“", "「"],
    ["\n  * ", "\n  - "],
    ["退"],
    ["x2"],
    ["<!--"],
    ["-->"],
  ];
  const anyPair = fc
    .constantFrom(...SPELLINGS)
    .chain((own) => fc.tuple(fc.constantFrom(...own), fc.constantFrom(...own)));
  const property = fc.property(fc.array(anyPair, { minLength: 1 }), (pairs) => {
    const [stored, given] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join(""));
    fc.pre(normalize(stored) === normalize(given));
    const source = `- ${stored.replace(/$/m, " <!-- 2026-05-01 -->")}\n`;
    expect(foldSource(source)).toMatch(findSpellings(given));
  });
  fc.assert(property, { seed: 4217, numRuns: 3000 });
});
