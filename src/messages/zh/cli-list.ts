export const zh = {
  description: "列出条目及其 id",
  section: "只看这个章节",
  archived: "改为列出归档",
  none: "没有条目。",
  pinned: "已固定",
  rivals: "另有版本 {ids}",
  unmatched: "另有手工修改",
  retired: { removed: "已在别处移除", replaced: "已在别处替换" },
} as const;
