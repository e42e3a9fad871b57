import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { asList, asObject, asText, isJsonObject } from "../../core/json.js";
import type { Extract } from "../assistant.js";
import { parseRecord, readRole, readWords } from "../extract/records.js";
import { listFolder } from "../files.js";

export const describeExtract = (userFolder: string): Extract => ({
  findTranscripts: (_root, isInProject) =>
    listFolder(join(userFolder, "tmp")).flatMap((project) => {
      const rootFile = join(project, ".project_root");
      const folder = existsSync(rootFile) ? readFileSync(rootFile, "utf8").trim() : "";
      return isInProject(folder) ? listFolder(join(project, "chats")).map((path) => ({ path, folder })) : [];
    }),
  readSteps({ id, type, content, $rewindTo, $patch }) {
    if (typeof $rewindTo === "string") return [{ does: "rewind", id: $rewindTo }];
    if (isJsonObject($patch)) {
      const removals = asList($patch.removeIds).map((id) => ({ id, content: "" }));
      return [$patch, ...asList($patch.updates), ...removals]
        .map(asObject)
        .filter((patch) => typeof patch.id === "string" && "content" in patch)
        .map((patch) => ({ does: "amend", id: asText(patch.id), text: readWords(patch.content) }));
    }
    if (typeof id !== "string" || typeof type !== "string" || content === undefined) return undefined;
    const role = type === "gemini" ? "assistant" : readRole(type);
    // A line of any other type has no words for us, but a rewind may name it.
    return [{ does: "say", id, role, text: role ? readWords(content) : "" }];
  },
  injectedTags: ["hook_context", "session_context"],
  headless: {
    args: () => "-e none --allowed-mcp-server-names none -o json -p Extract".split(" "),
    // It reads the folder's settings only if the folder is trusted. This one is ours, and holds nothing else.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    // With no tool it sends an empty list, which the API refuses. This one sees only the empty folder.
    files: { ".gemini/settings.json": { hooksConfig: { enabled: false }, tools: { core: ["list_directory"] } } },
    readOutput(stdout) {
      const { response, error } = parseRecord(stdout) ?? {};
      return { answer: response, failure: isJsonObject(error) ? error.message : error };
    },
  },
});
