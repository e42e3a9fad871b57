import { expect, test } from "vitest";
import { pairSameFacts } from "../../src/reply/same-fact.js";
import { OTHER_FACT, SAME_FACT } from "../support/fact-pairs.js";

const pairCount = (dropped, added) =>
  pairSameFacts(...[dropped, added].map((texts) => texts.map((text) => ({ text })))).size;
const isPaired = ([before, after]) => pairCount([before], [after]) === 1;

test("a rewording, an extension or one changed value is the same fact", () => {
  expect(SAME_FACT.filter((pair) => !isPaired(pair))).toEqual([]);
});

test("another subject or action, or several changes, is another fact, whichever came first", () => {
  expect(OTHER_FACT.filter(isPaired)).toEqual([]);
  const swapped = OTHER_FACT.filter(([before, after]) => !before.startsWith(after.slice(0, -1))).map((pair) =>
    pair.toReversed(),
  );
  expect(swapped.filter(isPaired)).toEqual([]);
});

test("a very long Chinese entry is compared without running out of memory", () => {
  const text = "会议室预订".repeat(30_000);
  expect(isPaired([`${text}。`, `${text}，以后再说。`])).toBe(true);
});

test("an entry with two possible successors, or two possible forerunners, is paired with neither", () => {
  const [one, ...two] = ["Loki", "Splunk", "Datadog"].map((name) => `Audit logs go to ${name}.`);
  expect([pairCount([one], two), pairCount(two, [one]), pairCount([one], [two[0]])]).toEqual([0, 0, 1]);
});
