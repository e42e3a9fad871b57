export const zh = {
  help: "让模型检查存疑的条目，供你审核\n这些条目和相关的 diff 片段（密钥已遮盖）会发送给模型，加上 --dry-run 也一样。",
  with: "由谁来检查，默认用第一个已安装的助手",
  nothing: "没有需要整理的内容，未调用模型。",
  waiting: "有 {count} 条在收件箱里已有提议，这次不再询问。请审核：claude-mem review",
  asking: "正在请 {provider} 检查 {count} 个条目",
  left: "还有 {count} 条没能放进这次请求。再次运行 `claude-mem tidy` 可继续。",
} as const;
