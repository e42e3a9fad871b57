import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, MemoryError, toMemoryError } from "../../core/errors.js";
import { MEMORY_FILE } from "../../core/store.js";
import { readText } from "../../store/files.js";
import { readMemorySource } from "../../store/memory-file.js";
import { saveEdited } from "../../write/edit.js";
import type { Receipt } from "../../write/write.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { openEditor, scratchCopy } from "../editor.js";
import { printReceipt } from "../receipt.js";
import { withTerminal } from "../terminal.js";

export const register: Register = (command) => {
  writing(
    describe(command, "Edit a copy in $EDITOR, and save it once it is valid", 'EDITOR="code --wait" claude-mem edit'),
  ).action(async (flags: CommonFlags) => {
    const store = await storeFor(flags);
    const original = readMemorySource(store);
    const copy = scratchCopy(MEMORY_FILE, original);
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
