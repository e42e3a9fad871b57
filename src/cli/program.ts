import { type Command, CommanderError } from "commander";
import { describeError, MemoryError } from "../core/errors.js";
import { say } from "../messages/cli.js";
import { help } from "../messages/cli-help.js";
import { useUserLanguage } from "../write/open.js";
import type { Register } from "./command.js";
import { LocalizedCommand } from "./localized-command.js";
import { loadColours, paint, print, tell } from "./output.js";

/** Each name is a file in commands/. */
const GROUPS: [title: () => string, names: string[]][] = [
  [help.groups.daily, ["inject", "apply", "search"]],
  [help.groups.starting, ["init", "import", "setup", "doctor"]],
  [help.groups.changing, ["add", "update", "remove", "pin", "unpin", "summary", "edit", "undo"]],
  [help.groups.looking, ["list", "status", "log", "ui"]],
  [help.groups.reviewing, ["inbox", "review", "extract", "watch"]],
  [help.groups.upkeep, ["check", "tidy", "archive", "restore", "purge", "resolve", "export"]],
  [help.groups.programs, ["hook", "mcp", "merge-driver"]],
];

/** Loads only the command that is asked for, unless help or a suggestion needs them all. */
async function createProgram(asked = ""): Promise<Command> {
  const program = new LocalizedCommand("claude-mem")
    .description(help.program())
    .version(VERSION, undefined, help.options.version())
    .option("-C <dir>", help.options.folder())
    .helpOption(undefined, help.options.help())
    .addHelpText("after", `\n${help.programExample()}`)
    .helpCommand(false)
    .configureOutput({ writeOut: print, writeErr: tell, getOutHasColors: () => false, getErrHasColors: () => false })
    .exitOverride()
    .on("option:C", changeFolder);
  const isKnown = GROUPS.some(([, names]) => names.includes(asked));
  for (const [title, names] of GROUPS) {
    for (const name of names.filter((name) => !isKnown || name === asked)) {
      const { register } = (await import(`./commands/${name}.ts`)) as { register: Register };
      register(program.command(name).helpGroup(title()).showHelpAfterError(help.usage.seeHelp({ name })));
    }
  }
  if (!isKnown) (await import("./completion.js")).addCompletion(program);
  return program;
}

function changeFolder(folder: string): void {
  try {
    if (folder) process.chdir(folder);
  } catch {
    throw new MemoryError("no-folder", say.noFolder({ folder }));
  }
}

/** A sentence that starts with a dash, such as "--force is banned", is text. The space hides it from the option parser. */
const markAsText = (argument: string): string => (/^-[^=\s]*\s/.test(argument) ? ` ${argument}` : argument);

/** Runs the CLI. Exit 0: done; 1: refused, or a check failed; 2: wrong usage. */
export async function run(given: readonly string[]): Promise<void> {
  useUserLanguage();
  try {
    const args = given[0] === "help" ? [...given.slice(1), "--help"] : given.map(markAsText);
    const at = args.findIndex((argument, index) => !argument.startsWith("-") && args[index - 1] !== "-C");
    // --global is the command's flag, so in `claude-mem --global add …` it moves behind the command's name.
    const isEarly = (argument: string, index: number): boolean => index < at && ["--global", "-g"].includes(argument);
    const ordered = args.toSpliced(at + 1, 0, ...args.filter(isEarly)).filter((item, index) => !isEarly(item, index));
    await loadColours();
    await (await createProgram(args[at])).parseAsync(ordered, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    process.exitCode = 1;
    tell(say.error({ label: paint.red(say.errorLabel()), text: describeError(error) }));
    if (process.env.CMEM_DEBUG && error instanceof Error) tell(error.stack ?? "");
  }
}
