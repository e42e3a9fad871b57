import { catalogue } from "./catalogue.js";
import { zh } from "./zh/discover.js";

const en = {
  link: "This is a link that leaves the project.\nTo import its target, name that.",
  notAFile: "This is neither a file nor a folder.\nTo read a pipe, run `claude-mem import -`.",
  emptyFolder: "The folder holds nothing to import.\nName a Markdown or JSON file.",
  tooMany: "There are more than {limit} files to import.\nName the ones that you want.",
} as const;

export const say = catalogue(en, zh);
