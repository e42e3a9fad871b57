// What a shell command or a patch did to files, told from its text alone.
import { isAbsolute, join } from "node:path";
import { type ShellCommand, splitCommands } from "./shell-words.js";

export interface NamedFile {
  path: string;
  /** Where a `cd` before it led, from the folder in which the command began. */
  folder: string;
  isEdited: boolean;
}

export interface ShellWork {
  files: NamedFile[];
  /** It prints files. */
  showsFiles: boolean;
  /** It runs something whose output is its own. */
  runsProgram: boolean;
  /** It runs git, and not only to read, so HEAD may have moved. */
  mayMoveHead: boolean;
  /** It prints the memory, which must not recall itself. */
  showsMemory: boolean;
}

const list = (words: string): string[] => words.split(" ");

const SEARCH_OPTIONS = "-e -f -m -A -B -C --regexp --file --max-count --context --include --exclude --exclude-dir";
/** Programs that print files, each with its options that take a value. */
const READERS = new Map([
  ...list("cat tac less more bat type diff").map((name) => [name, ""] as const),
  ...list("get-content gc").map((name) => [name, "-totalcount -head -tail -first -last -encoding"] as const),
  ["head", "-n -c"],
  ["tail", "-n -c"],
  ["nl", "-b -n -s -v -w"],
  ["sed", "-e -f --expression --file"],
  ["awk", "-f -F -v"],
  ["jq", ""],
  ["grep", SEARCH_OPTIONS],
  ["egrep", SEARCH_OPTIONS],
  ["rg", `${SEARCH_OPTIONS} -g -t -T -M -r --glob --iglob --type --type-not --replace --max-depth --sort`],
  ["select-string", "-pattern -context"],
]);
/** Their first operand is a pattern or a script, unless an option has given one. */
const TAKES_SCRIPT = list("sed awk jq grep egrep rg");
const SCRIPT_OPTIONS = list("-e -f --expression --regexp --file --files");
const GIT_READERS = list("diff show blame grep log");
/** Git's own options that take a value. They stand before its command. */
const GIT_OPTIONS = list("-C -c --git-dir --work-tree --namespace");
/** What they print is neither a file nor a program's result. */
const NEUTRAL = list("echo printf pwd ls find wc sort uniq cut tr true test [ for done fi } select-object");
/** Words that stand before a program's name. */
const PREFIXES = list("sudo env time timeout command exec xargs if then else do while ! {");
const LAUNCHERS = list("node npx pnpx bunx");
const SHELLS = list("sh bash zsh pwsh powershell");
const OUR_PROGRAMS = list("claude-mem claude-mem-md");
const PATCH_HEADERS = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];

export function readPatch(patch: string, folder = ""): NamedFile[] {
  return patch.split("\n").flatMap((line) => {
    const header = PATCH_HEADERS.find((start) => line.startsWith(start));
    return header ? { path: line.slice(header.length).trim(), folder, isEdited: true } : [];
  });
}

/** Without its folder, its extension or a package's version. */
function nameProgram(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1).toLowerCase();
  return name.replaceAll("@", ".").split(".")[0] as string;
}

const isOption = (word: string): boolean => word.startsWith("-");
const isPrefix = (word: string): boolean =>
  PREFIXES.includes(word) || isOption(word) || word.includes("=") || Number.parseInt(word, 10) >= 0;

function listOperands(program: string, args: readonly string[]): string[] {
  const takesValue = list(READERS.get(program) ?? "");
  const hasValue = (word = ""): boolean =>
    isOption(word) && takesValue.includes(word.length > 2 ? word.toLowerCase() : word);
  const operands = args.filter((word, at) => word && !isOption(word) && !hasValue(args[at - 1]));
  const hasScript = TAKES_SCRIPT.includes(program) && !args.some((word) => SCRIPT_OPTIONS.includes(word));
  return hasScript ? operands.slice(1) : operands;
}

const changeFolder = (folder: string, to: string): string =>
  isAbsolute(to) || to.startsWith("~") ? to : join(folder, to);

/** `-i` may follow other letters that take no value, as in `-Ei`. */
const editsInPlace = (word: string): boolean => /^-(?:[Enrsuz]*i|-in-place)/.test(word);

function readGit(args: readonly string[], start: string, work: ShellWork): void {
  let [folder, at] = [start, 0];
  for (; isOption(args[at] ?? ""); at += GIT_OPTIONS.includes(args[at] as string) ? 2 : 1)
    if (args[at] === "-C") folder = changeFolder(folder, args[at + 1] ?? "");
  const [command = "", ...operands] = listOperands("git", args.slice(at));
  if (!GIT_READERS.includes(command)) {
    work.runsProgram = true;
    work.mayMoveHead = true;
    return;
  }
  // Revisions are among them, and `REVISION:PATH` names a file.
  const paths = operands.slice(command === "grep" ? 1 : 0).map((word) => word.slice(word.indexOf(":") + 1));
  addFiles(work, paths, folder, false);
  work.showsFiles = true;
}

function addFiles(work: ShellWork, paths: readonly string[], folder: string, isEdited: boolean): void {
  // A variable's value is not known.
  for (const path of paths) if (!path.startsWith("$")) work.files.push({ path, folder, isEdited });
}

/** Adds what one program does to `work`, and gives the folder that the next one runs in. */
function readProgram(command: ShellCommand, folder: string, line: string, work: ShellWork): string {
  const add = (paths: readonly string[], isEdited: boolean): void => addFiles(work, paths, folder, isEdited);
  add(command.inputs, false);
  add(command.outputs, true);
  const start = command.words.findIndex((word) => !isPrefix(word));
  if (start < 0) return folder;
  const [first = "", ...args] = command.words.slice(start);
  const program = nameProgram(first);
  const operands = listOperands(program, args);
  const [operand = ""] = operands;
  const launched = LAUNCHERS.includes(program) ? operand : ["exec", "dlx"].includes(operand) ? operands[1] : first;
  if (OUR_PROGRAMS.includes(nameProgram(launched ?? "")) || args.some((word) => word.includes(".claude-mem")))
    work.showsMemory = true;

  if (program === "cd" || program === "pushd" || program === "set-location") return changeFolder(folder, operand);
  if (SHELLS.includes(program) && args.some((word) => ["-c", "-lc", "-command"].includes(word.toLowerCase())))
    readLine(args.at(-1) as string, folder, work);
  else if (program === "apply_patch") work.files = work.files.concat(readPatch(line, folder));
  else if (program === "tee") add(operands, true);
  else if (program === "sed" && args.some(editsInPlace)) add(operands, true);
  else if (READERS.has(program)) {
    add(operands, false);
    work.showsFiles ||= !command.isPiped || operands.length > 0 || command.words[0] === "xargs";
  } else if (program === "git") readGit(args, folder, work);
  else if (!NEUTRAL.includes(program)) work.runsProgram = true;
  return folder;
}

function readLine(line: string, start: string, work: ShellWork): void {
  const outer: string[] = [];
  let folder = start;
  for (const part of splitCommands(line)) {
    if (part === "(") outer.push(folder);
    else if (part === ")") folder = outer.pop() ?? folder;
    else folder = readProgram(part, folder, line, work);
  }
}

export function readCommand(command: string | string[]): ShellWork {
  const work: ShellWork = { files: [], showsFiles: false, runsProgram: false, mayMoveHead: false, showsMemory: false };
  if (typeof command === "string") readLine(command, "", work);
  else readProgram({ words: command, inputs: [], outputs: [], isPiped: false }, "", command.join("\n"), work);
  return work;
}
