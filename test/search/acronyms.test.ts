import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

test("a query of stop words alone finds them in capitals, and any other query ignores them", () => {
  const conventions =
    "- Ask IT for a laptop.\n- Servers are in the US.\n- Tell us if it breaks a laptop.\n- 账号找IT开通。";
  const repo = tempRepo({ memory: memoryWith({ conventions }) });
  const find = (query) => repo.json("search", query).map(({ text }) => text);
  expect(find("IT").sort()).toEqual(["Ask IT for a laptop.", "账号找IT开通。"]);
  expect(find("us")).toEqual(["Servers are in the US."]);
  expect(find("the")).toEqual([]);
  expect(repo.json("search", "US laptop")).toEqual(repo.json("search", "laptop"));
  expect(repo.ok("inject", "--for", "IT")).not.toMatch(/\[[0-9a-f]{6}\]/);
});
