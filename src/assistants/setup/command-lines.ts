// The lines that `setup` writes. An assistant that is started from a desktop icon lacks what the shell's profile adds to
// the PATH. So in the user's own settings a line begins with a fallback: the folders of Node and of our program, which
// count only if the PATH lacks one of the two. On Windows the desktop has the same PATH as a terminal.
import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { BARE_HOOK_COMMAND, BIN_NAME, HOOK_COMMAND, type Scope, type Setup } from "../assistant.js";
import { findProgram } from "../find-program.js";

/** What release 0.1.0 wrote. PowerShell 5 cannot parse it. */
export const OLD_HOOK_COMMAND = `${BARE_HOOK_COMMAND} || exit 0`;
export const STANDARD_HOOK_COMMANDS = [HOOK_COMMAND, OLD_HOOK_COMMAND, BARE_HOOK_COMMAND];
/** Starts the MCP server from a shell. */
export const SERVER_LINE = `exec ${BIN_NAME} mcp`;

const FALLBACK_START = `hash node ${BIN_NAME} 2>/dev/null || export PATH='`;
const FALLBACK_END = `':"$PATH"; `;
const QUOTE = `'\\''`;

/** A line's fallback, as a PATH, and the command after it. */
export function splitLine(line: string): { fallback?: string; command: string } {
  const end = line.indexOf(FALLBACK_END);
  if (!line.startsWith(FALLBACK_START) || end < 0) return { command: line };
  const fallback = line.slice(FALLBACK_START.length, end).replaceAll(QUOTE, "'");
  return { fallback, command: line.slice(end + FALLBACK_END.length) };
}

/** Whether a fallback still has Node, and the copy of our program that a terminal runs. */
function isCurrent(fallback: string): boolean {
  const [recorded, own] = [findProgram(BIN_NAME, fallback), findProgram(BIN_NAME)];
  if (!recorded || !findProgram("node", fallback)) return false;
  return !own || realpathSync(own) === realpathSync(recorded);
}

function findFallback(): string | undefined {
  const own = findProgram(BIN_NAME);
  if (!own) return undefined;
  // Homebrew's link on the PATH outlasts an upgrade, and Node's real folder does not. With fnm it is the other way round.
  const programs = [own, findProgram("node") ?? process.execPath, process.execPath];
  return [...new Set(programs.map((program) => dirname(program)))].join(":");
}

/** The line that runs `command`. The fallback of the `present` line stays while it is current, as Codex's trust then does. */
export function buildLine(command: string, scope: Scope, present = ""): string {
  if (scope === "project" || process.platform === "win32") return command;
  const kept = splitLine(present).fallback;
  const fallback = kept && isCurrent(kept) ? kept : findFallback();
  return fallback ? FALLBACK_START + fallback.replaceAll("'", QUOTE) + FALLBACK_END + command : command;
}

/** What `setup` makes of a hook's line. One that the user has adapted stays as it is. */
export function renewHookLine({ hookCommand = HOOK_COMMAND }: Setup, line: string, scope: Scope): string {
  const isFromSetup = [hookCommand, HOOK_COMMAND, OLD_HOOK_COMMAND].includes(splitLine(line).command);
  return isFromSetup ? buildLine(hookCommand, scope, line) : line;
}
