import type { Command } from "commander";
import type { Operation } from "../core/operation.js";
import { applyOperations } from "../write/write.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "./command.js";
import { readInput } from "./input.js";
import { printReceipt } from "./receipt.js";

/** The whole of a command that only names operations. */
export async function runOperations(command: Command, operations: readonly Operation[]): Promise<void> {
  const flags = command.opts<CommonFlags>();
  printReceipt(
    await applyOperations(await storeFor(flags), operations, { command: command.name(), dryRun: flags.dryRun }),
    flags,
  );
}

/** The words of a text argument, or stdin for `-`. */
export const textOf = (words: readonly string[]): string => (words.join() === "-" ? readInput() : words.join(" "));

/** A command that does one thing to each id that it is given. */
export function byIds(op: "remove" | "pin" | "unpin" | "restore", description: string): Register {
  return (command) => {
    writing(describe(command, description, `claude-mem ${op} 3fa2c1`))
      .argument("<id...>", "an entry's id, or any unique start of it")
      .action((ids: string[]) =>
        runOperations(
          command,
          ids.map((id) => ({ op, id })),
        ),
      );
  };
}
