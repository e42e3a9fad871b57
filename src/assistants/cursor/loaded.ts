import { join } from "node:path";
import { type LoadedFile, readFiles } from "../instructions.js";

export const listLoadedFiles = (folder: string): LoadedFile[] => readFiles([join(folder, "AGENTS.md")]);
