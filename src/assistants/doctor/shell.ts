import { type SpawnSyncOptionsWithStringEncoding, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { parse } from "node:path";
import type { Setup } from "../assistant.js";
import { findProgram } from "../find-program.js";

const USUAL_SHELLS = process.platform === "win32" ? ["pwsh", "powershell"] : ["/bin/sh"];

/** Runs a line in the shell that the assistant would use. */
export function runInShell(
  { shells = [] }: Setup,
  line: string,
  options: SpawnSyncOptionsWithStringEncoding,
): SpawnSyncReturns<string> {
  const shell = [...shells, ...USUAL_SHELLS].map((name) => name && findProgram(name)).find(Boolean);
  // Without PowerShell, Codex turns to cmd.exe, as Node does.
  if (!shell) return spawnSync(line, { ...options, shell: true });
  const isPowerShell = ["pwsh", "powershell"].includes(parse(shell).name.toLowerCase());
  return spawnSync(shell, isPowerShell ? ["-NoProfile", "-NonInteractive", "-Command", line] : ["-c", line], options);
}
