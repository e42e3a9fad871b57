import { describeError, errorCode } from "../../core/errors.js";
import { say } from "../../messages/cli-merge.js";
import { type CommonFlags, describe, type Register } from "../command.js";
import { readInput } from "../input.js";
import { print, tell } from "../output.js";

export const register: Register = (command) => {
  describe(command, say.driver.about(), "claude-mem merge-driver base.md ours.md theirs.md")
    .argument("<base>", say.driver.base())
    .argument("<ours>", say.driver.ours())
    .argument("<theirs>", say.driver.theirs())
    .argument("[path]", say.driver.path())
    .option("--dry-run", say.driver.dryRun())
    .action(async (base: string, ours: string, theirs: string, path: string | undefined, { dryRun }: CommonFlags) => {
      const { mergeByEntries, mergeByLines } = await import("../../merge/driver.js");
      const file = path ?? ours;
      try {
        const {
          source,
          conflicts,
          contradictions = [],
        } = mergeByEntries({ base, ours, theirs }, readInput, path, dryRun);
        if (dryRun) print(source);
        for (const ids of contradictions) tell(say.contradiction({ file, ids }));
        if (conflicts === 0) return;
        tell(say.driver.conflicts({ file, count: conflicts }));
        process.exitCode = 1;
      } catch (error) {
        if (dryRun || errorCode(error) === "ENOENT") throw error;
        // Stopping here would leave git with our side alone, and no markers to show it.
        tell(say.driver.byLines({ file, error: describeError(error) }));
        if (mergeByLines({ base, ours, theirs }) > 0) process.exitCode = 1;
      }
    });
};
