import { type JsonPath, removeFromList } from "../../format/json-edit.js";

/** Takes out the answers given about `servers` and their tools. Another server of that name would inherit them. */
export function removeApprovals(text: string, servers: readonly string[], parent: JsonPath = []): string {
  const isOurTool = (rule: string): boolean => servers.some((name) => `${rule}__`.startsWith(`mcp__${name}__`));
  return ["enabledMcpjsonServers", "disabledMcpjsonServers"].reduce(
    (now, key) => removeFromList(now, [...parent, key], (name) => servers.includes(name)),
    removeFromList(text, [...parent, "permissions", "allow"], isOurTool),
  );
}
