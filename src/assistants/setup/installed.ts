import { asList, asObject, asText, type JsonObject } from "../../core/json.js";
import { type JsonPath, parseJsonc } from "../../format/json-edit.js";
import { BIN_NAME, type WithSetup } from "../assistant.js";
import { listHookFiles, loadSetups } from "../assistants.js";
import { readSmallFile } from "../instructions.js";
import { isPlugin, parsePlugin } from "./plugin.js";

export interface InstalledHook {
  event: string;
  command: string;
  path: JsonPath;
}

/** Also as users adapt it, with a full path or through npx. */
const OUR_PROGRAM = String.raw`(?:^|[\s"'/\\])${BIN_NAME}(?:\.cmd|@\S+|[/\\]bin[/\\]claude-mem\.js)?["']?\s+`;
export const runsOurs = (command: string, subcommand: string): boolean =>
  new RegExp(`${OUR_PROGRAM}${subcommand}(?![\\w-])`).test(command);

/** Our hooks in a file, whether its lists hold commands or groups of them. */
export function findHooks(config: JsonObject): InstalledHook[] {
  const search = (event: string, list: unknown, path: JsonPath): InstalledHook[] =>
    asList(list).flatMap((item, index) => {
      const { command, hooks } = asObject(item);
      return runsOurs(asText(command), "hook")
        ? [{ event, command: asText(command), path: [...path, index] }]
        : search(event, hooks, [...path, index, "hooks"]);
    });
  return Object.entries(asObject(config.hooks)).flatMap(([event, list]) => search(event, list, ["hooks", event]));
}

function hasHooks(path: string): boolean {
  const text = readSmallFile(path);
  try {
    return text.includes(BIN_NAME) && findHooks(isPlugin(path) ? parsePlugin(text) : parseJsonc(text)).length > 0;
  } catch {
    // `doctor` reports a file that cannot be parsed.
    return false;
  }
}

/** Those of `all` that read the same file of MCP servers in the project as `assistant`, itself included. */
const listSharers = (assistant: WithSetup, all: readonly WithSetup[], root: string): WithSetup[] =>
  all.filter((other) => other.projectFiles(root).mcp === assistant.projectFiles(root).mcp);

/** Whether one of `others` has our hooks in the project, and uses the server in the same file. */
export const isServerNeeded = (assistant: WithSetup, others: readonly WithSetup[], root: string): boolean =>
  listSharers(assistant, others, root).some((other) => other.projectFiles(root).hooks.some(hasHooks));

/** A shared file of servers says nothing of an assistant without our hooks. If none has them, it counts for the first. */
export function isOnlySharing(assistant: WithSetup, all: readonly WithSetup[], root: string): boolean {
  const sharers = listSharers(assistant, all, root);
  const setUp = sharers.filter((sharer) =>
    listHookFiles(sharer, root).some((path) => readSmallFile(path).includes(BIN_NAME)),
  );
  return setUp.length > 0 ? !setUp.includes(assistant) : assistant !== sharers[0];
}

/** The assistants that have our hooks, in the project at `root` or for the user. It runs nothing. */
export const listSetUpAssistants = async (root: string): Promise<WithSetup[]> =>
  (await loadSetups()).filter((assistant) => listHookFiles(assistant, root).some(hasHooks));
