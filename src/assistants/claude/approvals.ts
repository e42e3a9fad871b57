import { type JsonPath, removeFromList } from "../../format/json-edit.js";

/** Takes out the answers given about `servers` and their tools. Another server of that name would inherit them. */
export function removeApprovals(text: string, servers: readonly string[], parent: JsonPath = []): string {
  const isOurTool = (rule: string): boolean => servers.some((name) => `${rule}__`.startsWith(`mcp__${name}__`));
  const isOurServer = (name: string): boolean => servers.includes(name);
  let rest = removeFromList(text, [...parent, "permissions", "allow"], isOurTool);
  rest = removeFromList(rest, [...parent, "enabledMcpjsonServers"], isOurServer);
  return removeFromList(rest, [...parent, "disabledMcpjsonServers"], isOurServer);
}
