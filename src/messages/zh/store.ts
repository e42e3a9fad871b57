export const zh = {
  link: "这个链接指向记忆目录之外，因此不会读写它。\n请把它换成真实的文件或目录。",
  noFolder: "目录 {folder} 不存在。\n请检查路径。",
  noProject: "当前目录及上级目录里都没有 {file}。\n请在项目里运行 `claude-mem init`，或加上 --global 使用个人记忆。",
  noMemoryFile: "记忆文件不存在。\n请从 git 恢复，或运行 `claude-mem init`。",
  locked: "其他进程正在写入记忆，已等待两分钟。\n请稍后重试。",
  personalLeftOut: "已跳过个人记忆。{cause}{hint}",
  furtherRules: "本项目另有规则：写 memory 代码块之前，先读 {file}。",
  badSettings: '设置必须是一个 JSON 对象。\n请按 {"budget": 800} 的格式书写。',
  badSetting: {
    switch: '设置项 "{key}" 必须是 true 或 false。\n请修正或删掉它。',
    amount: '设置项 "{key}" 必须是不小于 0 的数字。\n请修正或删掉它。',
    positive: '设置项 "{key}" 必须是大于 0 的数字。\n请修正或删掉它。',
    text: '设置项 "{key}" 必须是字符串。\n请修正或删掉它。',
  },
} as const;
