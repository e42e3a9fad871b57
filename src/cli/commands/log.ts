import { changeJson } from "../../core/change.js";
import { localDay } from "../../core/dates.js";
import { type LoggedWrite, log, maskWrites } from "../../write/history.js";
import { countArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";
import { formatChange } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, "Show the latest writes on this machine", "claude-mem log --limit 3").option(
    "-n, --limit <count>",
    "how many",
    countArgument,
    20,
  );
  reading(command).action(async (flags: CommonFlags & { limit: number }) => {
    const writes = await maskWrites(log(await storeFor(flags), flags.limit));
    if (flags.json) printJson(writes.map((write) => ({ ...write, changes: write.changes.map(changeJson) })));
    else if (writes.length === 0) tell("Nothing has been written on this machine yet.");
    else print(writes.map(formatWrite).join("\n\n"));
  });
};

function formatWrite({ time, command, changes, undone }: LoggedWrite): string {
  const when = new Date(time);
  return [
    `${paint.dim(`${localDay(when)} ${when.toTimeString().slice(0, 5)}`)} ${paint.bold(command)}${undone ? " (undone)" : ""}`,
    ...changes.map(formatChange),
  ].join("\n");
}
