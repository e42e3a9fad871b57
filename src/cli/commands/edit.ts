import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describeError, MemoryError, toMemoryError } from "../../errors.js";
import { saveEdited } from "../../operations/edit.js";
import type { Receipt } from "../../operations/write.js";
import { readText } from "../../store/files.js";
import { readMemorySource } from "../../store/memory-file.js";
import { MEMORY_FILE } from "../../store/store.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { printReceipt } from "../receipt.js";
import { withTerminal } from "../terminal.js";

export const register: Register = (command) => {
  writing(
    describe(command, "Edit a copy in $EDITOR, and save it once it is valid", 'EDITOR="code --wait" claude-mem edit'),
  ).action(async (flags: CommonFlags) => {
    const store = await storeFor(flags);
    const original = readMemorySource(store);
    const copy = join(mkdtempSync(join(tmpdir(), "claude-mem-")), MEMORY_FILE);
    writeFileSync(copy, original);
    const receipt = await editUntilSaved(copy, (edited) => saveEdited(store, original, edited, flags));
    rmSync(dirname(copy), { recursive: true });
    printReceipt(receipt, flags);
  });
};

async function editUntilSaved(copy: string, save: (edited: string) => Promise<Receipt>): Promise<Receipt> {
  for (;;) {
    try {
      openEditor(copy);
      return await save(readText(copy) ?? "");
    } catch (thrown) {
      const error = toMemoryError(thrown).at({ file: copy });
      const canRetry = error.details.file === copy && error.code !== "editor";
      const again = await withTerminal(async (terminal) => {
        if (canRetry) terminal?.show(describeError(error));
        return canRetry && terminal?.confirm("Edit it again?", true);
      });
      const hint = `${error.code.endsWith("-section") ? "Correct the headings." : error.details.hint} Nothing was saved; your text is in ${copy}`;
      if (!again) throw new MemoryError(error.code, error.message, { ...error.details, hint });
    }
  }
}

function openEditor(path: string): void {
  const isWindows = process.platform === "win32";
  const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? "notepad" : "vi");
  // As in git, the editor is a shell command; the path goes through a variable so that the shell never parses it.
  const { status } = spawnSync(`${editor} ${isWindows ? '"%CMEM_FILE%"' : '"$CMEM_FILE"'}`, {
    shell: true,
    stdio: "inherit",
    env: { ...process.env, CMEM_FILE: path },
  });
  if (status !== 0)
    throw new MemoryError("editor", `The editor (${editor}) ended with status ${status}.`, {
      hint: "Set EDITOR to one that waits until you close the file.",
    });
}
