// A pasted block is recognised by `opening`, `personal` and `recalled`, so rewording them hides older blocks.
import { catalogue } from "./catalogue.js";
import { zh } from "./zh/context.js";

const en = {
  opening: "Background from earlier sessions on this project. If the user now says otherwise, the user's word wins.",
  empty: "No project memory yet.",
  noOverview: "The overview is empty. Once you know what the project is, propose a sentence for it.",
  personal: "Personal memory (the user's own; never copy it into the project's)",
  recalled: "Recalled for this request",
  omitted: "Not shown: {count|entry|entries}; {where}.",
  omittedAndElsewhere: "Not shown: {count|entry|entries}, and {elsewhere} in other sections; {where}.",
  inFile: "read {file}",
  inList: "run `claude-mem list`",
  loaded: "Not repeated: {count|entry|entries} that you have from your instruction files.",
  elsewhere: "Other sections hold {count} more.",
  preamble: "Not shown: the text at the top of {file}.",
  archive: "Older entries are archived; `claude-mem search` finds them.",
  searchesArchive: "`claude-mem search` also finds any entries that have aged out.",
  masked: "A secret in the memory is masked. `claude-mem check` says where it is.",
} as const;

export const say = catalogue(en, zh);
