export const zh = {
  busy: "另一个程序一直在修改这个文件。\n请等它结束后重试。",
  editedMeanwhile: "在你编辑期间，记忆被改动过。\n请重新运行 `claude-mem edit`，再把你的修改搬过去。",
  homeFolder:
    "主目录不能存放项目记忆：~/.claude-mem 属于另一个无关的工具。\n请在项目目录下运行，或加上 --global 使用个人记忆。",
  personalTitle: "个人",
  long: "条目偏长：{ids}{more}。不超过 50 个汉字或 30 个单词的条目更容易保持准确。",
  resembles: "{newer} 与 {older} 相似：{text}\n  如果要替换旧的那条：claude-mem update {older} {quoted}",
  besideSuccessor:
    "{id} 曾被 {successor} 替换，后者仍在记忆里，两条可能矛盾：{text}\n  如果只保留恢复的这条：claude-mem remove {successor}",
  spared: "有 {count} 条在最近两周被召回过，因此没有归档。",
  archivedSecret: "归档的内容里含有密钥。要彻底删除请运行：claude-mem purge {id}",
  overflow: {
    conventions: "为了不超过 {limit} 行，只好把 {count} 条约定也移入归档。如有必须保留的，请恢复并固定。",
    longSection:
      "记忆仍有 {lines} 行，超过了 {limit} 行。请精简“{heading}”（其中 {count} 行无法归档），或取消固定一些条目。",
    otherText: "记忆仍有 {lines} 行，超过了 {limit} 行。请精简条目之间的标题和其他文字。",
  },
  undo: {
    nothing: "没有可以撤销的写入。",
    purged: "彻底删除以及在它之前的写入都无法撤销。",
    seeLog: "`claude-mem log` 可查看本机的写入记录；已提交的改动在 git 里。",
    newerWrite: "要撤销的已不是最近一次写入，最近一次是“{command}”。\n没有写入任何内容。请先查看当前的内容，然后重试。",
    edited:
      "上次写入（{command}）之后文件又被编辑过，撤销会覆盖这些修改。\n请用 `claude-mem log` 查看那次写入，再用 `remove`、`update` 或 `restore` 改回去。",
  },
  purge: {
    returned: "同时抹除合并带回的 {count} 份已清除内容的副本。",
    removed: "已从收件箱移除：{what}。",
    wouldRemove: "将从收件箱移除：{what}。",
    proposal: "提议 {id}",
    proposalLine: "提议 {id} 中对应的那一行",
    otherProposal: "收件箱里另有一条提议含有这段文字，没有删除。要一并删除请运行：claude-mem purge {id}",
    ownFile: "{file} 是你自己的文件，里面仍有这段文字。请修改或删除它。",
    exported: "AGENTS.md 里有一份导出的副本。要更新请运行：claude-mem export",
    wouldUnmask:
      "另有条目重复了这个密码或密钥却没有标明，单独删除后就无法再遮盖它，因此没有删除任何内容。\n请一并删除：claude-mem purge {ids}",
    related: "还留有副本或旧版本。要一并删除请运行：claude-mem purge {ids}",
  },
} as const;
