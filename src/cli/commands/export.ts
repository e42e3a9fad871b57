import { say } from "../../messages/cli-import.js";
import { type CommonFlags, describe, type Register, storeForReading } from "../command.js";
import { print, printJson, tell } from "../output.js";

export const register: Register = (command) => {
  describe(
    command,
    say.export.about(),
    "claude-mem export",
    "claude-mem export .github/copilot-instructions.md --check",
    "claude-mem export --json > memory.json",
  )
    .argument("[file]", say.export.file())
    .option("--check", say.export.check())
    .option("--json", say.export.json())
    .option("-g, --global", say.export.global())
    .option("--dry-run", say.export.dryRun())
    .action(async (given: string | undefined, flags: CommonFlags & { check?: boolean }) => {
      if (flags.json && (given || flags.check)) command.error(say.export.jsonAlone());
      if (flags.global && !flags.json) command.error(say.export.needsJson());
      const store = await storeForReading(flags);
      if (flags.json) {
        const { memory, isWhole } = await (await import("../../import/export-json.js")).exportJson(store);
        printJson(memory);
        const check = `claude-mem check${flags.global ? " --global" : ""}`;
        if (!isWhole) tell(say.export.masked({ check, folder: store.folder }));
        return;
      }
      const { exportBlock } = await import("../../import/export.js");
      const { file, changed, entries } = await exportBlock(store, given, flags);
      const done = flags.dryRun ? say.export.wouldWrite : say.export.wrote;
      print(changed ? done({ file, count: entries }) : say.export.upToDate({ file }));
    });
};
