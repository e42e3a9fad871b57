export const zh = {
  unconfirmed: "未确认（此前的对话提出，尚待用户审核；不要重复提交）：",
  more: "收件箱另有 {count} 条，可用 `claude-mem inbox` 查看。",
  own: "你的提议正等待用户审核。如需修改，请对其 id 使用 update 或 remove：",
  notSaved: "未保存：{cause}",
  tooMany: "回复里的操作超过了 {limit} 个的上限。\n请拆分，或交给 `claude-mem apply`。",
  unknownId: "没有 id 为 {id} 的提议。\n运行 `claude-mem inbox` 查看待审核的提议。",
  ambiguousId: "有多条提议的 id 以 {id} 开头。\n运行 `claude-mem inbox` 查看待审核的提议。",
  outsidePath: "{path} 不在项目之内，提议里没有保留这个路径。",
  newerSummary: "之后已经写入了新的摘要。",
  contested: "针对同一条目的几条提议互相排斥。请接受正确的一条，拒绝其余的。",
  elsewhere: "已略过来自其他分支的 {count} 条提议，可用 `claude-mem inbox` 查看。",
  notErased: "{file} 里还留有一份副本，从这里无法写入。请在沙箱之外运行 `claude-mem inbox` 将其删除。",
} as const;
