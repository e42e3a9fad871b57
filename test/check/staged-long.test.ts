import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const long = (word) => `- ${`${word} `.repeat(40).trim()}`;

test("the pre-commit check names only the long entries that the commit adds, in one line", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: long("old") }) });
  const stage = (issues) => {
    repo.write(MEMORY, memoryWith({ overview: "- A shop.", conventions: long("old"), issues }));
    repo.git("add", "-A");
    return repo.run(["check", "--staged", "--strict"]);
  };
  expect(stage("- Short.")).toMatchObject({ status: 0, stdout: "" });
  expect(stage([long("new"), long("newer")].join("\n")).stdout).toMatch(/^.*adds 2 entries.*lines 15, 16.*\n$/);
});
