import { existsSync } from "node:fs";
import { joinPath } from "../../core/join-path.js";
import { asList, asText, type JsonObject } from "../../core/json.js";
import { workTreeTop } from "../../store/locate.js";
import { findMainRoot } from "../../store/main-work-tree.js";
import {
  type LoadedFile,
  listFoldersDown,
  listRules,
  readFiles,
  readFrontMatter,
  readJsonSettings,
  readWithImports,
} from "../instructions.js";
import { projectFolder, userFolder } from "./sources.js";

const IMPORT_DEPTH = 4;
const AUTO_MEMORY = { lines: 200, bytes: 25_000 };

interface Launch {
  folder: string;
  /** The top of the repository's main work tree, whose notes and local settings its other work trees share. */
  mainTop: string;
  settings: JsonObject[];
}

function readLaunch(chatFolder: string): Launch {
  // A hook's `cwd` follows the agent's `cd`, but the files are those of the folder that it was started in.
  const folder = process.env.CLAUDE_PROJECT_DIR || chatFolder;
  const top = workTreeTop(folder) ?? folder;
  const mainTop = findMainRoot(top);
  const settingsFolders = [userFolder(), ...[mainTop, top, folder].map((parent) => joinPath(parent, ".claude"))];
  const settings = [...new Set(settingsFolders)].flatMap((parent) =>
    ["settings.json", "settings.local.json"].map((name) => readJsonSettings(joinPath(parent, name)) ?? {}),
  );
  return { folder, mainTop, settings };
}

export function listLoadedFiles(chatFolder: string): LoadedFile[] {
  const launch = readLaunch(chatFolder);
  return loadsUsualFiles(launch) ? [...readInstructions(launch), ...readAutoMemory(launch)] : [];
}

/** A subagent gets the instruction files, but not the chat's auto memory. */
export function listSubagentFiles(chatFolder: string): LoadedFile[] {
  const launch = readLaunch(chatFolder);
  return loadsUsualFiles(launch) ? readInstructions(launch) : [];
}

function loadsUsualFiles({ settings }: Launch): boolean {
  if (process.env.CLAUDE_CODE_DISABLE_CLAUDE_MDS) return false;
  // These options, wherever they are nested, choose other files.
  const allSettings = JSON.stringify(settings);
  return !allSettings.includes('"instructionFiles"') && !allSettings.includes('"projectInstructions"');
}

function readInstructions({ folder, settings }: Launch): LoadedFile[] {
  const user = userFolder();
  const excludes = settings.flatMap(({ claudeMdExcludes }) => asList(claudeMdExcludes).map(asText));
  const read = (paths: string[]): LoadedFile[] =>
    readFiles(paths.filter((path) => !excludes.some((glob) => mayMatch(glob, path))))
      .filter(({ text }) => !readFrontMatter(text).some((line) => line.includes("paths")))
      .map(withoutComments);
  const userFiles = [joinPath(user, "CLAUDE.md"), ...listRules(joinPath(user, "rules"), ".md")];
  const projectFiles = listProjectFiles(folder, userFiles);
  return [
    ...readWithImports(userFiles, { depth: IMPORT_DEPTH, read }),
    // An import from outside the folder waits for the user's approval.
    ...readWithImports(projectFiles, { depth: IMPORT_DEPTH, within: folder, read }),
  ];
}

function listProjectFiles(folder: string, userFiles: string[]): string[] {
  const folders = listFoldersDown(folder);
  const find = (...names: string[]): string[] =>
    folders.flatMap((parent) => names.map((name) => joinPath(parent, name))).filter((path) => existsSync(path));
  const isInProject = (path: string): boolean => !userFiles.includes(path);
  const own = find("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md").filter(isInProject);
  const rules = find(".claude/rules").flatMap((path) => listRules(path, ".md"));
  return [...(own.length > 0 ? own : find("AGENTS.md")), ...rules.filter(isInProject)];
}

/** False only if the path lacks a name that the glob spells out. That errs on the safe side, and loads no matcher. */
function mayMatch(glob: string, path: string): boolean {
  const pieces = (glob.split(/[!{([]/, 1)[0] as string).split(/[*?/\\+@]/);
  return pieces.every((piece) => path.includes(piece));
}

/** It drops the HTML comments that stand on lines of their own. */
function withoutComments({ path, text }: LoadedFile): LoadedFile {
  const [first = "", ...rest] = text.split("<!--");
  const kept = [first];
  let before = `\n${first}`;
  for (const part of rest) {
    const opensLine = before.includes("\n") && before.slice(before.lastIndexOf("\n")).trim() === "";
    const end = part.indexOf("-->");
    if (!opensLine) kept.push(`<!--${part}`);
    else if (end >= 0) kept.push(part.slice(end + 3));
    before = part;
  }
  return { path, text: kept.join("") };
}

/** The start of the index of its own notes. It opens the notes themselves only when it wants them. */
function readAutoMemory({ mainTop, settings }: Launch): LoadedFile[] {
  const isOffOrMoved = settings.some((values) => values.autoMemoryEnabled === false || values.autoMemoryDirectory);
  if (isOffOrMoved || process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY) return [];
  return readFiles([joinPath(projectFolder(mainTop), "memory/MEMORY.md")]).map(({ path, text }) => {
    const start = Buffer.from(text).toString("utf8", 0, AUTO_MEMORY.bytes);
    const wholeLines = start === text ? text : start.slice(0, start.lastIndexOf("\n") + 1);
    return withoutComments({ path, text: wholeLines.split("\n", AUTO_MEMORY.lines).join("\n") });
  });
}
