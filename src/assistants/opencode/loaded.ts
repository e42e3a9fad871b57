import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { workTreeTop } from "../../store/locate.js";
import { type LoadedFile, listFoldersDown, readFiles } from "../instructions.js";
import { userFolder } from "./sources.js";

/** The files of the first group that has any. */
const findFirst = (groups: string[][]): string[] => groups.find((paths) => paths.some(existsSync)) ?? [];

export function listLoadedFiles(folder: string): LoadedFile[] {
  const { env } = process;
  const readsClaudes = !env.OPENCODE_DISABLE_CLAUDE_CODE && !env.OPENCODE_DISABLE_CLAUDE_CODE_PROMPT;
  const user = [[join(userFolder(), "AGENTS.md")], readsClaudes ? [join(homedir(), ".claude/CLAUDE.md")] : []];
  const top = workTreeTop(folder);
  // Outside a repository it looks up to the root of the disk.
  const folders = env.OPENCODE_DISABLE_PROJECT_CONFIG ? [] : listFoldersDown(folder, top);
  const names = readsClaudes ? ["AGENTS.md", "CLAUDE.md"] : ["AGENTS.md"];
  const project = names.map((name) => folders.map((parent) => join(parent, name)));
  return readFiles([...findFirst(user), ...findFirst(project)]);
}
