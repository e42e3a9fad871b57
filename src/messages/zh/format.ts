export const zh = {
  archiveTitle: "归档 {day}",
  olderFiles: "更早的归档",
  memoryTooLarge:
    "记忆将达到 {size}，超过了 512 KB 或 5,000 行的上限。\n请把长文本放进单独的文档，记忆里只记它的位置。",
  lines: "{count} 行",
  tooManyLines: "文本超过了 20,000 行的上限。\n请拆分，或删去不属于记忆的内容。",
  tooDeep: "嵌套超过了 {limit} 层的上限。\n请减少层级，或删去这部分。",
  unstorable: "这次修改会改变前后文本的解析方式。\n请用 `claude-mem edit` 检查该条目附近的缩进，或换一种写法。",
  conflict: "文件里有合并冲突标记。\n请运行 `claude-mem resolve`，或保留正确的行并删掉标记。",
  encoding: "文本不是有效的 UTF-8，编码可能是 UTF-16 或 GBK。\n请另存为 UTF-8，然后重试。",
  utf16:
    "文本是 UTF-16 编码，Windows PowerShell 5 的 `>` 和 Out-File 写出的就是这种编码。\n请转成 UTF-8 后重试，例如 `(Get-Content FILE) | Set-Content -Encoding UTF8 FILE`。",
  lostText:
    "文本里的文字变成了问号，所以没有采用。Windows PowerShell 5 的管道会把中文变成问号。\n请先运行 `$OutputEncoding = [Text.UTF8Encoding]::new()`，或改用参数、UTF-8 文件或 `apply --clipboard` 传入。如果本来就是问号，请用反引号括起来。",
  badJson: "这不是有效的 JSON。\n请修正：JSON 必须用双引号，不能有注释或末尾逗号。",
  unclosed: {
    fence: "这个代码块没有闭合，后面的内容都被算了进去。\n请补上结束标记。",
    comment: "这条注释没有闭合，后面的内容都被算了进去。\n请补上 -->。",
  },
  repairable: "{cause}\n请运行 `claude-mem check {flags}`，或手动修改。",
  extraSection: "“## {title}”不在规定的五个章节之列；给条目分组请用 ###。",
  repeatedSection: "“## {title}”重复了，第 {line} 行已有这个章节。",
  misplacedSection: "“## {title}”应该在“## {other}”之前。",
  missingSection: "缺少章节“## {title}”。",
} as const;
