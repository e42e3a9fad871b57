import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { OUTPUT_END } from "../../context/recall-work.js";
import { attempt } from "../../core/errors.js";
import { toProjectPath } from "../../core/paths.js";
import { MEMORY_FOLDER } from "../../core/store.js";
import { realPath } from "../../store/locate.js";
import type { Call } from "./call.js";
import { type NamedFile, readCommand, readPatch } from "./shell.js";

const MAX_FILES = 100;

/** What a tool call did in the project. */
export interface ToolEffects {
  /** Read or edited, relative to the project. */
  files: string[];
  edited: string[];
  /** What a command printed, unless that is the content of files. */
  output: string;
  mayMoveHead: boolean;
}

/** Only the ends of a long output are searched, so each of its streams gets a share of them. */
function joinStreams(streams: readonly string[]): string {
  const length = Math.floor(OUTPUT_END / streams.length) - 2;
  const isLong = streams.reduce((sum, text) => sum + text.length, 0) > 2 * OUTPUT_END;
  const keepEnds = (text: string): string =>
    isLong && text.length > 2 * length ? `${text.slice(0, length)}\n${text.slice(-length)}` : text;
  return streams.map(keepEnds).join("\n");
}

function cleanPath(given: string): string {
  const path = given.replaceAll("\\", "/");
  if (path.startsWith("~/")) return homedir() + path.slice(1);
  // Git Bash writes C:\ as /c/.
  if (process.platform === "win32" && path[0] === "/" && path[2] === "/") return `${path[1]}:${path.slice(2)}`;
  return path;
}

/** Undefined for a folder, for a file outside the project, and for the memory's own. */
function locate({ path, folder }: NamedFile, start: string, root: string): string | undefined {
  let full = resolve(start, cleanPath(folder), cleanPath(path));
  // Claude Code reports the folder that a command ended in, so its `cd` has been followed already.
  if (folder && !existsSync(full) && existsSync(resolve(start, cleanPath(path))))
    full = resolve(start, cleanPath(path));
  if (statSync(full, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const file = toProjectPath(full, root) ?? toProjectPath(realPath(full), root);
  return file?.split("/").includes(MEMORY_FOLDER) ? undefined : file;
}

export function readWork({ assistant, input, store, folder }: Call): ToolEffects {
  const use = assistant.readToolUse(input);
  const shell = readCommand(use.command ?? "");
  const named = [
    ...(use.read ?? []).map((path) => ({ path, folder: "", isEdited: false })),
    ...(use.edited ?? []).map((path) => ({ path, folder: "", isEdited: true })),
    ...readPatch(use.patch ?? ""),
    ...shell.files,
  ];
  const start = resolve(folder, cleanPath(use.folder ?? ""));
  const [files, edited] = [new Set<string>(), new Set<string>()];
  for (const one of named.slice(0, MAX_FILES)) {
    // A word that was taken for a path may be none that the system accepts.
    const file = attempt(() => locate(one, start, store.root ?? folder));
    if (file) files.add(file);
    if (file && one.isEdited) edited.add(file);
  }
  const isContent = shell.showsMemory || (shell.showsFiles && !shell.runsProgram);
  const output = isContent ? "" : joinStreams((use.output ?? []).filter(Boolean));
  return { files: [...files], edited: [...edited], output, mayMoveHead: shell.mayMoveHead };
}
