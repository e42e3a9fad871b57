import { countEntries } from "../../core/text.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { paint, print, printJson } from "../output.js";

export const register: Register = (command) => {
  describe(
    command,
    "Settle a git conflict in the memory, entry by entry\nStages each file that merges cleanly. `setup git` makes git do this by itself.",
    "git merge topic || claude-mem resolve",
  );
  writing(command).action(async (flags: CommonFlags) => {
    const files = await (await import("../../merge/resolve.js")).resolve(await storeFor(flags), flags);
    if (files.some(({ conflicts }) => conflicts > 0)) process.exitCode = 1;
    if (flags.json) return printJson(files);
    const lines = files.map(({ file, conflicts }) => {
      const state =
        conflicts > 0
          ? paint.yellow(
              `both sides edited ${countEntries(conflicts)}. Keep the right text, delete the markers, and run \`git add\`.`,
            )
          : `${flags.dryRun ? "would be " : ""}merged and staged`;
      return `${paint.bold(file)}: ${state}`;
    });
    print(lines.join("\n") || "The memory has no conflict.");
  });
};
