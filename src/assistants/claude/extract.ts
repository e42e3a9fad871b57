import { basename, dirname } from "node:path";
import { isJsonObject } from "../../core/json.js";
import type { Extract } from "../assistant.js";
import { parseRecord, readRole, readWords } from "../extract/records.js";
import { listFolder } from "../files.js";

/** It cuts a longer name of a project's folder, and adds a hash. */
const NAME_LENGTH = 200;

export const describeExtract = (projectFolder: (root: string) => string): Extract => ({
  findTranscripts(root) {
    const own = projectFolder(root);
    return listFolder(dirname(own))
      .filter((project) => basename(project).startsWith(basename(own).slice(0, NAME_LENGTH)))
      .flatMap((project) => listFolder(project).map((path) => ({ path, folder: project === own ? root : undefined })))
      .filter(({ path }) => !basename(path).startsWith("agent-"));
  },
  // Folders such as `shop-2` and `shop/2`, or any two Chinese ones, get the same name, so only the transcript tells.
  readFolder: ({ cwd }) => cwd,
  readSteps({ type, message, isMeta, isCompactSummary, isSidechain }) {
    const role = readRole(type);
    if (!role || !isJsonObject(message)) return undefined;
    return isMeta || isCompactSummary || isSidechain ? [] : [{ does: "say", role, text: readWords(message.content) }];
  },
  injectedTags: ["system-reminder"],
  headless: {
    args: () => ["-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json"],
    readOutput(stdout) {
      const { result, is_error, subtype } = parseRecord(stdout) ?? {};
      return is_error ? { failure: result ?? subtype } : { answer: result };
    },
  },
});
