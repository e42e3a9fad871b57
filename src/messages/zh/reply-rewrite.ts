export const zh = {
  pasteBack:
    "记忆更新没有保存：{cause}请改正后完整重发，在 ```memory 代码块中每行写一个 JSON 操作，例如 {example}（section 可以是 overview、conventions、progress 或 issues）。",
  askForBlock:
    "你的回复里没有记忆更新。如果这次对话有定下来的事，请在 ```memory 代码块中每行写一个 JSON 操作，例如 {example}（section 可以是 overview、conventions、progress 或 issues）；没有就不用写。",
  exampleText: "<一条简短事实>",
  justApplied: "上一次应用的就是这条回复。",
  overtaken:
    "这条回复以前应用过，此后记忆又有改动。剪贴板里是不是旧的内容？想找回其中某一条，请运行 claude-mem restore ID",
  emptyReply: "回复是空的。",
  noUpdate: "回复里没有记忆更新。",
  giveUpdate:
    "如果这次对话没有定下什么，就不用保存。否则请把带 ```memory 代码块或改写后文件的回复交给 apply，例如 `pbpaste | claude-mem apply`。",
  alsoRewritten: "回复里还有一份改写后的文件，未应用。如需应用，请单独应用它。",
  isCutOff: "改写被截断了，缺少章节 {sections}。\n请复制完整的回复，或让模型重发。",
  mayBeCutOff: "改写缺少章节 {sections}，可能被截断了。\n请让模型给出完整的文件，或用 --partial 只应用现有的章节。",
  mayBeOther:
    "回复和精简记忆块一样没有章节 {sections}，但不含其中的任何条目。\n如果它确实是对精简记忆块的改写，请加 --partial 应用。",
  summaryCutOff: "回复在摘要中间被截断了。\n请复制完整的回复。",
  extraSection: "改写里的章节“{title}”不在规定的五个章节之列。\n请把它改成某个章节下的 ### 标题。",
  leftOut: {
    comment: "已略去注释：{text}",
    chatter: "已略去模型的附言：{text}",
    placeholder: "已略去空章节的占位文字：{text}",
    struck: "已略去带删除线的内容：{text}",
    masked: "已略去含有已遮盖密钥的内容：{text}",
    elision: "已略去表示“内容不变”的文字：{text}",
    nothingNew: "已略去表示“没有新内容”的文字：{text}",
    aside: "已略去括号里的说明：{text}",
  },
  chatter: "已略去模型的附言：{text}",
  readAs: "已把“{given}”理解为：{text}",
  looksCutOff: "最后一行像是被截断了，请确认复制了完整的回复：{text}",
  droppedRows: "改写删掉了 {id} 中的 {count} 行：{rows}",
  archived: "没有从归档恢复：{text}",
  restoreCommand: "如需恢复，运行 claude-mem restore {id}",
  withCommand: "{cause}（{hint}）",
  deleted: "这条内容在模型看到之后已被删除，没有恢复：{text}",
  reformatted: "有 {count} 条在改写里只是格式不同，已保留原文：{ids}",
} as const;
