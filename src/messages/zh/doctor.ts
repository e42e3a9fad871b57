export const zh = {
  valid: "{file} 格式正确，共 {count} 条。",
  correctFile: "{notice}\n请修正该文件。",
  hooksRun: "钩子运行的是 {path}。",
  notOnPath: "`claude-mem-md` 不在 PATH 里。\n请按 README 的说明全局安装本工具。",
  nameClash:
    "PATH 里的 `claude-mem` 是另一个工具：{path}。\n文档里写 `claude-mem` 的地方请改用 `claude-mem-md`，钩子已经在用这个名字。",
  extractFailed: "上次 extract 失败了：{error}\n请运行 `claude-mem extract` 重试。",
  notSetUp: "还没有为任何助手配置钩子。\n请运行 `claude-mem setup`。",
  skipped: "{file} 里有注释，{title} 会跳过它。\n请删掉注释。",
  serverIn: "MCP 服务器已在 {file} 中注册。",
  serverInBoth: "MCP 服务器已在 {file} 和 {other} 中注册。",
  noServer: "MCP 服务器尚未注册。\n请运行 `claude-mem setup {name}`。",
  runs: "{event} 运行正常（{files}）。",
  noHook: "缺少 {event} 钩子。\n请运行 `claude-mem setup {name}`。",
  outdated: {
    tool: "这是旧版配置，缺少 {events}：助手读写文件或遇到报错时不会召回相关条目。\n请运行 `{command}`，它只会补上缺少的部分。",
    subagent: "这是旧版配置，缺少 {events}：子代理拿不到记忆。\n请运行 `{command}`，它只会补上缺少的部分。",
  },
  oldLine: "{file} 里的钩子用的是旧版命令，在 PowerShell 5 等 shell 里无法运行。\n请运行 `{command}` 来替换。",
  staleFallback:
    "{file} 里的钩子没有记录 Node 和 `claude-mem-md` 现在的位置，从桌面图标启动的助手可能找不到它们。\n请运行 `{command}`。",
  neverReceived: "钩子已配置，但 {title} 里还没有任何对话收到过这份记忆。",
  startChat: "请在本项目里开始一个新对话。如果这条警告还在，说明 {title} 没有运行钩子，请检查它是否信任这些钩子。",
  startChatOrUser:
    "请在本项目里开始一个新对话。如果这条警告还在，说明 {title} 不信任这些钩子，或者没有你的 PATH（从桌面图标启动时常见）：请运行 `claude-mem setup {name} --user`。",
  someHooks: "关于 {events}：{cause}",
  twoHooks: "{event} 配置了多条不同的命令，每条都会运行。\n请只保留一条。",
  untried:
    "不是标准命令，所以没有试运行：{command}（{file}）\n请检查后自行运行，或删掉它再运行 `claude-mem setup {name}`。",
  omitted:
    "为了不超过 {bytes} 字节或你设的预算，省略了 {count} 条。\n请固定必不可少的条目，或按 `claude-mem status` 的建议整理。",
  guarded: "设置了 {variable}，钩子不会生效。\n请清除这个环境变量。",
  noAnswer: "`{command}` 没有给出有效的响应。",
  noAnswerBut: "`{command}` 没有给出有效的响应：{output}",
  install: "请全局安装本工具，确保 {title} 启动时的 PATH 里有 `claude-mem-md`。",
  oldHookFailed: "{error}\n请修正后重新运行 `claude-mem doctor`。",
  slow: "`{command}` 运行超过了 {seconds} 秒。",
  exited: "`{command}` 的退出码是 {status}。",
  otherMemory: "`{command}` 没有找到本项目的记忆。",
  unreadable: "{title} 无法解析 `{command}` 的输出。",
  setUpAgain: "请运行 `claude-mem setup {name} --remove`，然后重新配置。",
} as const;
