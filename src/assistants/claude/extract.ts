import { basename, dirname } from "node:path";
import { attempt } from "../../core/errors.js";
import { asObject, isJsonObject } from "../../core/json.js";
import type { Extract } from "../assistant.js";
import { readRole, readWords } from "../extract/records.js";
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
  // The end of a subagent or a background command, and the output of a `!` command, come as the user's messages.
  injectedTags: ["system-reminder", "task-notification", "bash-stdout", "bash-stderr"],
  headless: {
    args: () => ["-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json"],
    readOutput(stdout) {
      // With `verbose` in the user's settings, it prints a list of all its messages.
      const messages = [attempt(() => JSON.parse(stdout.trim()))].flat().map(asObject);
      const { result, is_error, subtype } = messages.findLast(({ type }) => type === "result") ?? messages[0] ?? {};
      return is_error ? { failure: result ?? subtype } : { answer: result };
    },
  },
});
