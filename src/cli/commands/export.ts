import { MemoryError } from "../../core/errors.js";
import { countEntries } from "../../core/text.js";
import { type CommonFlags, describe, type Register, storeFor } from "../command.js";
import { print, printJson, tell } from "../output.js";

export const register: Register = (command) => {
  describe(
    command,
    "Keep a copy of the memory in AGENTS.md, or print all of it as JSON",
    "claude-mem export",
    "claude-mem export .github/copilot-instructions.md --check",
    "claude-mem export --json > memory.json",
  )
    .argument("[file]", "the file that holds the block (default: AGENTS.md)")
    .option("--check", "write nothing, and fail if the block is missing or out of date")
    .option("--json", "print every entry and the archive, in a form that import reads back")
    .option("-g, --global", "with --json: use your personal memory")
    .option("--dry-run", "say what would change, and write nothing")
    .action(async (given: string | undefined, flags: CommonFlags & { check?: boolean }) => {
      if (flags.json && (given || flags.check))
        command.error("error: --json takes no file and no --check; to save it, add `> memory.json`");
      if (flags.global && !flags.json) command.error("error: personal memory is exported only with --json");
      const store = await storeFor(flags);
      if (flags.json) {
        const { memory, isWhole } = await (await import("../../import/masked-export.js")).maskedExport(store);
        printJson(memory);
        if (isWhole) return;
        const check = `claude-mem check${flags.global ? " --global" : ""}`;
        return tell(
          `A secret in the memory is masked, so this is no whole backup. \`${check}\` says where it is; for an exact copy, copy ${store.folder}.`,
        );
      }
      const { exportBlock } = await import("../../import/export.js");
      const { file, changed, entries } = await exportBlock(store, given, { dryRun: flags.dryRun || flags.check });
      if (changed && flags.check)
        throw new MemoryError("stale-export", "The exported block is missing or out of date.", {
          hint: `Run \`claude-mem export${given ? ` ${given}` : ""}\`.`,
          file,
        });
      const done = `${flags.dryRun ? "would write" : "wrote"} ${countEntries(entries)}`;
      print(`${file}: ${changed ? done : "no change; the block is up to date"}`);
    });
};
