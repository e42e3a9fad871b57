import { join } from "node:path";
import { type LoadedFile, listRules, readFiles, readFrontMatter } from "../instructions.js";

const isAlwaysApplied = ({ text }: LoadedFile): boolean =>
  readFrontMatter(text).some((line) => line.trimEnd() === "alwaysApply: true");

export const listLoadedFiles = (folder: string): LoadedFile[] => [
  ...readFiles([join(folder, "AGENTS.md")]),
  ...readFiles(listRules(join(folder, ".cursor/rules"), ".mdc")).filter(isAlwaysApplied),
];
