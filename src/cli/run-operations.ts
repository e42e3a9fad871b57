import type { Command } from "commander";
import type { Operation } from "../core/operation.js";
import { help } from "../messages/cli-help.js";
import { applyOperations } from "../write/write.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "./command.js";
import { readInput } from "./input.js";
import { printReceipt } from "./receipt.js";

/** Applies the operations as the command's flags say, and prints the receipt. */
export async function runOperations(command: Command, operations: readonly Operation[]): Promise<void> {
  const flags = command.opts<CommonFlags>();
  const options = { command: command.name(), dryRun: flags.dryRun };
  printReceipt(await applyOperations(await storeFor(flags), operations, options), flags);
}

/** The words of a text argument, or stdin for `-`. */
export const readWords = (words: readonly string[]): string => (words.join() === "-" ? readInput() : words.join(" "));

/** Registers a command that applies the operation of its own name to each id. */
export const registerIdCommand: Register = (command) => {
  const op = command.name() as "pin" | "unpin" | "restore";
  describe(command, help[op](), `claude-mem ${op} 3fa2c1`).argument("<id...>", help.ids());
  writing(command).action((ids: string[]) => {
    const operations = ids.map((id) => ({ op, id }));
    return runOperations(command, operations);
  });
};
