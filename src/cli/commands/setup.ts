import { Argument } from "commander";
import type { WithSetup } from "../../assistants/assistant.js";
import { ASSISTANTS, loadSetups } from "../../assistants/assistants.js";
import type { SetupResult } from "../../assistants/setup/setup.js";
import { localize } from "../../messages/catalogue.js";
import { setup as say } from "../../messages/cli-assistants.js";
import { help } from "../../messages/cli-help.js";
import { say as sayOfGit } from "../../messages/git-setup.js";
import { type CommonFlags, describe, type Register } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";

interface Flags extends CommonFlags {
  user?: boolean;
  remove?: boolean;
  yes?: boolean;
  pullRequests?: boolean;
}

const NAMES = ASSISTANTS.map(({ name }) => name);

export const register: Register = (command) => {
  describe(command, say.help(), "claude-mem setup claude", "claude-mem setup gemini --user", "claude-mem setup git")
    .addArgument(new Argument("[host]", say.name()).choices([...NAMES, "git"]))
    .option("--user", say.user())
    .option("--pull-requests", localize(sayOfGit.pullRequests()))
    .option("--remove", say.remove())
    .option("-y, --yes", say.yes())
    .option("--dry-run", help.options.dryRun())
    .option("--json", help.options.json())
    .action(async (name: string | undefined, flags: Flags) => {
      if (name !== "git" && flags.pullRequests) command.error(localize(sayOfGit.pullRequestsForGit()));
      if (name !== "git") return setUpAssistants(name, flags);
      if (flags.user) command.error(say.gitForUser());
      return (await import("../setup-git.js")).runGitSetup(flags);
    });
};

async function setUpAssistants(name: string | undefined, flags: Flags): Promise<void> {
  const { findAssistants, findRoot, setup } = await import("../../assistants/setup/setup.js");
  const root = flags.user ? undefined : findRoot(process.cwd(), flags.remove);
  const named = ASSISTANTS.filter((assistant) => assistant.name === name);
  const assistants = name ? await loadSetups(named) : await choose(await findAssistants(root), flags);
  const others = await loadSetups(ASSISTANTS.filter((other) => assistants.every(({ name }) => name !== other.name)));
  const results = await setup(assistants, { root, others, remove: flags.remove, dryRun: flags.dryRun });
  if (flags.json) return printJson(results);
  for (const [index, result] of results.entries()) report(assistants[index] as WithSetup, result, flags);
  if (results.length > 0 && !flags.remove && !flags.dryRun) tell(say.check());
}

async function choose(found: WithSetup[], { yes, dryRun, remove, user }: Flags): Promise<WithSetup[]> {
  const buildCommand = (name: string): string =>
    `claude-mem setup ${name}${user ? " --user" : ""}${remove ? " --remove" : ""}`;
  if (found.length === 0) tell(say.noneFound({ command: buildCommand(NAMES.join("|")) }));
  if (found.length === 0 || yes || dryRun) return found;
  return (await import("../terminal.js")).withTerminal(async (terminal) => {
    if (!terminal) {
      const offers = found.map(({ name, title }) => `  ${buildCommand(name)}    ${title}`);
      tell([say.offer(), ...offers].join("\n"));
      return [];
    }
    const titles = Object.fromEntries(found.map(({ name, title }) => [name, title]));
    const chosen = await terminal.chooseMany(remove ? say.chooseToRemove() : say.choose(), titles);
    return found.filter(({ name }) => chosen?.includes(name));
  });
}

function nameParts(holds: readonly string[]): keyof typeof say.parts {
  if (holds.length === 0) return "approvals";
  if (holds.length > 1) return "both";
  return holds.includes("hooks") ? "hooks" : "server";
}

function report({ title }: WithSetup, { files, next }: SetupResult, { dryRun, remove }: Flags): void {
  const lines = files.map(({ file, action, holds }) => {
    if (action === "unchanged") return `  ${say.unchanged({ file })}`;
    const parts = say.parts[nameParts(holds)]();
    const detail = remove ? say.removed({ parts }) : say.added({ parts });
    return `  ${(dryRun ? say.planned : say.done)[action]({ file })}${paint.dim(detail)}`;
  });
  print([paint.bold(title), ...lines].join("\n"));
  if (next.length > 0 && !dryRun)
    tell([say.next(), ...next.map((step) => `  ${localize(step).replaceAll("\n", "\n  ")}`)].join("\n"));
}
