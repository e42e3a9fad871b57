import { join } from "node:path";
import { type LoadedFile, listFoldersDown, readFiles } from "../instructions.js";
import { userFolder } from "./sources.js";

const NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];

export function listLoadedFiles(folder: string): LoadedFile[] {
  const own = readFiles(listFoldersDown(folder).flatMap((parent) => NAMES.map((name) => join(parent, name))));
  const shared = own.length === 0 ? [join(folder, "AGENTS.md")] : [];
  return [...own, ...readFiles([join(userFolder(), "CLAUDE.md"), ...shared])];
}
