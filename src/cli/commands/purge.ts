import { MemoryError } from "../../errors.js";
import type { Operation } from "../../memory/operation.js";
import { excerpt } from "../../memory/text.js";
import { applyOperations } from "../../operations/write.js";
import { maskSecrets } from "../../secrets/secrets.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { tell } from "../output.js";
import { runOperations } from "../run-operations.js";
import { withTerminal } from "../terminal.js";

export const register: Register = (command) => {
  describe(command, "Erase entries from the memory, archive, undo history and cache", "claude-mem purge 3fa2c1 --yes")
    .argument("<id...>", "an entry's id, live or archived")
    .option("-y, --yes", "don't ask");
  writing(command).action(async (ids: string[], flags: CommonFlags & { yes?: boolean }) => {
    const operations = [...new Set(ids)].map((id): Operation => ({ op: "purge", id }));
    if (!flags.yes && !flags.dryRun) {
      const { changes } = await applyOperations(await storeFor(flags), operations, { command: "purge", dryRun: true });
      const isConfirmed = await withTerminal(async (terminal) => {
        for (const { kind, entry } of changes)
          if (kind === "purged") terminal?.show(`  ${excerpt(await maskSecrets(entry.text))}`);
        return terminal?.confirm("Erase for good? No earlier write can be undone afterwards.", false);
      });
      if (!isConfirmed)
        throw new MemoryError("declined", "Nothing was erased: a purge cannot be undone, so it needs a yes.", {
          hint: "Add --yes, or use `claude-mem remove`, which archives.",
        });
    }
    await runOperations(command, operations);
    if (!flags.dryRun && !flags.global) tell("Git's history still holds whatever was committed.");
  });
};
