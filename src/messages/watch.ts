import { catalogue } from "./catalogue.js";
import { zh } from "./zh/watch.js";

export const say = catalogue(
  {
    notABlock:
      "The file holds something other than a memory block, which --out would erase.\nName a new file, and refer to it from this one.",
    badOut:
      "--out cannot be one of the memory's own files, or lie in the --drop folder.\nName another file, such as .claude-mem/local/context.md.",
    badDrop:
      "--drop moves files away, so it cannot be a folder that holds the memory.\nName a folder that is only for replies, such as .claude-mem/local/drop.",
  },
  zh,
);
