export const zh = {
  about: "输出记忆块，用于粘贴到对话里",
  short: "精简记忆块：只含 overview 和 conventions，不超过 300 token，不带更新规则，适合系统提示词",
  for: "输出精简记忆块、摘要，以及至多 5 条与这段文字相关的条目",
  path: "正在处理的文件，优先召回与它有关的条目；可重复",
  budget: "超出预算时，从最旧的条目起，先省略 progress，再省略 issues",
  noRules: "不附带更新规则",
  noPersonal: "不包含个人记忆",
  copy: "改为复制到剪贴板",
  printed: "共 {entries}，{size}",
  copied: "已复制 {entries}，{size}",
  all: "{count} 条",
  some: "{count} 条（另有 {omitted} 条被省略）",
  nothingRecalled:
    "没有召回条目：其他条目都不够接近。`claude-mem search` 的条件更宽，不带选项的 `claude-mem inject` 会给出全部记忆。",
  size: "约 {tokens} token",
  sizeWithoutRule: "约 {tokens} token；不含更新规则，模型不会写 memory 代码块",
  sizeWithRule: "约 {tokens} token，更新规则另占 {rule} token",
} as const;
