export const zh = {
  title: "记忆变更 {name}",
  padding: "这段填充让 git 不把本文件当成改了名的文件",
} as const;
