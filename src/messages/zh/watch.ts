export const zh = {
  notABlock: "这个文件里有记忆块以外的内容，--out 会把它们覆盖掉。\n请另外指定一个新文件，再在原文件里引用它。",
  badOut: "--out 不能指向记忆本身的文件，也不能放在 --drop 目录里。\n请换一个文件，例如 .claude-mem/local/context.md。",
  badDrop: "--drop 会移走文件，所以不能是存放记忆的目录。\n请指定一个专门放回复的目录，例如 .claude-mem/local/drop。",
} as const;
