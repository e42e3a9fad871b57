import { catalogue } from "./catalogue.js";
import { zh } from "./zh/format.js";

export const say = catalogue(
  {
    archiveTitle: "Archive {day}",
    olderFiles: "Older files",
    memoryTooLarge:
      "The memory would be {size}; the limit is 512 KB and 5,000 lines.\nKeep long text in a document of its own, and remember where that is.",
    lines: "{count} lines",
    tooManyLines: "The text has more lines than the limit of 20,000.\nSplit it, or leave out what is not memory.",
    tooDeep: "This is nested more than {limit} deep, which is the limit.\nFlatten it, or leave it out.",
    unstorable:
      "This change would alter how the text around it is read.\nCheck the indentation near the entry with `claude-mem edit`, or reword the text.",
    conflict:
      "A merge conflict marker is in the file.\nRun `claude-mem resolve`, or keep the right lines and delete the markers.",
    encoding: "The text is not valid UTF-8; its encoding may be UTF-16 or GBK.\nSave it as UTF-8, then try again.",
    utf16:
      "The text is UTF-16, which is what `>` and Out-File write in Windows PowerShell 5.\nSave it as UTF-8, as with `(Get-Content FILE) | Set-Content -Encoding UTF8 FILE`, then try again.",
    lostText:
      "The text has question marks in the place of words, so it was not used. Windows PowerShell 5 does that to Chinese in a pipe.\nRun `$OutputEncoding = [Text.UTF8Encoding]::new()` first, or give the text as an argument, in a UTF-8 file or with `apply --clipboard`. If the marks are meant, put them in backticks.",
    badJson: "This is not valid JSON.\nCorrect it: JSON has double quotes, and no comments or trailing commas.",
    unclosed: {
      fence: "This fence is never closed, so it swallows what follows.\nClose it with a matching fence.",
      comment: "This comment is never closed, so it swallows what follows.\nClose it with -->.",
    },
    repairable: "{cause}\nRun `claude-mem check {flags}`, or correct it by hand.",
    extraSection: '"## {title}" is not one of the five sections; use ### to group entries.',
    repeatedSection: '"## {title}" occurs again, after line {line}.',
    misplacedSection: '"## {title}" must come before "## {other}".',
    missingSection: 'The section "## {title}" is missing.',
  },
  zh,
);
