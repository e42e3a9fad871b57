export const zh = {
  unmergeable: "逐条合并后，文本会被解析成别的内容。\n请手动合并这个文件。",
  noVersions:
    "文件里有冲突标记，但 git 里已经没有冲突双方的版本。\n如果还没提交，请运行 `git checkout --merge -- {file}` 后重试；否则请手动删除标记。",
  deleted: "一方删除了记忆，另一方修改了它。\n要保留请用 `git add`，要删除请用 `git rm`。",
  editedSince:
    "这个文件在冲突之后被编辑过，重新合并会丢掉这些修改。\n请手动改完后运行 `git add {file}`，或用 `git checkout --merge -- {file}` 重来。",
} as const;
