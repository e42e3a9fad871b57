import { changeJson } from "../../core/change.js";
import { labelOf } from "../../core/store.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli.js";
import { help } from "../../messages/cli-help.js";
import { undo } from "../../write/history.js";
import { nameAmongNested } from "../../write/open.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { paint, print, printJson } from "../output.js";
import { formatChange } from "../receipt.js";

export const register: Register = (command) => {
  writing(describe(command, help.undo(), "claude-mem undo")).action(async (flags: CommonFlags) => {
    const store = await storeFor(flags);
    const { changes, changeFile, ...write } = await undo(store, flags);
    const file = labelOf(store, changeFile);
    const path = nameAmongNested(store, file);
    if (flags.json) return printJson({ file, path, ...write, changes: changes.map(changeJson) });
    const outcome = flags.dryRun ? "planned" : "done";
    const heading = say.undo[changes.length > 0 ? (`${outcome}WithChanges` as const) : outcome]({
      command: write.command,
    });
    print([`${paint.bold(path)}: ${localize(heading)}`, ...changes.map(formatChange)].join("\n"));
    if (write.proposals) print(say.undo.proposals({ count: write.proposals }));
  });
};
