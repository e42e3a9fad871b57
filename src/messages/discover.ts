import { catalogue } from "./catalogue.js";
import { zh } from "./zh/discover.js";

const en = {
  link: "This is a link that leaves the project.\nTo import its target, name that.",
  notAFile: "This is neither a file nor a folder.\nTo read a pipe, run `claude-mem import -`.",
  emptyFolder: "The folder holds nothing to import.\nName a Markdown or JSON file.",
  tooMany: "There are more than {limit} files to import.\nName the ones that you want.",
  passedOver: {
    ignored: "Passed over {name}: git ignores it, and the memory is shared. To share it, run `{command}`.",
    gitFailed: "Passed over {name}: git failed to say whether it is ignored. To share it, run `{command}`.",
    local: "Passed over {name}: it is one person's own. To share it, run `{command}`.",
    allProjects:
      "Passed over {name}: its folder holds the notes on all your projects. If it is about this one, run `{command}`.",
    outside: "Passed over {name}, which is included from outside the project. To import it, run `{command}`.",
    scoped:
      "Passed over {name}, which is included only for some files or on request. If it always holds, run `{command}`.",
  },
} as const;

export const say = catalogue(en, zh);
