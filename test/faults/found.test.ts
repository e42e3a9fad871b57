// Faults at one exact place, which a sample of the campaign would seldom meet.
import { expect, test } from "vitest";
import { teamRepo } from "./team.js";

test("status counts the change files that hold archived entries", () => {
  const repo = teamRepo();
  repo.ok("remove", repo.idOf("npm"));
  expect(repo.ok("status")).toContain("1 entry in 1 file");
  repo.ok("resolve", "--fold");
  for (const part of ["Port", "cents"]) {
    repo.ok("remove", repo.idOf(part));
    repo.commit();
  }
  expect(repo.json("status").archive).toEqual({ entries: 3, files: 3 });
  repo.ok("restore", repo.idOf("npm", "--archived"));
  expect(repo.json("status").archive).toEqual({ entries: 2, files: 2 });
});
