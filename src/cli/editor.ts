import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemoryError } from "../core/errors.js";
import { say } from "../messages/cli.js";

/** Writes `text` to a private temporary folder, and returns the file's path. */
export function scratchCopy(name: string, text: string): string {
  const path = join(mkdtempSync(join(tmpdir(), "claude-mem-")), name);
  writeFileSync(path, text);
  return path;
}

export function openEditor(path: string): void {
  const isWindows = process.platform === "win32";
  const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? "notepad" : "vi");
  // As in git, the editor is a shell command; the path goes through a variable so that the shell never parses it.
  const { status } = spawnSync(`${editor} ${isWindows ? '"%CMEM_FILE%"' : '"$CMEM_FILE"'}`, {
    shell: true,
    stdio: "inherit",
    env: { ...process.env, CMEM_FILE: path },
  });
  if (status !== 0) throw new MemoryError("editor", say.edit.failed({ editor, status: String(status) }));
}
