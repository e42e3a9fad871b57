import fs from "node:fs";
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const CHANGE = ".claude-mem/changes/0001-a0000000.md";
const RULE = "Invoices are sent on Mondays.";

const listFindings = (repo) => JSON.parse(repo.run(["check", "--json"]).stdout);

/** The memory has `RULE`, and the archive has it as removed. */
function withRetired() {
  const repo = tempRepo({ memory: memoryWith({ conventions: `- ${RULE}\n- Use tabs.` }) });
  repo.ok("remove", repo.idOf(RULE));
  repo.write(MEMORY, repo.read(MEMORY).replace("- Use tabs.", `- ${RULE}\n- Use tabs.`));
  return { repo, file: `.claude-mem/archive/${fs.readdirSync(repo.path(".claude-mem/archive"))[0]}` };
}

test("what is wrong with a change file is told each time, until the file is mended", () => {
  const repo = tempRepo({ memory: memoryWith({}) });
  const write = (heading) => repo.write(CHANGE, `# Memory change 0001-a0000000\n\n## ${heading}\n\n- A fact.\n`);
  const listFiles = () => listFindings(repo).map(({ file }) => file);
  write("Progress (added)");
  expect(listFiles()).toEqual([]);
  write("Progress (addxd)");
  expect([listFiles(), listFiles()]).toEqual([[CHANGE], [CHANGE]]);
  write("Progress (added)");
  expect(listFiles()).toEqual([]);
});

test("findings about an unchanged memory follow the archive", () => {
  const { repo, file } = withRetired();
  const listCodes = () => listFindings(repo).map(({ code }) => code);
  expect([listCodes(), listCodes()]).toEqual([["retired"], ["retired"]]);
  repo.write(file, repo.read(file).replace("Mondays", "Fridays"));
  expect(listCodes()).toEqual([]);
  fs.rmSync(repo.path(file));
  expect(listCodes()).toEqual(["broken-link"]);
});

test("the pre-commit check reads a staged memory whose project is no longer on disk", () => {
  const repo = tempRepo({ memory: memoryWith({}) });
  repo.write(`shop/${MEMORY}`, memoryWith({ conventions: `- ${RULE}` }));
  repo.git("add", "-A");
  fs.rmSync(repo.path("shop"), { recursive: true });
  expect(repo.run(["check", "--staged"])).toMatchObject({ status: 0, stdout: "" });
});

test("among hundreds of archive files, a retired entry is marked from the first call until its record goes", () => {
  const { repo, file } = withRetired();
  for (let n = 2; n < 520; n++) repo.write(`.claude-mem/archive/2020-01-01-archive-${n}.md`, "# Archive\n");
  fs.rmSync(`${repo.home}/.cache`, { recursive: true });
  const isRetired = () => repo.json("list")[0].retired === "removed";
  expect([isRetired(), isRetired()]).toEqual([true, true]);
  fs.rmSync(repo.path(file));
  expect(isRetired()).toBe(false);
});
