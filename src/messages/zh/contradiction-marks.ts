export const zh = {
  newer: "可能与较新的 [{id}] 矛盾",
  older: "可能与较旧的 [{id}] 矛盾",
  other: "可能与 [{id}] 矛盾",
} as const;
