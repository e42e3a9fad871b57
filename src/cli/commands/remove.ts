import { help } from "../../messages/cli-help.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { printReceipt } from "../receipt.js";
import { runOperations } from "../run-operations.js";

export const register: Register = (command) => {
  describe(command, help.remove(), "claude-mem remove 3fa2c1", "claude-mem remove --source CLAUDE.md")
    .argument("[id...]", help.ids())
    .option("--source <file>", help.removeSource());
  writing(command).action(async (ids: string[], flags: CommonFlags & { source?: string }) => {
    const { source } = flags;
    if (source === undefined ? ids.length === 0 : ids.length > 0) command.error(help.removeWhat());
    if (source === undefined)
      return runOperations(
        command,
        ids.map((id) => ({ op: "remove", id })),
      );
    const { removeSource } = await import("../../import/remove-source.js");
    printReceipt(await removeSource(await storeFor(flags), source, flags), flags);
  });
};
