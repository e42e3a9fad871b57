import { join } from "node:path";
import { workTreeTop } from "../../store/locate.js";
import { type LoadedFile, listFoldersDown, readFiles } from "../instructions.js";
import { userFolder } from "./sources.js";

export const listLoadedFiles = (folder: string): LoadedFile[] =>
  [userFolder(), ...listFoldersDown(folder, workTreeTop(folder) ?? folder)].flatMap((parent) =>
    readFiles([join(parent, "AGENTS.override.md"), join(parent, "AGENTS.md")]).slice(0, 1),
  );
