import { expect, test } from "vitest";
import { tempRepo } from "../support/repo.js";

function repoWith(entries) {
  const repo = tempRepo();
  repo.ok("init");
  const add = ([text, paths, date]) => JSON.stringify({ op: "add", section: "progress", text, paths, date });
  expect(repo.run(["apply", "--yes"], { input: entries.map(add).join("\n") }).stderr).not.toContain("error");
  return repo;
}
const found = (repo, ...args) => repo.json("search", ...args).map(({ text }) => text);

test("without a query, files, folders and globs match on either side, the narrowest first", () => {
  const repo = repoWith([
    ["Folder", ["src/"]],
    ["Glob", ["src/pay/**/*.ts"]],
    ["File", ["src/pay/card.ts"]],
    ["Python", ["*.py"]],
    ["Neighbour", ["src/payroll/card.ts"]],
    ["说明见docs/退款.md", []],
    ["Never format `vendor/zip.c`", []],
  ]);
  const about = (path) => found(repo, "--path", path);
  expect(about("src/pay/card.ts")).toEqual(["File", "Glob", "Folder"]);
  expect(about(repo.path("src/pay/card.ts"))).toEqual(["File", "Glob", "Folder"]);
  for (const path of ["src/pay", "src/pay/", "src/pay/*.ts"])
    expect(about(path).sort(), path).toEqual(["File", "Folder", "Glob"]);
  expect(about("src/pay/deep/").sort()).toEqual(["Folder", "Glob"]);
  expect(about("src/pay/logo.svg")).toEqual(["Folder"]);
  expect(about("tools/seed.py")).toEqual(["Python"]);
  expect(about("docs/退款.md")).toEqual(["说明见docs/退款.md"]);
  for (const path of ["vendor/zip.c", "lib/vendor/zip.c", "vendor", "*.c"])
    expect(about(path), path).toEqual(["Never format `vendor/zip.c`"]);
  for (const path of ["../src/pay/card.ts", "/elsewhere/src/pay/card.ts", "README.md", "{[("])
    expect(about(path), path).toEqual([]);
});

test("files rank and do not filter, and a rare file weighs more than a common one", () => {
  const repo = repoWith([
    ...[1, 2, 3, 4, 5, 6].map((n) => [`Retry step ${n}`, ["Makefile"]]),
    ["Retry the upload", ["src/upload.ts"]],
    ["Retry the ping", []],
    ["Fonts are bundled", ["src/fonts.ts"]],
  ]);
  const ranked = found(repo, "retry", "--path", "Makefile", "--path", "src/upload.ts", "--limit", "9");
  expect([ranked[0], ranked.at(-1)]).toEqual(["Retry the upload", "Retry the ping"]);
  expect(found(repo, "ping", "--path", "src/fonts.ts")).toEqual(["Retry the ping", "Fonts are bundled"]);
});

test("of two entries about a file the newer comes first, however old both are", () => {
  const repo = repoWith([
    ["Older", ["a.ts"], "2019-01-01"],
    ["Newer", ["a.ts"], "2020-01-01"],
  ]);
  repo.write(".claude-mem/config.json", '{"recencyWeight": 0}');
  expect(found(repo, "--path", "a.ts")).toEqual(["Newer", "Older"]);
});

test("a result shows its paths, and --explain what they add", () => {
  const repo = repoWith([["Retry the upload", ["src/upload.ts", "docs/"]]]);
  const args = ["search", "retry", "--path", "src/upload.ts", "--explain"];
  expect(repo.ok(...args)).toMatch(/src\/upload\.ts, docs\/\n.* \+ files \d/);
  const [{ score, explanation }] = repo.json(...args);
  const { words, neighbours, files, recency, priority } = explanation;
  expect(files).toBeGreaterThan(0);
  expect(score).toBeCloseTo((words + neighbours + files) * (1 + recency + priority));
});
