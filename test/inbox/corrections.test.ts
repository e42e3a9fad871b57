import { expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { propose } from "../support/page.js";
import { tempRepo } from "../support/repo.js";

function chatting() {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Port 3000." }), git: false });
  return { repo, id: repo.idOf("Port"), say: (...operations) => propose(repo, memoryBlock(...operations)) };
}

test("a chat's later update of an entry replaces its earlier one", () => {
  const { repo, id, say } = chatting();
  for (const text of ["Port 4000.", "Port 5000."]) say({ op: "update", id, text });
  repo.ok("review", "--accept-all");
  expect([repo.texts(), repo.json("inbox")]).toEqual([["Port 5000."], []]);
});

test("proposing an entry again withdraws its removal", () => {
  const { repo, id, say } = chatting();
  say({ op: "remove", id });
  say({ op: "add", section: "conventions", text: "Port 3000." });
  expect(repo.json("inbox")).toEqual([]);
});

test("a waiting summary does not replace one written since", () => {
  const { repo, say } = chatting();
  say({ op: "summary", text: "Started." });
  repo.ok("summary", "Shipped.");
  repo.ok("review", "--accept-all");
  expect(repo.texts("summary")).toEqual(["Shipped."]);
});

test("undoing a review returns its proposals to the inbox", () => {
  const { repo, say } = chatting();
  say({ op: "add", section: "issues", text: "Good." }, { op: "add", section: "issues", text: "Bad." });
  repo.ok("review", "--accept-all");
  expect(repo.ok("undo")).toContain("2 proposals");
  expect(repo.json("inbox").map(({ text }) => text)).toEqual(["Good.", "Bad."]);
});
