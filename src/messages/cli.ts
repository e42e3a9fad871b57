import { catalogue } from "./catalogue.js";
import { zh } from "./zh/cli.js";

export const say = catalogue(
  {
    error: "{label} {text}",
    errorLabel: "error:",
    noFolder: "Cannot enter the folder {folder}.\nCheck the path given to -C.",
    yes: "Yes",
    no: "No",
    listKeys: "↑/↓ to navigate • Space: select • Enter: confirm",
    kinds: {
      added: "added",
      restored: "restored",
      updated: "updated",
      moved: "moved",
      refreshed: "refreshed",
      confirmed: "confirmed",
      pinned: "pinned",
      unpinned: "unpinned",
      archived: "archived",
      replaced: "replaced",
      removed: "removed",
      purged: "purged",
    },
    receipt: {
      lines: "{lines} of {limit} lines",
      plannedLines: "would be {lines} of {limit} lines",
      ofMemory: "the memory has {lines} of {limit} lines",
      plannedOfMemory: "the memory would have {lines} of {limit} lines",
      unchanged: "no change",
      was: "was",
      kept: "kept",
      omitted: "Kept {count|entry|entries} that the rewrite omits:",
      prunable: "Kept {count|entry|entries} that the rewrite omits; --prune archives what it dropped:",
    },
    undo: {
      done: "undid {command}",
      planned: "would undo {command}",
      doneWithChanges: "undid {command}, taking back:",
      plannedWithChanges: "would undo {command}, taking back:",
      proposals: "{count|proposal|proposals} went back to the inbox; `claude-mem review` decides.",
    },
    log: { empty: "Nothing has been written on this machine yet.", undone: "{command} (undone)" },
    edit: {
      failed:
        "The editor ({editor}) ended with status {status}.\nSet EDITOR to one that waits until you close the file.",
      again: "Edit it again?",
      correctHeadings: "Correct the headings.",
      notSaved: "{cause}\n{hint} Nothing was saved; your text is in {copy}",
    },
    purge: {
      confirm: "Erase for good? No earlier write can be undone afterwards.",
      declined:
        "Nothing was erased: a purge cannot be undone, so it needs a yes.\nAdd --yes, or use `claude-mem remove`, which archives.",
      stillInGit: "Git's history still holds whatever was committed.",
    },
    init: {
      exists: "{file}: no change; it is already there",
      done: "Created {file}",
      planned: "Would create {file}",
      found: "Found {files}.",
      foundMore: "Found {files} and {count} more.",
      whenToImport:
        "Files that your assistant already loads can stay where they are. `{command}` is worth it to share them with an assistant or chat that does not read them, or to search notes that are too long to load.",
      next: 'Next:\n  claude-mem add overview "What this project is"\n  claude-mem inject --copy    then paste it into a chat\n  claude-mem setup            or let your assistant do it',
    },
    clipboard: {
      unusable: "The clipboard cannot be used: {cause}.\n{hint}",
      noDisplay: "this session has no display",
      noProgram: "xsel, xclip or wl-clipboard is not installed",
      insteadOfCopy: "Leave out --copy, and pipe or select the output.",
      insteadOfPaste: "Pipe the reply in, or name a file that holds it.",
    },
  },
  zh,
);
