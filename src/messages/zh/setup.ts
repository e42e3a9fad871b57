export const zh = {
  noProject: "当前目录及上级目录都没有项目记忆。\n请先在项目里运行 `claude-mem init`，或加上 --user 为所有项目配置。",
  link: "这个链接指向项目之外，因此不会读写它。\n请把链接换成真实的文件或目录，或使用 --user。",
  badJson: "这不是有效的 JSON。\n请修正后重试，注意是否少了或多了逗号。",
  notAnObject: "这不是 JSON 对象。\n请修正后重试，注意是否少了或多了逗号。",
  badToml: "这不是有效的 TOML。\n请修正后重试。",
  mustBe: {
    array: '"{key}" 必须是 JSON 数组。\n请修正或删掉它，然后重试。',
    object: '"{key}" 必须是 JSON 对象。\n请修正或删掉它，然后重试。',
    table: '"{key}" 必须是 TOML 表。\n请修正后重试。',
  },
  keptHook: "{file} 里的 {event} 钩子还会运行你自己的命令，所以没有移除，请手动修改。",
  keptIgnored: "{file} 仍然存在，而且是个人设置，所以 .git/info/exclude 里忽略它的那一行保留不动。",
  inMainWorkTree: "{title} 从主工作树读取钩子，所以 {file} 对所有工作树生效。请在主工作树里提交它。",
  notOnPath: "钩子要运行的 `claude-mem-md` 不在 PATH 里。请全局安装本工具，否则钩子不会生效。",
  hasComments: "请删掉 {file} 里的注释：{title} 会跳过带注释的文件。",
  notAtTop: "这个目录不是 git 仓库的根目录，请直接在这个目录启动 {title}，或加上 --user。",
  startAnywhere: "启动 `{program}`。首次在某个目录启动时，它会问你是否信任该目录。",
  addedEvents: "已在原有钩子之外添加：{events}。重启 {title} 后生效。",
  renewedHooks: "已更新原有钩子的命令。重启 {title} 后生效。",
  ifAtTop: "前提是在项目根目录启动",
  claude: {
    start: "启动 `claude`。它会先问你是否信任该目录，再问是否启用 MCP 服务器（默认不启用）。",
    off: '{file} 里开启了 "disableAllHooks"。\n请删掉这项设置。',
    onlyShared: "钩子只写在 .claude/settings.json 里，在子目录启动时不会读取它。\n请运行 `claude-mem setup claude`。",
  },
  codex: {
    start: "启动 `codex`。它会先问你是否信任该目录，再请你审核钩子：全部选信任（也可以之后在 /hooks 里操作）。",
    reviewAgain: "Codex 需要你审核新增的和命令有变化的钩子：请在它询问时或在 /hooks 里信任它们。",
    skipsUntrusted: "在此之前，`codex exec` 会直接跳过钩子，没有任何提示。",
    off: '{file} 的 [features] 里关闭了 "hooks"。\n请删掉这项设置。',
    untrusted:
      "你还没有在 Codex 里信任这些钩子，信任之前它们不会运行。\n请在这里启动 `codex`，并在 /hooks 里信任它们。",
    noFolder: "这个工作树没有 .codex 目录，Codex 会跳过主工作树的钩子。\n请运行 `claude-mem setup codex`。",
    onceTrusted: "前提是你信任了这些钩子",
  },
  gemini: {
    start: "启动 `gemini`。它会问你是否信任该目录，还会对新增的钩子给出一次警告。",
    subfolder: "在子目录启动时，它会跳过项目的钩子。想在子目录也生效：claude-mem setup gemini --user",
    off: '{file} 里的 "hooksConfig" 关闭了钩子。\n请删掉这项设置。',
    onlyAtTop:
      "在子目录启动时，Gemini CLI 会跳过项目的钩子。\n请在项目根目录启动，或运行 `claude-mem setup gemini --user`。",
  },
  copilot: {
    start: "启动 `copilot`，在它询问时选择信任该目录。信任之前，它会跳过项目的钩子。",
  },
  opencode: {
    start: "启动或重启 `opencode`：它只在启动时加载插件。",
    notOurs: "这个文件不是 `setup` 写入的插件，因此保持原样。\n请给它改名，然后重试。",
  },
  cursor: {
    start: "用 Cursor 打开项目，信任该工作区，并在设置里启用 MCP 服务器。",
    subfolder: "如果要把子目录作为工作区打开：claude-mem setup cursor --user",
    untried: "对 Cursor 的支持是按其文档实现的，尚未实测。",
  },
} as const;
