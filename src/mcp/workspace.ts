import { fileURLToPath } from "node:url";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { findWorkspace } from "../assistants/cursor/workspace.js";
import { attempt } from "../core/errors.js";

const TIMEOUT_MS = 5000;
/** The SDK's own schema refuses the whole list if a root is a bare path. */
const ROOTS = z.object({ roots: z.array(z.object({ uri: z.string() })) });

async function listRoots({ server }: Partial<McpServer> = {}): Promise<string[]> {
  if (!server?.getClientCapabilities()?.roots) return [];
  const { roots } = await server.request({ method: "roots/list" }, ROOTS, { timeout: TIMEOUT_MS });
  return roots.map(({ uri }) => attempt(() => fileURLToPath(uri)) ?? uri);
}

/** Moves to the client's project, as -C would. Before the client has connected, there is no `server` to ask through. */
export async function enterWorkspace(start: string, server?: McpServer): Promise<void> {
  process.chdir(await findWorkspace(start, () => listRoots(server).catch(() => [])));
}
