export const zh = {
  oneLine: "{cause}{hint}",
  secret: "这里有{kind}。请删掉它；如果已经推送过，还要将{kind}作废并更换。",
  possibleSecret: "这里可能有{kind}。如果不是示例，请删掉它；如果已经推送过，还要将其作废并更换。",
  shallow:
    "这是浅克隆，因此有 {count} 个条目没有与代码对照。请运行 `git fetch --unshallow`，或给 actions/checkout 加上 `fetch-depth: 0`。",
  secretInEntry:
    "这里有{kind}。请运行 `claude-mem purge {ids}` 彻底删除该条目；如果已经推送过，还要将{kind}作废并更换。",
  ignoredSetting: "已忽略设置项 {key}：没有这个设置项，或者它只能写在个人设置里。",
  brokenLink: "索引链接到的 {path} 不存在。请恢复并暂存该文件，或运行 `claude-mem check --fix` 重建索引。",
  purged:
    "条目 {id} 已被彻底删除，这份副本却又回来了，它不会显示在任何地方。运行 `claude-mem check --fix` 清除它；如果想保留，请用 `add` 重新添加。",
  retired:
    "归档显示这个条目已被{reason}（可能是在另一个分支上），但它仍在记忆里。如果它不再成立，请运行 `claude-mem remove {id}`；如果仍然成立，请运行 `claude-mem restore {id}`。",
  reasons: { removed: "移除", replaced: "替换" },
  unindexed: "索引里缺少 {path}。请运行 `claude-mem check --fix`。",
  length: "文件有 {lineCount} 行，超过了 {limit} 行。请精简，或运行 `claude-mem archive`。",
  duplicate: "与第 {line} 行重复。请运行 `claude-mem remove {id}`。",
  longEntry: "这一条超过了 50 个汉字或 30 个单词。条目越短，越容易保持准确。",
  longEntries:
    "本次提交新增了 {count} 个超过 50 个汉字或 30 个单词的条目（第 {lines}{more} 行）。条目越短，越容易保持准确。",
  badDate: "{text} 不是日期，或者有歧义，该条目按没有日期处理。请写成 YYYY-MM-DD。",
  contradiction:
    '有了这一条，第 {line} 行可能已不再成立。如果确实如此，请运行 `claude-mem remove {id}`；如果两条都成立，请把 {"op":"confirm","id":"{id}"} 交给 `claude-mem apply`。',
  committed: {
    renamed: "{name} 已在提交 {commit} 中改名为 {to}（{subject}）。",
    "stale-path": "{name} 已在提交 {commit} 中被删除或移走（{subject}）。",
    "stale-name": "{name} 已在提交 {commit} 中从代码里删除（{subject}）。",
    "code-changed": "{name} 里的相关代码已在提交 {commit} 中改动（{subject}）。",
  },
  staged: {
    renamed: "已暂存的改动把 {name} 改名为 {to}。",
    "stale-path": "已暂存的改动删除或移走了 {name}。",
    "stale-name": "已暂存的改动从代码里删除了 {name}。",
    "code-changed": "已暂存的改动修改了 {name} 里的相关代码。",
  },
  doubt: {
    fix: "请运行 `claude-mem check --fix`。",
    update: "请更新或移除条目 {id}。",
    verify: "如果条目 {id} 仍然成立，运行 `{command}` 确认；否则请更新或移除。",
    correctLine: "请更正或删除这一行。",
    verifyLine: "请确认这一行是否仍然成立。",
  },
  repaired: "已修复：{cause}",
  reindexed: "已重建归档索引。",
} as const;
