export const zh = {
  ui: {
    help: "在浏览器里查看、整理和审核记忆",
    port: "监听这个端口；0 表示任选一个空闲端口",
    noOpen: "只输出地址，不打开浏览器",
    badPort: "请输入 0 到 65535 之间的整数。",
    showing: "正在显示 {file}，仅限本机访问。按 Ctrl-C 停止。",
    noBrowser: "无法启动浏览器，请手动打开这个地址。",
  },
  mcp: {
    help: "通过标准输入输出，把记忆提供给 MCP 客户端",
    waiting: "正在等待 MCP 客户端；可用 `claude-mem setup` 注册这个 MCP 服务器。按 Ctrl-C 停止。",
  },
  watch: {
    help: "每次保存时检查记忆，并把记忆块同步到文件",
    out: "把最新的记忆块同步到这个文件",
    drop: "把保存到这个目录的回复移入收件箱",
    short: "写入精简记忆块",
    personal: "同时写入你的个人记忆",
    watching: "正在监视 {file}，按 Ctrl-C 停止。",
    watchingBoth: "正在监视 {file} 和 {folder}，按 Ctrl-C 停止。",
    wrote: "已写入 {file}",
    invalid: "记忆有错误。",
    noUpdate: "{file} 里没有记忆更新，已留在原处。",
  },
} as const;
