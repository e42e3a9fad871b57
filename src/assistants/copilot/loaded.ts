import { join } from "node:path";
import { workTreeTop } from "../../store/locate.js";
import {
  type LoadedFile,
  listFoldersDown,
  listRules,
  readFiles,
  readFrontMatter,
  readWithImports,
} from "../instructions.js";
import { listInstructions, userFolder } from "./sources.js";

/** These may import others, and GEMINI.md may not. */
const NAMES = [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md"];
const IMPORT_DEPTH = 2;
const FOR_ALL_FILES = ['applyTo: "**"', "applyTo: '**'"];

const isAlwaysApplied = ({ text }: LoadedFile): boolean =>
  readFrontMatter(text)
    .filter((line) => ["applyTo", "paths", "excludeAgent"].some((key) => line.includes(key)))
    .every((line) => FOR_ALL_FILES.includes(line.trimEnd()));

export function listLoadedFiles(folder: string): LoadedFile[] {
  const top = workTreeTop(folder) ?? folder;
  const listBelowTop = (...names: string[]): string[] =>
    listFoldersDown(folder, top).flatMap((parent) => names.map((name) => join(parent, name)));
  const rules = [
    ...[userFolder(), join(top, ".github")].flatMap(listInstructions),
    ...listRules(join(top, ".claude/rules"), ".md"),
  ];
  return [
    ...readFiles([join(userFolder(), "copilot-instructions.md"), ...listBelowTop("GEMINI.md")]),
    ...readWithImports(listBelowTop(...NAMES), { depth: IMPORT_DEPTH, within: top }),
    ...readFiles(rules).filter(isAlwaysApplied),
  ];
}
