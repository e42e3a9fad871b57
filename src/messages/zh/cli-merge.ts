export const zh = {
  resolve: {
    about: "逐条解决记忆里的 git 冲突\n合并成功的文件会被暂存。运行 `setup git` 后，git 会自动这样合并。",
    conflicts: "有 {count} 条双方都改过。请保留正确的内容，删除冲突标记，然后运行 `git add`。",
    fold: "把变更文件并入 memory.md 和归档，然后删除它们",
    merged: "已合并并暂存",
    wouldMerge: "将合并并暂存",
    noConflict: "记忆没有冲突。",
  },
  contradiction: "{file}: 合并后有两条可能互相矛盾：{ids}。查看详情：claude-mem check",
  driver: {
    about: "逐条合并记忆文件的三个版本\n用 `setup git` 安装后由 git 调用。结果会覆盖 <ours>。",
    base: "共同祖先的版本",
    ours: "当前版本",
    theirs: "另一个分支的版本",
    path: "文件在仓库里的路径",
    dryRun: "只输出结果，不写入",
    conflicts: "{file}: 有 {count} 条双方都改过。请保留正确的内容，并删除冲突标记。",
    byLines: "{file} 改为逐行合并：\n{error}",
  },
} as const;
