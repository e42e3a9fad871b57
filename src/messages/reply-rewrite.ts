import { catalogue } from "./catalogue.js";
import { zh } from "./zh/reply-rewrite.js";

const en = {
  pasteBack:
    "Your memory update was not saved. {cause} Send the whole update again, corrected, as one JSON operation per line in a ```memory block, such as {example} (the sections are overview, conventions, progress and issues).",
  askForBlock:
    "Your reply had no memory update. If this chat settled something, send it as one JSON operation per line in a ```memory block, such as {example} (the sections are overview, conventions, progress and issues). If not, send no block.",
  exampleText: "<one short fact>",
  justApplied: "This reply was the last thing applied.",
  overtaken:
    "This reply was applied before, and the memory has changed since. Is the clipboard out of date? To bring back one of its entries: claude-mem restore ID",
  emptyReply: "The reply is empty.",
  noUpdate: "The reply holds no memory update.",
  giveUpdate:
    "If the chat settled nothing, there is nothing to save. Otherwise give apply a reply with a ```memory block or the rewritten file, as in `pbpaste | claude-mem apply`.",
  alsoRewritten: "Not applied: the reply also has a rewritten file. Apply that by itself.",
  isCutOff: "The rewrite lacks {sections}; it is cut off.\nCopy the whole reply, or ask for it again.",
  mayBeCutOff:
    "The rewrite lacks {sections}; it may be cut off.\nAsk for the whole file, or take just these sections with --partial.",
  mayBeOther:
    "The reply lacks {sections}, as the short block did, but repeats none of its entries.\nIf it is a rewrite of that block, take it with --partial.",
  summaryCutOff: "The reply is cut off in the middle of the summary.\nCopy the whole reply.",
  extraSection:
    'The rewrite has a section "{title}", which is not one of the five.\nMake it a ### heading inside one of the five sections.',
  leftOut: {
    comment: "Left out, since it is a comment: {text}",
    chatter: "Left out, since it is the model's own remark: {text}",
    placeholder: "Left out, since it stands for an empty section: {text}",
    struck: "Left out, since it is struck through: {text}",
    masked: "Left out, since it holds a masked secret: {text}",
    elision: "Left out, since it stands for unchanged text: {text}",
    nothingNew: "Left out, since it only says that nothing is new: {text}",
    aside: "Left out, since it is a remark in brackets: {text}",
  },
  chatter: "Left out as the model's own remarks: {text}",
  readAs: 'Read "{given}" as: {text}',
  looksCutOff: "The last line looks cut off; check that the whole reply was copied: {text}",
  droppedRows: "The rewrite dropped {count|line|lines} from inside {id}: {rows}",
  archived: "Not brought back from the archive: {text}",
  restoreCommand: "claude-mem restore {id}",
  withCommand: "{cause} ({hint})",
  deleted: "Not brought back, since it was deleted after the model saw it: {text}",
  reformatted: "Kept the stored wording of {count|entry|entries} that the rewrite formats differently: {ids}",
} as const;

export const say = catalogue(en, zh);
