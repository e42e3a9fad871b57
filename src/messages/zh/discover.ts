export const zh = {
  link: "这个链接指向项目之外。\n要导入它指向的内容，请直接指定目标路径。",
  notAFile: "这既不是文件也不是目录。\n要从管道读取，请运行 `claude-mem import -`。",
  emptyFolder: "目录里没有可导入的内容。\n请指定一个 Markdown 或 JSON 文件。",
  tooMany: "要导入的文件超过了 {limit} 个。\n请只指定需要的文件。",
} as const;
