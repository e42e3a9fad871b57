export const zh = {
  ignored:
    "git 忽略了 {file}，它不会被提交，其他克隆也拿不到。\n请删掉或收窄 {source} 里的规则 `{rule}`，再提交这些文件。",
  ignoredSettings:
    "git 忽略了 {file}，队友拿不到这些配置。\n如需共享，请运行 `git add -f {file}`，或收窄 {source} 里的规则 `{rule}`。",
  untracked: "本次提交不含记忆的 {count} 个未跟踪文件，如需共享请 `git add`：{files}{more}",
  private: "git 忽略了整个 {folder}（{source}），记忆只保留在这个检出目录里。",
  noDriver:
    ".gitattributes 指定了合并驱动，但这个克隆没有配置它，git 会逐行合并记忆。\n请在这个克隆里运行一次 `claude-mem setup git`。",
  sparse: "稀疏检出隐藏了 {file}，仓库里其实有这个文件。\n请在检出目录的根目录运行 `{command}`。",
} as const;
