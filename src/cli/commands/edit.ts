import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, MemoryError, toMemoryError } from "../../core/errors.js";
import { MEMORY_FILE } from "../../core/store.js";
import { say } from "../../messages/cli.js";
import { help } from "../../messages/cli-help.js";
import { startEdit } from "../../write/edit.js";
import type { Receipt } from "../../write/write.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { openEditor, scratchCopy } from "../editor.js";
import { printReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, help.edit(), 'EDITOR="code --wait" claude-mem edit');
  writing(command).action(async (flags: CommonFlags) => {
    const { original, save } = await startEdit(await storeFor(flags), flags.dryRun);
    const copy = scratchCopy(MEMORY_FILE, original);
    const receipt = await editUntilSaved(copy, save);
    rmSync(dirname(copy), { recursive: true });
    printReceipt(receipt, flags);
  });
};

async function editUntilSaved(copy: string, save: (path: string) => Promise<Receipt>): Promise<Receipt> {
  try {
    openEditor(copy);
    return await save(copy);
  } catch (thrown) {
    const error = toMemoryError(thrown).at({ file: copy });
    const { code, details, explanation } = error;
    if (details.file === copy && code !== "editor") {
      const { withTerminal } = await import("../terminal.js");
      const again = await withTerminal(async (terminal) => {
        terminal?.show(describeError(error));
        return terminal?.confirm(say.edit.again(), true);
      });
      if (again) return editUntilSaved(copy, save);
    }
    const hint = code.endsWith("-section") ? say.edit.correctHeadings() : explanation.hint;
    throw new MemoryError(code, say.edit.notSaved({ cause: explanation.cause, hint, copy }), details);
  }
}
