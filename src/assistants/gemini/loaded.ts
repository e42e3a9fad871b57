import { join } from "node:path";
import { asObject, asText } from "../../core/json.js";
import { workTreeTop } from "../../store/locate.js";
import { type LoadedFile, listFoldersDown, readFiles, readJsonSettings, readWithImports } from "../instructions.js";
import { userFolder } from "./sources.js";

const IMPORT_DEPTH = 5;
const MAX_NAMES = 10;

export function listLoadedFiles(folder: string): LoadedFile[] {
  const user = userFolder();
  const [own, project] = [user, join(folder, ".gemini")].map((parent) =>
    readJsonSettings(join(parent, "settings.json")),
  );
  // It allows comments in its settings. A project's file that we cannot parse may override anything of the user's.
  const context = project ? { ...asObject(own?.context), ...asObject(project.context) } : {};
  // `fileName` adds to the usual name.
  const names = [...new Set(["GEMINI.md", ...[context.fileName ?? []].flat().map(asText)])].slice(0, MAX_NAMES);
  const top = context.memoryBoundaryMarkers ? folder : (workTreeTop(folder) ?? folder);
  const listIn = (parent: string): string[] => names.map((name) => join(parent, name));
  return [
    ...readFiles(listIn(user)),
    ...readWithImports(listFoldersDown(folder, top).flatMap(listIn), { depth: IMPORT_DEPTH, within: top }),
  ];
}
