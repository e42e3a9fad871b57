// Cursor starts the MCP servers of the user's own settings in the home folder, whatever project is open.
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { attempt } from "../../core/errors.js";
import { findProject, realPath } from "../../store/locate.js";
import { readPath } from "./tool-use.js";

const hasProject = (folder: string): boolean => attempt(() => findProject(folder)) !== undefined;

/** The first of the client's folders that has a memory, unless the server's `start` is in a project. */
export async function findWorkspace(start: string, listRoots: () => Promise<string[]>): Promise<string> {
  if (realPath(start) !== realPath(homedir()) && hasProject(start)) return start;
  const roots = await listRoots();
  // Commas divide the folders in its variable, and may also be part of a name.
  const named = process.env.WORKSPACE_FOLDER_PATHS ?? "";
  const folders = roots.length > 0 ? roots : [named, ...named.split(",")];
  return folders.map(readPath).filter(isAbsolute).find(hasProject) ?? start;
}
