import { Argument } from "commander";
import type { Host } from "../../assistants/assistant.js";
import { ASSISTANTS } from "../../assistants/assistants.js";
import type { FileChange, SetupResult } from "../../assistants/setup/setup.js";
import { MemoryError } from "../../core/errors.js";
import { findProject, workTreeTop } from "../../store/locate.js";
import { type CommonFlags, describe, type Register } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";

interface Flags extends CommonFlags {
  user?: boolean;
  remove?: boolean;
  yes?: boolean;
}

const NAMES = ASSISTANTS.map(({ name }) => name);

export const register: Register = (command) => {
  describe(
    command,
    "Connect an assistant, or git, to the memory\nRegisters the hooks and the MCP server, and keeps every other setting.",
    "claude-mem setup claude",
    "claude-mem setup gemini --user",
    "claude-mem setup git",
  )
    .addArgument(
      new Argument("[host]", "what to connect; without it, choose among those found").choices([...NAMES, "git"]),
    )
    .option("--user", "for all your projects, in your own settings")
    .option("--remove", "take it out again")
    .option("-y, --yes", "take every assistant that is found, without asking")
    .option("--dry-run", "show what would change, and write nothing")
    .option("--json", "print JSON")
    .action(async (name: string | undefined, flags: Flags) => {
      if (name !== "git") return setUpHosts(name, flags);
      if (flags.user) command.error("error: git is set up for one repository at a time; leave out --user");
      return (await import("../setup-git.js")).runGitSetup(flags);
    });
};

async function setUpHosts(name: string | undefined, flags: Flags): Promise<void> {
  const { findHosts, setup } = await import("../../assistants/setup/setup.js");
  const root = flags.user ? undefined : projectRoot(flags);
  const hosts = name ? ASSISTANTS.filter((host) => host.name === name) : await choose(findHosts(root), flags);
  const results = setup(hosts, { root, remove: flags.remove, dryRun: flags.dryRun });
  if (flags.json) return printJson(results);
  for (const [index, result] of results.entries()) report(hosts[index] as Host, result, flags);
  if (results.length > 0 && !flags.remove && !flags.dryRun) tell("To check that it works: claude-mem doctor");
}

function projectRoot({ remove }: Flags): string {
  // The memory may have been deleted before its hooks.
  const root = findProject(process.cwd())?.root ?? (remove ? workTreeTop(process.cwd()) : undefined);
  if (root) return root;
  throw new MemoryError("no-project", "There is no project memory here or above.", {
    hint: "Run `claude-mem init` in your project first, or add --user for all your projects.",
  });
}

async function choose(found: Host[], { yes, dryRun, remove, user }: Flags): Promise<Host[]> {
  const commandFor = (name: string): string =>
    `claude-mem setup ${name}${user ? " --user" : ""}${remove ? " --remove" : ""}`;
  if (found.length === 0) tell(`No assistant was found. Name one: ${commandFor(NAMES.join("|"))}`);
  if (found.length === 0 || yes || dryRun) return found;
  return (await import("../terminal.js")).withTerminal(async (terminal) => {
    if (!terminal) {
      const offers = found.map(({ name, title }) => `  ${commandFor(name)}    ${title}`);
      tell(["Nothing was changed. Run one of these, or add --yes for all:", ...offers].join("\n"));
      return [];
    }
    const { multiselect, isCancel } = await import("@clack/prompts");
    const chosen = await multiselect({
      input: terminal.input,
      output: terminal.output,
      message: `${remove ? "Disconnect" : "Connect"} which assistants? (space toggles, enter confirms)`,
      options: found.map(({ name, title }) => ({ value: name, label: title })),
      initialValues: found.map(({ name }) => name),
      required: false,
    });
    return isCancel(chosen) ? [] : found.filter(({ name }) => chosen.includes(name));
  });
}

const VERBS: Record<FileChange["action"], [done: string, planned: string]> = {
  created: ["Created", "Would create"],
  updated: ["Updated", "Would update"],
  deleted: ["Deleted", "Would delete"],
  unchanged: ["No change to", "No change to"],
};

function report({ title }: Host, { files, next }: SetupResult, { dryRun, remove }: Flags): void {
  const lines = files.map(({ file, action, holds }) => {
    const detail = action === "unchanged" ? "" : paint.dim(` (${holds.join(" and ")} ${remove ? "removed" : "added"})`);
    return `  ${VERBS[action][dryRun ? 1 : 0]} ${file}${detail}`;
  });
  print([paint.bold(title), ...lines].join("\n"));
  if (next.length > 0 && !dryRun) tell(["Next:", ...next.map((step) => `  ${step}`)].join("\n"));
}
