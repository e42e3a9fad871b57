import { MemoryError } from "../../core/errors.js";
import { excerpt } from "../../core/text.js";
import { say } from "../../messages/cli.js";
import { help } from "../../messages/cli-help.js";
import { purge } from "../../write/purge.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { tell } from "../output.js";
import { printReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, help.purge.about(), "claude-mem purge 3fa2c1 --yes")
    .argument("<id...>", help.purge.ids())
    .option("-y, --yes", help.purge.yes());
  writing(command).action(async (ids: string[], flags: CommonFlags & { yes?: boolean }) => {
    const store = await storeFor(flags);
    if (!flags.yes && !flags.dryRun) {
      const { changes } = await purge(store, ids, { dryRun: true });
      const { withTerminal } = await import("../terminal.js");
      const isConfirmed = await withTerminal(async (terminal) => {
        for (const { kind, entry } of changes) if (kind === "purged") terminal?.show(`  ${excerpt(entry.text)}`);
        return terminal?.confirm(say.purge.confirm(), false);
      });
      if (!isConfirmed) throw new MemoryError("declined", say.purge.declined());
    }
    printReceipt(await purge(store, ids, flags), flags);
    if (!flags.dryRun && !flags.global) tell(say.purge.stillInGit());
  });
};
