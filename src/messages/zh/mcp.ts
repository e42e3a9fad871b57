export const zh = {
  instructions:
    "项目的共享记忆。做决定前，如果此事可能已有定论，或用户提到以前的工作，先调用 recall；用户确认了长期有效的事实时，如果你收到的更新规则要求写 memory 代码块，就写在代码块里，否则调用 remember。同一件事不要两种方式都用。\n记忆里有决定、约定、进度和踩过的坑，recall 也能查到已归档的条目。如果你还没看过记忆，请不带 query 调用 recall。\n没有这样的规则，或用户要求立即保存时：事实有变化就调用 update，不再成立就调用 forget。不要保存密钥、猜测或大段代码。",
  tools: {
    recall: "按中文或英文关键词搜索项目的记忆和归档，返回最相关的条目及其 id。不带 query 时返回当前的全部记忆。",
    remember:
      "保存一条简短、已确认的事实，供以后的对话使用。如果已有条目讲的是同一件事，请改用 update。含密钥的内容会被拒绝。",
    update:
      "事实有变化时，替换对应的条目。旧内容会归档，条目会得到新的 id。带 ⚠ 的条目如果仍然成立，传入原文即可确认。",
    forget: "移除有误或不再成立的条目。条目会归档，可以用 restore 恢复。",
    restore: "把已归档或已移除的条目恢复到记忆中。先用 recall 查它的 id。",
  },
  inputs: {
    id: "条目的 id，即方括号里的内容，例如 3fa2c1。",
    tags: "几个主题词。",
    paths: "这条事实涉及的一到三个文件、目录或通配模式，相对于项目根目录。",
    workPaths: "你正在处理的文件。与它们有关的条目会排得更靠前。",
    query: "条目里可能出现的词。",
    limit: "返回多少条，默认 5 条。",
    onlySection: "只搜索这个章节。",
    onlyTag: "只搜索带这个标签的条目。",
    all: "同时搜索已替换或已移除的条目。",
    section:
      "overview：项目是什么。conventions：决定、约束和偏好。progress：工作进行到哪里，东西放在哪里。issues：踩过的坑和解决办法。summary：本次对话定下了什么，会替换上一次的摘要。",
    text: "一条脱离上下文也能看懂的事实，50 字左右，用记忆所用的语言书写。",
    newText: "这条事实现在的完整内容。只改 paths 或 tags 时可省略。",
  },
  resourceTitle: "项目记忆",
  resource: "当前的全部记忆，每条都带有 id。",
  noEntries: "没有匹配的条目。",
  noHits: "没有匹配的条目。请换几个词，或换一种语言试试。",
  hit: "{line}（{details}）",
  personalHit: "{line}（用户的个人记忆，不要写入项目记忆）",
  reasons: { aged: "已归档", replaced: "已替换且不再成立", removed: "已移除且不再成立" },
  was: "{line}（原为 [{id}]）",
  inFile: "文件：{path}",
  noChange: "没有改动：记忆已经是这个状态。",
  personal:
    "这似乎是用户个人记忆里的内容，而项目记忆是共享的。\n没有保存。如果它确实是关于项目的事实，用户可以自己用 `claude-mem add` 保存。",
} as const;
