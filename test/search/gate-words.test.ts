import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function makeRecaller(facts, fillers = 20) {
  const progress = bullets(fillers, (n) => `Polished the widget gallery, tile k${n}x`);
  const repo = tempRepo({ memory: memoryWith({ conventions: facts.map((fact) => `- ${fact}`).join("\n"), progress }) });
  return (text) => repo.json("search", "--relevant", text).map((entry) => entry.text);
}

test("two Chinese words count as two, whether or not they are adjacent", () => {
  const facts = ["仓库盘点每月一次。", "盘点按仓库分批做。"];
  expect(makeRecaller(facts)("仓库盘点").sort()).toEqual(facts.sort());
});

test("a long entry is recalled for its opening, and not for a passing mention", () => {
  const detail = (name) => Array.from({ length: 60 }, (_, n) => `${name}${n}x`).join(" ");
  const [about, passing] = [`Invoice numbering: ${detail("a")}.`, `Parcel labels: ${detail("b")}, invoice numbering.`];
  expect(makeRecaller([passing, about])("invoice numbering")).toEqual([about]);
});

test("rare words find an entry beside words that thousands have", () => {
  const fact = "The widget gallery hides expired coupons.";
  expect(makeRecaller([fact], 2500)("widget gallery tile: expired coupons")).toEqual([fact]);
});
