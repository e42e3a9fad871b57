import { changeJson } from "../../core/change.js";
import { labelOf } from "../../core/store.js";
import { plural } from "../../core/text.js";
import { undo } from "../../write/history.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { paint, print, printJson } from "../output.js";
import { formatChange } from "../receipt.js";

export const register: Register = (command) => {
  writing(describe(command, "Take back the latest write; repeat to go further", "claude-mem undo")).action(
    async (flags: CommonFlags) => {
      const store = await storeFor(flags);
      const { changes, ...write } = await undo(store, flags);
      if (flags.json) printJson({ file: labelOf(store), ...write, changes: changes.map(changeJson) });
      else
        print(
          [
            `${paint.bold(labelOf(store))}: ${flags.dryRun ? "would undo" : "undid"} ${write.command}${changes.length > 0 ? ", taking back:" : ""}`,
            ...changes.map(formatChange),
            ...(write.proposals
              ? [`${plural(write.proposals, "proposal")} went back to the inbox; \`claude-mem review\` decides.`]
              : []),
          ].join("\n"),
        );
    },
  );
};
