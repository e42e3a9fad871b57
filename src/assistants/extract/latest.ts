import { createReadStream, existsSync, realpathSync, statSync } from "node:fs";
import { asText } from "../../core/json.js";
import { isInside } from "../../core/store.js";
import { findProject } from "../../store/locate.js";
import type { Extract } from "../assistant.js";
import { readLines } from "./lines.js";
import { parseRecord } from "./records.js";

const HEAD_LINES = 100;

/** A project inside this one has its own memory. */
function belongsTo(root: string, folder = ""): boolean {
  if (!existsSync(folder) || !isInside(root, realpathSync.native(folder))) return false;
  const nearest = findProject(folder)?.root;
  return !nearest || isInside(nearest, root);
}

/** The folder that the first lines name, or else `assumed`. A subagent's chat has none. */
async function readChatFolder(assistant: Extract, path: string, assumed?: string): Promise<string | undefined> {
  let count = 0;
  for await (const lines of readLines(createReadStream(path))) {
    for (const { bytes } of lines) {
      const record = parseRecord(bytes?.toString() ?? "") ?? {};
      const folder = asText(assistant.readFolder?.(record));
      if (folder) return assistant.isSubagent?.(record) ? undefined : folder;
      if (++count === HEAD_LINES) return assumed;
    }
  }
  return assumed;
}

/** The transcript that was last written to, of any chat that ran in `root` or below it. */
export async function findLatestTranscript(assistants: readonly Extract[], root: string): Promise<string | undefined> {
  const transcripts = assistants.flatMap((assistant) =>
    assistant
      .findTranscripts(root, (folder) => belongsTo(root, folder))
      .flatMap(({ path, folder }) => {
        const stats = path.endsWith(".jsonl") ? statSync(path, { throwIfNoEntry: false }) : undefined;
        return stats?.isFile() && stats.size > 0 ? { assistant, path, folder, time: stats.mtimeMs } : [];
      }),
  );
  for (const { assistant, path, folder } of transcripts.sort((a, b) => b.time - a.time)) {
    if (belongsTo(root, await readChatFolder(assistant, path, folder))) return path;
  }
  return undefined;
}
