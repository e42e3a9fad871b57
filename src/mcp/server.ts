import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import { describeError } from "../core/errors.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";
import { printable } from "../core/text.js";
import { browse, change, recall, wholeMemory } from "./answers.js";

/** Asked at each call: a server set up for the user also starts outside any project, and before `init`. */
type FindStore = () => Promise<Store>;

// Hosts defer tool descriptions but always send this, so it says when to call them. Codex sends only its first line.
const INSTRUCTIONS = [
  "The project's shared memory. Call recall before you decide something that may have been settled, or when the user refers to earlier work; call remember when the user confirms a lasting fact.",
  "It holds decisions, conventions, progress and pitfalls, and recall also finds archived ones. If you have not been shown the memory, call recall with no query.",
  "When a fact changes, call update; when it stops being true, forget. Never store secrets, guesses or code listings.",
].join("\n");

const id = z.string().describe("The entry's id, as shown in brackets, such as 3fa2c1.");
const text = z.string().max(MAX_MEMORY_BYTES);
const tags = z.array(z.string()).optional().describe("A few topic words.");
// Nothing is destroyed: whatever leaves the memory is archived.
const WRITES = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };

function createServer(findStore: FindStore): McpServer {
  const server = new McpServer({ name: "claude-mem", version: VERSION }, { instructions: INSTRUCTIONS });
  const answer = async (action: (store: Store) => Promise<string>): Promise<CallToolResult> => {
    try {
      return { content: [{ type: "text", text: await action(await findStore()) }] };
    } catch (error) {
      return { content: [{ type: "text", text: printable(describeError(error)) }], isError: true };
    }
  };

  server.registerTool(
    "recall",
    {
      description:
        "Search the project's memory and its archive by keywords, in English or Chinese. Gives the best entries with their ids. With no query, gives the whole current memory.",
      inputSchema: z.object({
        query: text.optional().describe("Plain words that the entry would hold."),
        limit: z.int().min(1).max(100).optional().describe("How many entries; 5 by default."),
        section: z.enum(SECTIONS).optional().describe("Search only this section."),
        tag: z.string().optional().describe("Search only entries with this tag."),
        all: z.boolean().optional().describe("Also search entries that were replaced or forgotten."),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ query = "", ...options }) =>
      answer((store) => (query.trim() ? recall(store, query, options) : browse(store, options))),
  );
  server.registerTool(
    "remember",
    {
      description:
        "Save one short, confirmed fact for later sessions. If an entry already covers the matter, use update instead. Secrets are refused.",
      inputSchema: z.object({
        section: z
          .enum(SECTIONS)
          .describe(
            "overview: what the project is. conventions: decisions, constraints, preferences. progress: where the work stands, where things live. issues: pitfalls and workarounds. summary: what this chat settled; replaces the last one.",
          ),
        text: text.describe("One fact that stands on its own, in about 30 words, in the memory's language."),
        tags,
      }),
      annotations: WRITES,
    },
    ({ section, ...fact }) =>
      answer((store) =>
        change(store, {
          ...fact,
          source: "mcp",
          ...(section === "summary" ? { op: section } : { op: "add", section }),
        }),
      ),
  );
  server.registerTool(
    "update",
    {
      description: "Replace an entry whose fact has changed. The old text is archived, and the entry gets a new id.",
      inputSchema: z.object({ id, text: text.describe("The whole fact as it is now."), tags }),
      annotations: WRITES,
    },
    (fact) => answer((store) => change(store, { op: "update", ...fact, source: "mcp" })),
  );
  const byId = [
    [
      "forget",
      "remove",
      "Take out an entry that is wrong or no longer true. It is archived, and restore brings it back.",
    ],
    ["restore", "restore", "Bring an archived or forgotten entry back into the memory. Find its id with recall."],
  ] as const;
  for (const [name, op, description] of byId) {
    server.registerTool(name, { description, inputSchema: z.object({ id }), annotations: WRITES }, ({ id }) =>
      answer((store) => change(store, { op, id })),
    );
  }

  const mimeType = "text/markdown";
  server.registerResource(
    "memory",
    "memory://current",
    { title: "Project memory", description: "The whole current memory, each entry with its id.", mimeType },
    async ({ href }) => {
      try {
        return { contents: [{ uri: href, mimeType, text: await wholeMemory(await findStore()) }] };
      } catch (error) {
        throw new Error(printable(describeError(error)));
      }
    },
  );
  return server;
}

/** Serves until the client closes standard input. */
export function serve(findStore: FindStore, onerror: (error: Error) => void): void {
  serveStdio(() => createServer(findStore), { onerror });
}
