import { MemoryError } from "../../core/errors.js";
import { excerpt } from "../../core/text.js";
import { purge } from "../../write/purge.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { tell } from "../output.js";
import { printReceipt } from "../receipt.js";
import { withTerminal } from "../terminal.js";

export const register: Register = (command) => {
  describe(
    command,
    "Erase entries from the memory, archive, inbox, undo history and cache",
    "claude-mem purge 3fa2c1 --yes",
  )
    .argument("<id...>", "the id of an entry (live, archived or only in the log) or of a proposal")
    .option("-y, --yes", "don't ask");
  writing(command).action(async (ids: string[], flags: CommonFlags & { yes?: boolean }) => {
    const store = await storeFor(flags);
    if (!flags.yes && !flags.dryRun) {
      const { changes } = await purge(store, ids, { dryRun: true });
      const isConfirmed = await withTerminal(async (terminal) => {
        for (const { kind, entry } of changes) if (kind === "purged") terminal?.show(`  ${excerpt(entry.text)}`);
        return terminal?.confirm("Erase for good? No earlier write can be undone afterwards.", false);
      });
      if (!isConfirmed)
        throw new MemoryError("declined", "Nothing was erased: a purge cannot be undone, so it needs a yes.", {
          hint: "Add --yes, or use `claude-mem remove`, which archives.",
        });
    }
    printReceipt(await purge(store, ids, flags), flags);
    if (!flags.dryRun && !flags.global) tell("Git's history still holds whatever was committed.");
  });
};
