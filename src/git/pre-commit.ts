import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, MemoryError } from "../core/errors.js";
import { say } from "../messages/git-setup.js";
import { writeAtomically } from "../store/atomic.js";
import { makeFolder } from "../store/owner.js";
import { deleteWithFolders, noteEmptyFolder } from "../store/setup-notes.js";
import { isPresent, type Step } from "./step.js";

export const HOOK = "pre-commit";

/** Fails only if the check did, the commit touches a memory, and the tool is able to start at all. */
export const CHECK_COMMAND = `if ${[
  "command -v claude-mem-md >/dev/null 2>&1",
  "! claude-mem-md check --staged",
  "! git diff --cached --quiet -- '*.claude-mem/*'",
  "claude-mem-md --version >/dev/null 2>&1",
].join(" && ")}; then exit 1; fi`;

// One line that ends in a comment still runs after an editor has given it a carriage return.
const CHECK_LINE = `${CHECK_COMMAND} # added by claude-mem setup git\n`;

export const withoutCheck = (script: string): string =>
  script.replace(/^.*# added by claude-mem setup git\r?(?:\n|$)/gm, "");

/** The check goes first, since a script may exit anywhere. */
export function withCheck(script: string): string {
  if (script.includes(CHECK_LINE.trimEnd())) return script;
  return withoutCheck(script).replace(/^(?:#!.*\r?\n?)?/, (shebang) =>
    !shebang || shebang.endsWith("\n") ? shebang + CHECK_LINE : `${shebang}\n${CHECK_LINE}`,
  );
}

const OWN_SCRIPT = "#!/bin/sh\n# `claude-mem setup git --remove` takes this hook out.\n";
const ASIDE = "-before-claude-mem";
const WRAPPER = `${OWN_SCRIPT}earlier="$(cd "$(dirname "$0")" && pwd -P)${ASIDE}/${HOOK}"
if [ -x "$earlier" ]; then exec "$earlier" "$@"; fi
`;

function isExecutable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function isShellScript(script: string): boolean {
  // Some scripts start as shell only to hand themselves to another interpreter.
  if (script.includes("\0") || /\bexec\s[^\n(]*\s"?\$0\b/.test(script)) return false;
  return !script.startsWith("#!") || /^#!.*[/ ](?:ba|da|a|k|z)?sh(?:\s|$)/.test(script);
}

/** The text of the hook, unless it is missing, a link or a binary. */
function readScript(path: string): string | undefined {
  const bytes = fs.lstatSync(path, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path) : undefined;
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}

function writeScript(path: string, script: string): void {
  writeAtomically(path, script);
  if (!isExecutable(path)) fs.chmodSync(path, 0o755);
}

function createHook(path: string): void {
  noteEmptyFolder(path, dirname(dirname(path)));
  writeScript(path, withCheck(OWN_SCRIPT));
}

export function installHook(folder: string): Step {
  const path = join(folder, HOOK);
  const step = { what: "pre-commit check", path } as const;
  if (!isPresent(path)) return { ...step, apply: () => createHook(path) };
  const script = readScript(path);
  const isOurs = script !== undefined && [OWN_SCRIPT, WRAPPER].includes(withoutCheck(script));
  if (script !== undefined && (isOurs || (isExecutable(path) && isShellScript(script)))) {
    const isDone = withCheck(script) === script && isExecutable(path);
    return isDone ? step : { ...step, apply: () => writeScript(path, withCheck(script)) };
  }
  const aside = join(folder + ASIDE, HOOK);
  if (isPresent(aside)) throw new MemoryError("hook-in-the-way", say.hookInTheWay({ path }), { file: aside });
  const notice = isExecutable(path) ? say.hookKept({ aside }) : say.hookKeptOff({ aside });
  return { ...step, notice, apply: () => wrapHook(path, aside) };
}

/** Moves a hook aside for our wrapper. Hooks use their own name and the files beside and above them, so all three stay. */
function wrapHook(path: string, aside: string): void {
  makeFolder(dirname(aside));
  for (const name of fs.readdirSync(dirname(path)).filter((name) => name !== HOOK && !name.endsWith(".sample"))) {
    // Windows may allow no links, and most hooks need none.
    attempt(() => fs.symlinkSync(join("..", basename(dirname(path)), name), join(dirname(aside), name)));
  }
  fs.renameSync(path, aside);
  writeScript(path, withCheck(WRAPPER));
}

function unwrapHook(path: string, aside: string): void {
  fs.renameSync(aside, path);
  for (const item of fs.readdirSync(dirname(aside), { withFileTypes: true })) {
    const link = join(dirname(aside), item.name);
    if (item.isSymbolicLink() && fs.readlinkSync(link) === join("..", basename(dirname(path)), item.name))
      fs.rmSync(link);
  }
  if (fs.readdirSync(dirname(aside)).length === 0) fs.rmdirSync(dirname(aside));
}

export function removeHook(folder: string): Step {
  const [path, aside] = [join(folder, HOOK), join(folder + ASIDE, HOOK)];
  const step = { what: "pre-commit check", path } as const;
  const script = fs.existsSync(path) ? (readScript(path) ?? "") : "";
  const rest = withoutCheck(script);
  if (rest === WRAPPER && isPresent(aside)) return { ...step, apply: () => unwrapHook(path, aside) };
  if (rest === WRAPPER || rest === OWN_SCRIPT)
    return { ...step, apply: () => deleteWithFolders(path, dirname(folder)) };
  return rest === script ? step : { ...step, apply: () => writeAtomically(path, rest) };
}
