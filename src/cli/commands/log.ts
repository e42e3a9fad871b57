import { changeJson } from "../../core/change.js";
import { localDay } from "../../core/dates.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli.js";
import { help } from "../../messages/cli-help.js";
import { type LoggedWrite, log, maskWrites } from "../../write/history.js";
import { countArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";
import { formatChange } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, help.log.about(), "claude-mem log --limit 3");
  command.option("-n, --limit <count>", help.log.limit(), countArgument, 20);
  reading(command).action(async (flags: CommonFlags & { limit: number }) => {
    const writes = await maskWrites(log(await storeFor(flags), flags.limit));
    if (flags.json) printJson(writes.map((write) => ({ ...write, changes: write.changes.map(changeJson) })));
    else if (writes.length === 0) tell(say.log.empty());
    else print(writes.map(formatWrite).join("\n\n"));
  });
};

function formatWrite({ time, command, changes, undone }: LoggedWrite): string {
  const date = new Date(time);
  const when = paint.dim(`${localDay(date)} ${date.toTimeString().slice(0, 5)}`);
  const name = undone ? localize(say.log.undone({ command: paint.bold(command) })) : paint.bold(command);
  return [`${when} ${name}`, ...changes.map(formatChange)].join("\n");
}
