import type { Command } from "commander";
import { personalStore, requireProject, type Store } from "../store/store.js";

/** What each file in commands/ exports: it describes the command that it is given, and sets its action. */
export type Register = (command: Command) => void;

export interface CommonFlags {
  global?: boolean;
  json?: boolean;
  dryRun?: boolean;
}

export function describe(command: Command, description: string, ...examples: string[]): Command {
  return command
    .summary(description.split("\n", 1)[0] as string)
    .description(description)
    .addHelpText(
      "after",
      `\nExample${examples.length > 1 ? "s" : ""}:\n${examples.map((example) => `  ${example}`).join("\n")}`,
    );
}

/** Adds the flags of a command that prints data from a memory. */
export const reading = (command: Command): Command =>
  command.option("-g, --global", "use your personal memory").option("--json", "print JSON");

/** Adds the flags of a command that changes a memory. */
export const writing = (command: Command): Command =>
  reading(command).option("--dry-run", "show what would change, and write nothing");

/** The memory that the flags and the working directory select. */
export async function storeFor({ global, dryRun }: CommonFlags): Promise<Store> {
  if (!global) return requireProject(process.cwd());
  const { init, previewStore } = await import("../operations/init.js");
  if (dryRun) return previewStore(personalStore());
  init(personalStore());
  return personalStore();
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
