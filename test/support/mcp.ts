import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { BIN } from "./repo.js";

export async function connect(repo) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: repo.dir, env: repo.env }),
  );
  onTestFinished(() => client.close());
  const call = async (name, values = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: values });
    return `${isError ? "ERROR " : ""}${content[0].text}`;
  };
  return { client, call };
}
