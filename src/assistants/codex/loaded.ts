import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { workTreeTop } from "../../store/locate.js";
import { type LoadedFile, listFoldersDown, readFiles, readSmallFile } from "../instructions.js";
import { userFolder } from "./sources.js";

const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_MAX_BYTES = 32 * 1024;

export function listLoadedFiles(folder: string): LoadedFile[] {
  const top = workTreeTop(folder) ?? folder;
  const folders = listFoldersDown(folder, top);
  const user = userFolder();
  const files = readFiles(NAMES.map((name) => join(user, name))).slice(0, 1);
  // Searched as text, since a TOML parser would cost more than the rest of the hook.
  const userConfig = readSmallFile(join(user, "config.toml"));
  const isUntrusted = userConfig
    .split("\n[")
    .some((table) => table.includes("untrusted") && table.includes(basename(top)));
  const configs = [userConfig, ...folders.map((parent) => readSmallFile(join(parent, ".codex/config.toml")))];
  if (isUntrusted || configs.some((config) => config.includes("project_root_markers"))) return files;

  // The project's files share one cap, from the top down.
  let room = readMaxBytes(configs);
  for (const parent of folders) {
    const path = NAMES.map((name) => join(parent, name)).find((path) => existsSync(path));
    if (!path) continue;
    const bytes = Buffer.from(readSmallFile(path));
    // A file that we cannot read may use up all the room.
    if (bytes.length === 0 || room <= 0) break;
    files.push({ path, text: bytes.toString("utf8", 0, room) });
    room -= bytes.length;
  }
  return files;
}

/** The lowest cap that may apply. One inside a table, such as a profile, may not be in force, so it raises nothing. */
function readMaxBytes(configs: string[]): number {
  const findCaps = (text: string): number[] =>
    text
      .split("\n")
      .filter((line) => line.trimStart().startsWith("project_doc_max_bytes"))
      .map((line) => Number.parseInt(line.slice(line.indexOf("=") + 1).replaceAll("_", ""), 10) || 0);
  const isSet = configs.some((config) => findCaps(`\n${config}`.split("\n[", 1)[0] as string).length > 0);
  return configs.flatMap(findCaps).reduce((low, cap) => Math.min(low, cap), isSet ? Infinity : DEFAULT_MAX_BYTES);
}
