import { plural } from "../../memory/text.js";
import { countForeign } from "../../store/inbox.js";
import { candidateJson, formatCandidates } from "../candidates.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { print, printJson, tell } from "../output.js";

export const register: Register = (command) => {
  reading(describe(command, "List what assistants have proposed", "claude-mem inbox --json")).action(
    async (flags: CommonFlags) => {
      const store = await storeFor(flags);
      const candidates = await (await import("../../operations/masked-inbox.js")).maskedInbox(store);
      const foreign = countForeign(store);
      if (foreign > 0) tell(`Ignoring ${plural(foreign, "candidate")} captured in another copy of this project.`);
      if (flags.json) return printJson(candidates.map(candidateJson));
      if (candidates.length === 0) return tell("The inbox is empty.");
      print(formatCandidates(candidates));
      tell(`${plural(candidates.length, "candidate")}. Decide with: claude-mem review`);
    },
  );
};
