export const zh = {
  failed: {
    start: "claude-mem 未能加载项目记忆。",
    prompt: "claude-mem 未能读取项目记忆。",
    tool: "claude-mem 未能读取项目记忆。",
    subagent: "claude-mem 未能为子代理加载项目记忆。",
    reply: "claude-mem 未能保存这条回复里的提议。",
  },
  tellUser: "请把这个情况告诉用户。",
  waiting: "claude-mem: 有提议等你审核，请运行 `claude-mem review`。",
  droppedSecrets: "已丢弃 {count} 条含有密钥的提议。",
  recalled: { archived: "已归档", personal: "个人记忆，不要写入项目记忆", cut: "有删节" },
  notForTerminals: "这个命令由助手调用，事件从标准输入传入。想试一下请运行：claude-mem doctor",
  input: "钩子的输入",
} as const;
