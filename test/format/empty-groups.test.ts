import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

test.each([
  ["its last entry", "- Top\n\n### A\n\n- Gone\n\n### B\n\n- Stays", "- Top\n\n### B\n\n- Stays"],
  ["its last subgroup", "- Top\n\n### A\n\n#### A1\n\n- Gone", "- Top"],
  ["one of two entries", "### A\n\n- Gone\n- Stays", "### A\n\n- Stays"],
  ["an entry above a subgroup", "### A\n\n- Gone\n\n#### A1\n\n- Stays", "### A\n\n#### A1\n\n- Stays"],
  ["an entry beside an unfilled heading", "### Later\n\n### A\n\n- Gone", "### Later"],
  ["an entry beside a comment", "### A\n\n<!-- ask Ana -->\n\n- Gone", "### A\n\n<!-- ask Ana -->"],
])("a group that loses %s", (_, before, after) => {
  const repo = tempRepo({ memory: memoryWith({ conventions: before }) });
  repo.ok("remove", repo.idOf("Gone"));
  expect(repo.read().split("\n## Archive index")[0]).toBe(memoryWith({ conventions: after }));
  expect(repo.ok("inject")).not.toMatch(/^###.*\n\n## /m);
  repo.ok("undo");
  expect(repo.read()).toBe(memoryWith({ conventions: before }));
});

test("ageing takes the heading along, and restoring brings it back", () => {
  const progress = `### Spring\n\n- Sowed. <!-- 2020-04-01 -->\n\n### Now\n\n${bullets(185)}`;
  const repo = tempRepo({ memory: memoryWith({ progress }) });
  repo.ok("add", "issues", "The till is slow.");
  expect(repo.read()).not.toContain("### Spring");
  repo.ok("restore", repo.idOf("Sowed", "--archived"));
  expect(repo.read()).toMatch(/### Spring\n\n- Sowed/);
});
