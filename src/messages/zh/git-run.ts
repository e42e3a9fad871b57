export const zh = {
  notFound: "找不到 git。\n请安装 git，或把它加入 PATH。",
  failed: "git {command} 失败：{cause}\n请确认 `git status` 在这里能正常运行，然后重试。",
  noRepository: "当前目录不在 git 仓库里。\n请在仓库里运行，或先运行 `git init`。",
  lacksObject: "git 缺少对象 {id}。\n请运行 `git fsck`。",
  slowHistory: "读取提交历史耗时太长。\n请运行一次 `claude-mem check` 把它读完。",
} as const;
