export const zh = {
  link: "这个链接指向项目之外。\n要导入它指向的内容，请直接指定目标路径。",
  notAFile: "这既不是文件也不是目录。\n要从管道读取，请运行 `claude-mem import -`。",
  emptyFolder: "目录里没有可导入的内容。\n请指定一个 Markdown 或 JSON 文件。",
  tooMany: "要导入的文件超过了 {limit} 个。\n请只指定需要的文件。",
  passedOver: {
    ignored: "已跳过 {name}：git 忽略了它，而记忆是共享的。要共享它，请运行 `{command}`。",
    gitFailed: "已跳过 {name}：git 未能说明它是否被忽略。要共享它，请运行 `{command}`。",
    local: "已跳过 {name}：它是个人文件。要共享它，请运行 `{command}`。",
    allProjects: "已跳过 {name}：它所在的目录存放着你所有项目的笔记。如果它与本项目有关，请运行 `{command}`。",
    outside: "已跳过 {name}：它是从项目之外引用的。要导入它，请运行 `{command}`。",
    scoped: "已跳过 {name}：它只针对部分文件或按需引用。如果它始终适用，请运行 `{command}`。",
  },
} as const;
