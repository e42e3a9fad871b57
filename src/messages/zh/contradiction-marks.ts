export const zh = {
  newer: "可能与较新的 [{id}] 矛盾",
  older: "可能与较旧的 [{id}] 矛盾",
  other: "可能与 [{id}] 矛盾",
  rival: "与 [{id}] 是同一条目的不同版本，来自另一个分支或手工修改：请保留正确的那个",
  unmatched: "它所更新的条目另被手工修改过，可能还有另一个版本：请保留正确的那个",
} as const;
