import { expect } from "vitest";
import { memoryWith } from "./memory.js";
import { tempRepo } from "./repo.js";

export const ENGLISH = memoryWith({
  overview: "A Rails app that books meeting rooms.",
  conventions:
    "- Times are kept in **UTC**. <!-- 2026-10-01 -->\n- Never edit `schema.rb` by hand. <!-- 2026-10-02 pinned -->\n- To deploy:\n  - run the migrations\n  - restart the workers",
  progress:
    "- Calendar sync works against the staging tenant. <!-- 2026-12-01 -->\n- The floor plan view is merged. <!-- 2026-12-02 -->",
  issues: "- Recurring bookings skip leap days. <!-- 2026-11-11 -->",
  summary: "- Talked through badge readers and picked none.",
});

export const CHINESE = memoryWith(
  {
    overview: "会议室预订系统，后端是 Rails。",
    conventions: "- 时间一律存 UTC。 <!-- 2026-10-01 -->\n- 不要手改 schema.rb（会被覆盖）。 <!-- 2026-10-02 -->",
    progress:
      "- 日历同步已在测试租户上跑通，入口是 /sync。 <!-- 2026-12-01 -->\n- 楼层平面图已合并。 <!-- 2026-12-02 -->",
    issues: "- 周期预订会跳过闰日。 <!-- 2026-11-11 -->",
    summary: "- 讨论了门禁读卡器，还没选定。",
  },
  "zh",
);

export const seenByModel = (memory) => memory.replace(/ <!--.*?-->/g, "");

/** Applies a reply, and returns the texts that came and went. */
export function outcome(memory, reply, ...args) {
  const repo = tempRepo({ memory, git: false });
  const before = repo.texts();
  const result = repo.apply(typeof reply === "function" ? reply(repo) : reply, ...args);
  expect(result.stderr).toBe("");
  const after = repo.texts();
  const [added, gone] = [
    after.filter((text) => !before.includes(text)),
    before.filter((text) => !after.includes(text)),
  ];
  if (gone.length > 0) expect(repo.texts("--archived")).toEqual(expect.arrayContaining(gone));
  return { added, gone, receipt: result.stdout, repo };
}

export function refusal(memory, reply, ...args) {
  const repo = tempRepo({ memory, git: false });
  const result = repo.apply(typeof reply === "function" ? reply(repo) : reply, ...args);
  expect(result).toMatchObject({ status: 1, stdout: "" });
  expect(result.stderr).not.toMatch(/^\s+at |Unexpected error/m);
  expect(repo.files()).toEqual({ "memory.md": memory });
  return result.stderr;
}
