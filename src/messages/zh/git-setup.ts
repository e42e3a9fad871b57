export const zh = {
  badLefthook: "这份 lefthook 配置有错误，或者写法无法自动修改。",
  addByHand: "请用 `lefthook validate` 检查，或手动添加 {key}（见 docs/git.md）。",
  deleteByHand: "请用 `lefthook validate` 检查，或手动删除 {key}（见 docs/git.md）。",
  hookInTheWay:
    "这里已经保存了一个旧钩子，而原位置又有了新的钩子。\n请比较这个文件和 {path}，删掉过时的那个，然后重试。",
  noHooks:
    "钩子已被关闭：core.hooksPath 是 {hooks}，它不是目录。\n请运行 `git config core.hooksPath .git/hooks`，然后重试。",
  link: "这个链接指向工作区之外，因此不会读写它。\n请把链接换成真实的文件。",
  hookKept: "原有的钩子已保存为 {aside}，会在检查之后运行。",
  hookKeptOff: "原有的钩子已保存为 {aside}；它没有执行权限，所以仍不会运行。",
  sharedHooks: "core.hooksPath 在本仓库之外，所以共用它的仓库都会受影响。",
  preCommitTool: "`pre-commit install` 会覆盖钩子。要保留检查，请把它写进 .pre-commit-config.yaml（见 docs/git.md）。",
  notOnPath: "claude-mem-md 不在 PATH 里。在把它加入 PATH 之前，提交前检查不会运行，git 也只会逐行合并记忆。",
  steps: {
    "pre-commit check": "提交前检查",
    "merge driver": "合并驱动",
    "merge attributes": "合并属性",
    "change files": "用于拉取请求的变更文件",
  },
  suggestChangeFiles:
    "代码托管平台的合并按钮不会运行合并驱动。如果你们使用拉取请求，请运行 `claude-mem setup git --pull-requests`（docs/pull-requests.md）。",
  foldLater: "请不时在默认分支上运行 `claude-mem resolve --fold`，或交给定时任务（docs/pull-requests.md）。",
  foldsNext: "已有的变更文件仍然生效。下一次写入或 `claude-mem resolve --fold` 会把它们并入记忆。",
  pullRequests: "配合 git：写入变更文件，拉取请求之间不再冲突（加 --remove 只关闭这一项）",
  pullRequestsForGit: "--pull-requests 只能用于 `setup git`。",
  step: "{file}: {state}{what}",
  added: "已添加",
  removed: "已移除",
  wouldAdd: "将添加",
  wouldRemove: "将移除",
  unchanged: "无需改动",
  commitNext: "请提交 `git status` 现在列出的改动。每次重新克隆仓库后，都要运行一次 `claude-mem setup git`。",
} as const;
