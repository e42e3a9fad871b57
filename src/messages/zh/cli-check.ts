export const zh = {
  description: "检查记忆的结构、密钥、链接和路径",
  staged: "检查下次提交的内容，与 pre-commit 钩子相同",
  fix: "修复没有歧义的问题，不丢弃任何文字",
  strict: "有警告也算失败",
  error: "错误：",
  warning: "警告：",
  finding: "{file}:{line}: {label}{message}",
  counts: "{errors} 个错误，{warnings} 个警告",
  valid: "记忆没有问题。",
} as const;
