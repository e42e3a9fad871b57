import { catalogue } from "./catalogue.js";
import { zh } from "./zh/core.js";

export const say = catalogue(
  {
    entries: "{count|entry|entries}",
    line: "line {line}",
    inFile: "{place}: {cause}",
    onLine: "line {line}: {cause}",
    explained: "{cause}\n{hint}",
    pasteBack: "Paste this back to the model:",
    system: {
      permission: "Permission denied.\nGive your user access to it, then try again.",
      space: "The disk is full.\nFree some space, then try again.",
      EFBIG: "The system's limit on file size was reached.\nRaise the limit (ulimit -f), then try again.",
      EROFS: "The file system is read-only.\nWork in a writable copy of the project.",
      ENOENT: "No such file or folder.\nCheck the path.",
      EISDIR: "Expected a file but found a folder.\nName a file, or move the folder away.",
      ENOTDIR: "Expected a folder but found a file.\nCheck the path, or move the file away.",
      EEXIST: "A file is in the way.\nMove it away, then try again.",
    },
    unexpected: "Unexpected error: {cause}\nRun again with CMEM_DEBUG=1 for the details, and report it.",
    tooLarge: "The text is larger than the limit of {size}.\nSplit it, or leave out what is not memory.",
    badDate: "{text} is not a date, or can be read two ways.\nWrite it year first, as in 2027-01-31.",
    badAge:
      "{text} is neither an age nor a date.\nGive an age such as 14d, 2w, 3m or 1y, or a date such as 2027-01-31.",
    unknownSection: "No section is named {name}.\nThe sections are: {sections}.",
    misspeltSection: "No section is named {name}.\nDid you mean {closest}? The sections are: {sections}.",
    unknownId:
      "No entry has the id {id}.\nRun `claude-mem list` for the current ids, or `claude-mem list --archived` for the archive's.",
    ambiguousId: "More than one entry has an id that starts with {prefix}.\nGive more digits: {ids}.",
    archivedId:
      "The entry {id} is in the archive ({reason}).\nRun `claude-mem restore {id}` first, or `claude-mem list` for the current ids.",
    replacedId:
      'The entry {id} has since been replaced by [{present}] "{text}"\nIf the change still applies, use the id {present}.',
    editedId:
      'The entry {id} was edited or deleted by hand. In its place is now [{present}] "{text}"\nIf the change applies to that, use the id {present}.',
    reasons: { aged: "aged", replaced: "replaced", removed: "removed" },
    badOperation:
      '{cause}\nAn operation looks like {"op":"add","section":"conventions","text":"…"}; update takes id and text, remove and confirm an id, summary a text.',
    notAnObject: "An operation must be a JSON object.",
    unknownVerb: 'An operation\'s "op" must be add, update, remove, confirm or summary.',
    lacksString: 'An operation lacks "{name}", or it is not a string.',
    notAList: '"{name}" must be a list of words.',
    badPath: "{path} is not inside the project.\nGive a file, folder or glob relative to its root, such as src/api/.",
    emptyText: "The text is empty.\nSay what to remember.",
    alteredTag: "A tag is one word, so one is stored as #{tag}.",
    alteredText: "Control characters were left out, or a line of dashes escaped, in: {text}",
  },
  zh,
);
