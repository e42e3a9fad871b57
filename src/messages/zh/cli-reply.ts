export const zh = {
  help: {
    apply: "保存模型回复里的记忆更新",
    file: "回复所在的文件（默认：标准输入）",
    yes: "不预览，直接应用",
    prune: "归档改写后的文件里没有的条目",
    partial: "接受只含部分章节的改写",
    clipboard: "从剪贴板读取回复",
  },
  twoSources: "错误：文件和 --clipboard 只能指定一个",
  paste: "请粘贴回复，然后在空行按 Ctrl-D（Windows 上按 Ctrl-Z 再回车）。",
  askApply: "应用这些改动吗？",
  yes: "是",
  no: "否",
  split: "拆分更新：添加新条目，同时保留旧条目",
  askKeep: "这一条也保留吗？{text}",
  askPrune: "要归档改写里删掉的 {count} 条吗？",
  declined: "没有应用任何改动。\n确认回复无误后，请重新运行。",
} as const;
