export const zh = {
  opening: "以下是本项目以往会话的背景；如与用户最新的说法冲突，以用户为准。",
  empty: "暂无项目记忆",
  personal: "个人记忆（属于用户本人，不要写入项目记忆）",
  recalled: "与本次请求相关的记忆",
  omitted: "未显示 {count} 条，见 {file}。",
  omittedAndElsewhere: "未显示 {count} 条及其他章节的 {elsewhere} 条，见 {file}。",
  loaded: "另有 {count} 条已在你的指令文件里，不再重复。",
  elsewhere: "其他章节另有 {count} 条。",
  preamble: "未显示 {file} 开头的文字。",
  archive: "更早的条目已归档，可用 `claude-mem search` 查找。",
  searchesArchive: "如有因过旧而归档的条目，可用 `claude-mem search` 查找。",
  masked: "记忆里有密钥，已遮盖。运行 `claude-mem check` 查看位置。",
} as const;
