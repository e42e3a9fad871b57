import { catalogue } from "./catalogue.js";
import { zh } from "./zh/inbox.js";

const en = {
  unconfirmed: "Unconfirmed (proposed in earlier chats and awaiting the user's review; don't propose these again):",
  more: "The inbox holds {count} more; `claude-mem inbox` lists them.",
  own: "Your proposals await the user's review. To revise one, update or remove its id:",
  notSaved: "Not saved: {cause}",
  tooMany: "The reply has more than the limit of {limit} operations.\nSplit it, or give it to `claude-mem apply`.",
  unknownId: "No proposal has the id {id}.\nRun `claude-mem inbox` for the ones that are waiting.",
  ambiguousId:
    "More than one proposal has an id that starts with {id}.\nRun `claude-mem inbox` for the ones that are waiting.",
  outsidePath: "{path} is not inside the project, so the fact is proposed without that path.",
  newerSummary: "A newer summary was written since.",
  contested: "Proposals about the same entry rule each other out. Accept the right one, and reject the rest.",
  elsewhere: "Passed over {count|proposal|proposals} from other branches; `claude-mem inbox` lists them.",
  notErased:
    "A copy remains in {file}, which is read-only from here. Run `claude-mem inbox` outside the sandbox to erase it.",
} as const;

export const say = catalogue(en, zh);
