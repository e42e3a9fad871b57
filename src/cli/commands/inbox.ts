import { plural } from "../../core/text.js";
import { countForeign } from "../../store/inbox.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { print, printJson, tell } from "../output.js";
import { formatProposals, proposalJson } from "../proposals.js";

export const register: Register = (command) => {
  reading(describe(command, "List what assistants have proposed", "claude-mem inbox --json")).action(
    async (flags: CommonFlags) => {
      const store = await storeFor(flags);
      const candidates = await (await import("../../inbox/masked-inbox.js")).maskedInbox(store);
      const foreign = countForeign(store);
      if (foreign > 0) tell(`Ignoring ${plural(foreign, "candidate")} captured in another copy of this project.`);
      if (flags.json) return printJson(candidates.map(proposalJson));
      if (candidates.length === 0) return tell("The inbox is empty.");
      print(formatProposals(candidates));
      tell(`${plural(candidates.length, "candidate")}. Decide with: claude-mem review`);
    },
  );
};
