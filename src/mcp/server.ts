import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import { readLanguage } from "../context/language.js";
import { describeError } from "../core/errors.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import type { Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";
import { printable } from "../core/text.js";
import { localized } from "../messages/catalogue.js";
import type { Language } from "../messages/language.js";
import { say } from "../messages/mcp.js";
import { applyOperation, browse, readWholeMemory, recall } from "./answers.js";
import { enterWorkspace } from "./workspace.js";

/** Asked at each call: a server set up for the user also starts outside any project, and before `init`. */
type FindStore = (options?: { creates: boolean }) => Promise<Store>;
type Action = (store: Store, language: Language) => Promise<string>;

// Nothing is destroyed: whatever leaves the memory is archived.
const WRITES = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };

async function createServer(findStore: FindStore, start?: string): Promise<McpServer> {
  if (start) await enterWorkspace(start);
  // English where there is no memory.
  const found = findStore({ creates: false }).then(readLanguage);
  const words = localized(say, await found.catch(() => "en" as const));
  const { tools, inputs } = words;
  const server = new McpServer({ name: "claude-mem", version: VERSION }, { instructions: words.instructions() });
  /** The SDK gives the model the message of what a tool or a resource throws. */
  const run = async (action: Action): Promise<string> => {
    let language: Language = "en";
    try {
      if (start) await enterWorkspace(start, server);
      const store = await findStore();
      language = await readLanguage(store);
      return await action(store, language);
    } catch (error) {
      throw new Error(printable(describeError(error, language)));
    }
  };
  const answer = async (action: Action): Promise<CallToolResult> => ({
    content: [{ type: "text", text: await run(action) }],
  });
  const write = (operation: Operation): Promise<CallToolResult> =>
    answer((store, language) => applyOperation(store, language, operation));
  const writingTool = <Shape extends z.ZodRawShape>(name: keyof typeof tools, shape: Shape) => ({
    description: tools[name](),
    inputSchema: z.object(shape),
    annotations: WRITES,
  });

  const id = z.string().describe(inputs.id());
  const text = z.string().max(MAX_MEMORY_BYTES);
  const tags = z.array(z.string()).optional().describe(inputs.tags());
  const paths = z.array(z.string()).optional().describe(inputs.paths());
  const section = z.enum(SECTIONS);
  server.registerTool(
    "recall",
    {
      description: tools.recall(),
      inputSchema: z.object({
        query: text.optional().describe(inputs.query()),
        paths: z.array(z.string()).optional().describe(inputs.workPaths()),
        limit: z.int().min(1).max(100).optional().describe(inputs.limit()),
        section: section.optional().describe(inputs.onlySection()),
        tag: z.string().optional().describe(inputs.onlyTag()),
        all: z.boolean().optional().describe(inputs.all()),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ query = "", ...options }) =>
      answer((store, language) =>
        query.trim() || options.paths?.length ? recall(store, language, query, options) : browse(store, options),
      ),
  );
  const newFact = { section: section.describe(inputs.section()), text: text.describe(inputs.text()), tags, paths };
  server.registerTool("remember", writingTool("remember", newFact), ({ section, ...fact }) =>
    write({ ...fact, source: "mcp", ...(section === "summary" ? { op: section } : { op: "add", section }) }),
  );
  server.registerTool(
    "update",
    writingTool("update", { id, text: text.optional().describe(inputs.newText()), tags, paths }),
    ({ text = "", ...fields }) => write({ op: "update", text, ...fields, source: "mcp" }),
  );
  server.registerTool("forget", writingTool("forget", { id }), ({ id }) => write({ op: "remove", id }));
  server.registerTool("restore", writingTool("restore", { id }), ({ id }) => write({ op: "restore", id }));

  const mimeType = "text/markdown";
  const resource = { title: words.resourceTitle(), description: words.resource(), mimeType };
  server.registerResource("memory", "memory://current", resource, async ({ href }) => ({
    contents: [{ uri: href, mimeType, text: await run(readWholeMemory) }],
  }));
  return server;
}

/** Serves until the client closes standard input. With `followsClient`, the client may say where the project is. */
export function serve(findStore: FindStore, onerror: (error: Error) => void, followsClient: boolean): void {
  const start = followsClient ? process.cwd() : undefined;
  serveStdio(() => createServer(findStore, start), { onerror });
}
