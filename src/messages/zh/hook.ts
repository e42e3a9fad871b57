export const zh = {
  failed: {
    start: "claude-mem 未能加载项目记忆。",
    prompt: "claude-mem 未能读取项目记忆。",
    reply: "claude-mem 未能保存这条回复里的提议。",
  },
  tellUser: "请把这个情况告诉用户。",
  waiting: "claude-mem: 有提议等你审核，请运行 `claude-mem review`。",
  droppedSecrets: "已丢弃 {count} 条含有密钥的提议。",
  opening: "以下是本项目以往会话的背景；如与用户最新说法冲突，听用户的。",
  changed: "记忆在本次对话收到之后有变动，下面只列出变动的部分。",
  newMarks: "下列条目在本次对话收到之后新增了警告：",
  withdrawn: "已被替换或移除，不要再依据：{ids}",
  returned: "以下条目已回到记忆中，重新有效：{ids}",
  recalled: { archived: "已归档", from: "导入自 {file}", personal: "个人记忆，不要写入项目记忆", cut: "有删节" },
  notForTerminals: "这个命令由助手调用，事件从标准输入传入。想试一下请运行：claude-mem doctor",
  input: "钩子的输入",
} as const;
