import tab from "@bomb.sh/tab/commander";
import type { Command } from "commander";
import { SECTIONS } from "../core/section.js";
import { help } from "../messages/cli-help.js";
import { describe } from "./command.js";

/** Adds `complete`, which prints a shell's completion script and answers that script's questions. */
export function addCompletion(program: Command): void {
  for (const [name, command] of tab(program).commands) {
    if (name === "complete") command.description = help.complete.brief();
    const section = command.arguments.get("section") ?? command.options.get("section");
    if (section)
      section.handler = (complete: (value: string, description: string) => void) =>
        SECTIONS.forEach((name) => void complete(name, ""));
  }
  const complete = program.commands.at(-1) as Command;
  describe(complete, help.complete.about(), "source <(claude-mem complete zsh)").helpGroup(help.groups.starting());
  for (const shell of complete.registeredArguments) shell.description = help.complete.shell();
}
