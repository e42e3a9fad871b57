export const zh = {
  changed: "导入后又有改动：{names}。请运行 `claude-mem import {paths}`。",
  gone: "导入过的 {name} 已不存在。要移除它的条目，请运行 `claude-mem remove --source {path}`；要保留，请运行 `claude-mem import`。",
} as const;
