export const zh = {
  nothingFound:
    "没有找到 CLAUDE.md、AGENTS.md、GEMINI.md、规则目录、memory bank 或自动记忆。请指定文件：`claude-mem import notes.md`。",
  declined: "没有导入任何内容。\n如果只想导入一部分，请指定文件。",
  secret: "已跳过一段含有{kind}的内容。",
  elision: "已跳过“{text}”，它只是表示省略的占位文字。",
  aboutUser: "已跳过：这是关于你本人的内容，而项目记忆是共享的。要保留请运行 `claude-mem import --global {path}`。",
  unclosed: {
    fence: "这个代码块没有闭合，之后的内容都算作一个条目。",
    comment: "这条注释没有闭合，之后的内容都算作一个条目。",
  },
  kept: "保留了 {id}：它在 {name} 里{reason}，但它是在本地写入或修改过的。",
  reworded: "{ours} 和 {name} 里的 {theirs} 是同一条目的两种改法。请移除不对的那条。",
  unsure:
    "保留了 {ids}：{name} 里已没有这些内容，但它们也可能是在这里手工改写的。过时的请用 `claude-mem remove` 移除。",
  deleted: "{name} 里有 {count} 条曾被人从记忆中删除，没有再导入。需要时可用 `claude-mem add` 加回。",
  gone: "{name} 已不存在。来自它的 {count} 条仍然保留；要移除请运行 `claude-mem remove --source {path}`。",
  keptReworded: "保留了导入后改写过的条目：{ids}。",
  keptShared: "有 {count} 条也出现在其他导入过的文件里，因此保留。",
  unknownSource: "记忆和归档里都没有从这个文件导入且仍然有效的条目。\n导入过的文件有：{names}。",
  noSource: "记忆和归档里都没有导入且仍然有效的条目。\n要移除条目，请给出它的 id。",
  finishMerge: "请先完成合并，再重新导入。",
  injected: "这是 `claude-mem inject` 输出的记忆块。\n请改为导入那个项目的 .claude-mem/memory.md。",
  wrongShape: "这不是{what}。",
  wrongField: '这不是{what}："{field}" 缺失或有误。',
  shapes: {
    export: "当前版本能读取的导出文件",
    memory: "记忆文件",
    relation: "一条关系",
    entity: "实体或关系",
  },
  formats: "可以导入的有：Markdown、`claude-mem export --json` 的输出，以及 MCP memory server 的文件。",
  export: {
    generated: "本段由 `claude-mem export` 根据 `{file}` 生成；请修改该文件，不要改这里。",
    badMarkers:
      "导出块的标记不成对，无法确定它的范围。\n请只保留一个 {begin} 和其后的一个 {end}，或把整个块连同标记一起删除。",
    personal: "个人记忆不会导出到别人可能读到的文件里。\n如需副本，请运行 `claude-mem export --global --json`。",
    link: "这个链接没有指向项目里的文件，因此不会写入。\n请直接指定目标文件，或把链接换成真实的文件。",
    badTarget: "不能导出到记忆目录或 git 目录里。\n请指定助手会读取的文件，例如 AGENTS.md。",
    stale: "导出块不存在或已过时。\n请运行 `{command}`。",
  },
} as const;
