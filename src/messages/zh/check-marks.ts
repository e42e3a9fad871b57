export const zh = {
  moved: "{path} 已移至 {to}",
  gone: "{path} 已不存在",
  nameGone: "提交 {commit} 之后，代码里已没有 {name}",
  changed: "{name} 里的相关代码已在提交 {commit} 中改动",
  removed: "曾被移除，可能是在另一个分支上",
  replaced: "曾被替换，可能是在另一个分支上",
} as const;
