// Cursor starts the servers of the user's own settings in the home folder, whatever project is open.
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { readPath } from "../assistants/cursor/tool-use.js";
import { attempt } from "../core/errors.js";
import { findProject, realPath } from "../store/locate.js";

const TIMEOUT_MS = 5000;
/** The SDK's own schema refuses the whole list if a root is a bare path. */
const ROOTS = z.object({ roots: z.array(z.object({ uri: z.string() })) });

/** The client's roots. Without them, as before it has connected, the folders that Cursor names in a variable. */
async function listFolders({ server }: Partial<McpServer> = {}): Promise<string[]> {
  const ask = async (): Promise<string[]> => {
    if (!server?.getClientCapabilities()?.roots) return [];
    const { roots } = await server.request({ method: "roots/list" }, ROOTS, { timeout: TIMEOUT_MS });
    return roots.map(({ uri }) => attempt(() => fileURLToPath(uri)) ?? uri);
  };
  const roots = await ask().catch(() => []);
  const named = process.env.WORKSPACE_FOLDER_PATHS ?? "";
  // Commas divide its folders, and may also be part of a name.
  return (roots.length > 0 ? roots : [named, ...named.split(",")]).map(readPath).filter(isAbsolute);
}

/** Moves to the first of the client's folders that has a memory, unless the server's `start` is in a project. */
export async function enterWorkspace(start: string, server?: McpServer): Promise<void> {
  const isInProject = realPath(start) !== realPath(homedir()) && findProject(start) !== undefined;
  const folders = isInProject ? [] : await listFolders(server);
  process.chdir(folders.find((folder) => attempt(() => findProject(folder))) ?? start);
}
