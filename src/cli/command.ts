import type { Command } from "commander";
import { withCutNotice } from "../assistants/cut-notice.js";
import type { Store } from "../core/store.js";
import { help } from "../messages/cli-help.js";
import { openStore, pinStamps } from "../write/open.js";

/** What each file in commands/ exports: it describes the command that it is given, and sets its action. */
export type Register = (command: Command) => void;

export interface CommonFlags {
  global?: boolean;
  json?: boolean;
  dryRun?: boolean;
}

export function describe(command: Command, description: string, ...examples: string[]): Command {
  const title = examples.length > 1 ? help.examples() : help.example();
  return command
    .summary(description.split("\n", 1)[0] as string)
    .description(description)
    .addHelpText("after", `\n${[title, ...examples].join("\n  ")}`);
}

/** Adds the flags of a command that prints data from a memory. */
export const reading = (command: Command): Command =>
  command.option("-g, --global", help.options.global()).option("--json", help.options.json());

/** Adds the flags of a command that changes a memory. */
export const writing = (command: Command): Command => reading(command).option("--dry-run", help.options.dryRun());

/** The memory that the flags and the working directory select. */
export const storeFor = (flags: CommonFlags & { creates?: boolean }): Promise<Store> =>
  openStore(flags).then(withCutNotice);

/** For a command that leaves the archive as it is, and so needs only one look at each of its files. */
export const storeForReading: typeof storeFor = (flags) => storeFor(flags).then(pinStamps);

/** For a command that keeps running, and so makes its indexes itself. */
export const storeForServer: typeof storeFor = async (flags) => ({ ...(await storeFor(flags)), isOfCommand: false });

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
