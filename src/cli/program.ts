import { Command, CommanderError } from "commander";
import { describeError, MemoryError } from "../core/errors.js";
import { useUserLanguage } from "../write/open.js";
import type { Register } from "./command.js";
import { loadColours, paint, print, tell } from "./output.js";

/** Each name is a file in commands/. */
const GROUPS: Record<string, readonly string[]> = {
  "Every day:": ["inject", "apply", "search"],
  "Getting started:": ["init", "import", "setup", "doctor"],
  "Changing entries:": ["add", "update", "remove", "pin", "unpin", "summary", "edit", "undo"],
  "Looking:": ["list", "status", "log", "ui"],
  "Reviewing what assistants propose:": ["inbox", "review", "extract", "watch"],
  "Upkeep:": ["check", "archive", "restore", "purge", "resolve", "export"],
  "Run by other programs:": ["hook", "mcp", "merge-driver"],
};

/** Loads only the command that is asked for, unless help or a suggestion needs them all. */
async function createProgram(asked?: string): Promise<Command> {
  const program = new Command("claude-mem")
    .description("Project memory for coding assistants, in one Markdown file.")
    .version(VERSION)
    .option("-C <dir>", "run as if started in this folder")
    .addHelpText(
      "after",
      "\nExample:\n  claude-mem inject | pbcopy    before a chat\n  pbpaste | claude-mem apply    after it",
    )
    .helpCommand(false)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: print, writeErr: tell, getOutHasColors: () => false, getErrHasColors: () => false })
    .exitOverride()
    .on("option:C", changeFolder);
  const isKnown = Object.values(GROUPS).some((names) => names.includes(asked ?? ""));
  for (const [group, names] of Object.entries(GROUPS)) {
    for (const name of names.filter((name) => !isKnown || name === asked)) {
      const { register } = (await import(`./commands/${name}.ts`)) as { register: Register };
      register(
        program.command(name).helpGroup(group).showHelpAfterError(`Run \`claude-mem ${name} --help\` for an example.`),
      );
    }
  }
  if (!isKnown) (await import("./completion.js")).addCompletion(program);
  return program;
}

function changeFolder(folder: string): void {
  try {
    if (folder) process.chdir(folder);
  } catch {
    throw new MemoryError("no-folder", `Cannot enter the folder ${folder}.`, { hint: "Check the path given to -C." });
  }
}

/** A sentence that starts with a dash, such as "--force is banned", is text. The space hides it from the option parser. */
const asText = (argument: string): string => (/^-[^=\s]*\s/.test(argument) ? ` ${argument}` : argument);

/** Runs the CLI. Exit 0: done; 1: refused, or a check failed; 2: wrong usage. */
export async function run(given: readonly string[]): Promise<void> {
  useUserLanguage();
  try {
    const args = given[0] === "help" ? [...given.slice(1), "--help"] : given.map(asText);
    const at = args.findIndex((argument, index) => !argument.startsWith("-") && args[index - 1] !== "-C");
    // `claude-mem --global add …` means what it says, though the flag is the command's.
    const early: string[] = args
      .slice(0, Math.max(0, at))
      .filter((argument) => argument === "--global" || argument === "-g");
    const ordered = [
      ...args.slice(0, at + 1).filter((argument) => !early.includes(argument)),
      ...early,
      ...args.slice(at + 1),
    ];
    await loadColours();
    await (await createProgram(args[at])).parseAsync(ordered, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    process.exitCode = 1;
    tell(`${paint.red("error:")} ${describeError(error)}`);
    if (process.env.CMEM_DEBUG && error instanceof Error) tell(error.stack ?? "");
  }
}
