import { join } from "node:path";
import { workTreeTop } from "../../store/locate.js";
import { type LoadedFile, listFoldersDown, readFiles } from "../instructions.js";
import { userFolder } from "./sources.js";

export const listLoadedFiles = (folder: string): LoadedFile[] =>
  readFiles(
    [userFolder(), ...listFoldersDown(folder, workTreeTop(folder) ?? folder)].map((parent) =>
      join(parent, "GEMINI.md"),
    ),
  );
