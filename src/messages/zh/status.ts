export const zh = {
  empty: '先写下这个项目是做什么的：claude-mem add overview "…"',
  stale: "有 {count} 个条目提到的路径或名称已不存在。查看是哪些：claude-mem check",
  doubtful: "有 {count} 个条目可能已不成立。让模型检查一遍：claude-mem tidy（用网页对话的话，加 --prompt）",
  shallow: "这是浅克隆，条目没有与代码对照。获取完整历史：git fetch --unshallow",
  old: "记忆上次改动后已有 {count} 次提交。确认它是否仍然准确：claude-mem list",
  full: "下次写入会把旧条目移入归档。想自己挑选：claude-mem archive ID",
  nearlyFull: "超过 {limit} 行后，旧条目会移入归档。想留下某一条：claude-mem pin ID",
  cut: "{titles} 收不到全部条目。固定必需的（claude-mem pin ID），清理已完成的：claude-mem tidy",
  firstCut: "记忆已超出钩子能发送的 {bytes} 字节：{titles} 开始对话时会少收到 {count} 条。详见 `claude-mem status`。",
  omitted: "有 {count} 条没能放进精简记忆块。想让某条优先放入，请运行 claude-mem pin ID",
  ready: "开始对话：claude-mem inject --copy",
} as const;
