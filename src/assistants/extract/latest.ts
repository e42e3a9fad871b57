import { createReadStream, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MemoryError } from "../../core/errors.js";
import { isInside } from "../../core/store.js";
import { findProject } from "../../store/locate.js";
import { claude } from "../claude/claude.js";
import { codex } from "../codex/codex.js";
import { claudeSlug } from "../folders.js";
import { gemini } from "../gemini/gemini.js";
import { linesOf } from "./lines.js";
import { folderOf, isSubagent, parseRecord } from "./records.js";

const HEAD_LINES = 100;
/** Claude Code cuts a longer name, and adds a hash. */
const SLUG_LENGTH = 200;

interface Found {
  path: string;
  /** Where the chat ran, should the transcript not say. */
  folder?: string;
}

function pathsIn(folder: string, recursive = false): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? readdirSync(folder, { recursive }).map((name) => join(folder, String(name))) : [];
}

function ofClaude(root: string): Found[] {
  const slug = claudeSlug(root);
  return pathsIn(join(claude.userFolder(), "projects"))
    .filter((project) => basename(project).startsWith(slug.slice(0, SLUG_LENGTH)))
    .flatMap((project) => pathsIn(project))
    .filter((path) => !basename(path).startsWith("agent-"))
    .map((path) => ({ path, folder: basename(dirname(path)) === slug ? root : undefined }));
}

const ofCodex = (): Found[] => pathsIn(join(codex.userFolder(), "sessions"), true).map((path) => ({ path }));

const ofGemini = (root: string): Found[] =>
  pathsIn(join(gemini.userFolder(), "tmp")).flatMap((project) => {
    const marker = join(project, ".project_root");
    const folder = existsSync(marker) ? readFileSync(marker, "utf8").trim() : "";
    return belongsTo(root, folder) ? pathsIn(join(project, "chats")).map((path) => ({ path, folder })) : [];
  });

/** A project inside this one has its own memory. */
function belongsTo(root: string, folder = ""): boolean {
  if (!existsSync(folder) || !isInside(root, realpathSync.native(folder))) return false;
  const nearest = findProject(folder)?.root;
  return !nearest || isInside(nearest, root);
}

/** Folder names such as `shop-2` and `shop/2`, or any two Chinese ones, share a slug; only the transcript tells. */
async function chatFolder({ path, folder }: Found): Promise<string | undefined> {
  let count = 0;
  for await (const lines of linesOf(createReadStream(path))) {
    for (const { bytes } of lines) {
      const record = parseRecord(bytes?.toString() ?? "") ?? {};
      if (folderOf(record)) return isSubagent(record) ? undefined : folderOf(record);
      if (++count === HEAD_LINES) return folder;
    }
  }
  return folder;
}

/** The transcript that was last written to, of any chat that ran in `root` or below it. */
export async function latestTranscript(root: string): Promise<string> {
  const dated = [...ofClaude(root), ...ofCodex(), ...ofGemini(root)]
    .filter(({ path }) => path.endsWith(".jsonl"))
    .flatMap((found) => {
      const stats = statSync(found.path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size > 0 ? { ...found, time: stats.mtimeMs } : [];
    });
  for (const found of dated.sort((a, b) => b.time - a.time)) {
    if (belongsTo(root, await chatFolder(found))) return found.path;
  }
  throw new MemoryError("no-transcript", "No Claude Code, Codex or Gemini CLI transcript belongs to this project.", {
    hint: "Name one, or any text file: claude-mem extract FILE",
  });
}
