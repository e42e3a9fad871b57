import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

test.each([
  "| Plan | Seats |\n| --- | --- |\n| Team | fifty |",
  "套餐 | 席位\n--- | ---\n团队 | fifty",
  "A team has\nfifty seats.",
  "> A team has fifty seats.",
  "```\nseats = fifty\n```",
])("an update leaves %j without a bullet", (block) => {
  const repo = tempRepo({ memory: memoryWith({ overview: `${block}\n\n- Next.` }) });
  const edited = block.replace("fifty", "sixty");
  repo.ok("update", repo.idOf("fifty"), edited);
  expect(repo.read()).toContain(`## Overview\n\n${edited}`);
  expect(repo.texts()).toEqual([edited, "Next."]);
});
