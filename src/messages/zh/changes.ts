export const zh = {
  badHeading: "这里的标题必须写明章节，以及以下之一：{actions}。\n请把标题写成 `## 关键约定 (added)` 这样。",
  badName: "这个文件不会生效：文件名必须是数字、连字符加英文单词，如 0012-my-note.md。",
  folded: "已把 {count} 个变更文件并入记忆和归档。",
  tidied: "已删除 {count} 个早先并入过的变更文件。",
  otherText: "条目以外的文字或条目的顺序直接改在 {file} 里，可能与其他分支冲突。",
  foldNow: "有 {count} 个变更文件尚未并入。请在默认分支上运行：claude-mem resolve --fold",
  rival:
    '这一条和 {place} 是同一条目的两个不同版本。请用 `claude-mem remove` 移除错的那个：{ids}。如果两条都成立，把 {"op":"confirm","id":"{id}"} 交给 `claude-mem apply`。',
  unmatched:
    '这一条所更新的条目另被手工改写或删除过，可能还有另一个版本。请用 `claude-mem remove` 移除错的那个。如果这一条成立，把 {"op":"confirm","id":"{id}"} 交给 `claude-mem apply`。',
  duplicate: "这一条与 {place} 重复。请运行 `claude-mem remove {id}`。",
  contradiction:
    '这一条可能让 {place} 过时了。如果是，请运行 `claude-mem remove {id}`。如果两条都成立，把 {"op":"confirm","id":"{id}"} 交给 `claude-mem apply`。',
} as const;
