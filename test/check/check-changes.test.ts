import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const FILE = ".claude-mem/changes/0001-a0000000.md";

test("what is wrong with a change file is told each time, until the file is mended", () => {
  const repo = tempRepo({ memory: memoryWith({}) });
  const write = (heading) => repo.write(FILE, `# Memory change 0001-a0000000\n\n## ${heading}\n\n- A fact.\n`);
  const listFiles = () => JSON.parse(repo.run(["check", "--json"]).stdout).map(({ file }) => file);
  write("Progress (added)");
  expect(listFiles()).toEqual([]);
  write("Progress (addxd)");
  expect([listFiles(), listFiles()]).toEqual([[FILE], [FILE]]);
  write("Progress (added)");
  expect(listFiles()).toEqual([]);
});
