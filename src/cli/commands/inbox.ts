import { words } from "../../messages/cli-inbox.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { print, printJson, tell } from "../output.js";
import { formatProposals, proposalJson } from "../proposals.js";

export const register: Register = (command) => {
  reading(describe(command, words.help.inbox(), "claude-mem inbox --json")).action(async (flags: CommonFlags) => {
    const { readMaskedInbox } = await import("../../inbox/list-proposals.js");
    const { proposals, foreign } = await readMaskedInbox(await storeFor(flags));
    if (foreign > 0) tell(words.foreign({ count: foreign }));
    if (flags.json) return printJson(proposals.map(proposalJson));
    if (proposals.length === 0) return tell(words.empty());
    print(formatProposals(proposals));
    tell(words.waiting({ count: proposals.length }));
  });
};
