import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const FACTS = {
  quoted: "`could not find a valid value for the key` at start-up means that the licence server is down.",
  exception: "A `StaleManifestException` goes away once the tile store is warmed.",
  zhQuoted: "出现“当前账套已结账”时，先让会计反结账。",
  zh: "发票号码按门店分段，作废的号码不回收。",
  thumbnails: "Thumbnails are cropped by libvips, which drops the colour profile.",
  port: "The `port` is chosen by the supervisor when the daemon boots.",
  chatty: "One more thing went well today, thanks to a good start.",
  zhChatty: "现在可以继续使用旧脚本，没有问题。",
};
const LOG = Array.from({ length: 25 }, (_, n) => `12:00:${n} INFO stage${n} of pipeline${n} took ${n}0ms`).join("\n");
const FILLER = (n) => `Could not find the valid value ${n} for stage${n % 25} of pipeline${n % 25}, key k${n}x`;

function makeRecaller(fillers) {
  const issues = Object.values(FACTS).map((fact) => `- ${fact}`);
  const repo = tempRepo({ memory: memoryWith({ issues: issues.join("\n"), progress: bullets(fillers, FILLER) }) });
  return (text) => repo.json("search", "--relevant", text).map((entry) => entry.text);
}

test.each([0, 140, 1000])("among %i other entries, a pasted error recalls the one that quotes it", (fillers) => {
  const recall = makeRecaller(fillers);
  const paste = (line) => recall(`what now?\n${LOG}\n${line}\n${LOG}`);
  expect(paste("FATAL: Could not find a valid value for the key")).toEqual([FACTS.quoted]);
  expect(paste("org.maps.StaleManifestException: 7")).toEqual([FACTS.exception]);
  expect(paste('{"msg":"保存失败：当前账套已结账"}')).toEqual([FACTS.zhQuoted]);
});

test.each([0, 140])("among %i other entries, requests recall and small talk does not", (fillers) => {
  const recall = makeRecaller(fillers);
  expect(recall("upgrade libvips")).toEqual([FACTS.thumbnails]);
  expect(recall("作废的发票怎么办")).toEqual([FACTS.zh]);
  const story =
    "Marketing rang twice about the autumn campaign. The thumbnails have lost their colour profile. " +
    "Their designer is away until Monday, and the brochure goes to the printer on Friday.";
  expect(recall(story)).toEqual([FACTS.thumbnails]);
  for (const text of [
    "thanks, go on",
    "one more thing",
    "good, that went well today",
    "好的，继续",
    "现在可以继续",
    "没有问题",
    "the daemon's weekly report needs a bigger title, a logo and page numbers",
  ])
    expect(recall(text), text).toEqual([]);
});

test("a file counts as evidence, whether it is given or named in the prompt", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: bullets(40, (n) => `Tidy widget ${n}`) }) });
  repo.ok("add", "issues", "Amounts are in cents.", "--path", "src/billing/ledger.ts");
  repo.ok("add", "issues", "Strict mode is on.", "--path", "src/");
  const recall = (...args) => repo.json("search", "--relevant", ...args).map(({ text }) => text);
  for (const args of [
    ["tidy the widget", "--path", "src/billing/ledger.ts"],
    ["split @src/billing/ledger.ts in two"],
    ["拆一下src/billing/ledger.ts这个文件"],
    [`it throws at ${repo.path("src/billing/ledger.ts")}:12:3`],
  ])
    expect(recall(...args), args[0]).toEqual(["Amounts are in cents."]);
  expect(recall("split src/mail/outbox.ts in two")).toEqual([]);
});
