import { InvalidArgumentError } from "commander";
import { labelOf } from "../../core/store.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { print, printJson, tell } from "../output.js";

interface Flags extends CommonFlags {
  port?: number;
  open: boolean;
}

export const register: Register = (command) => {
  describe(
    command,
    "See, tidy and review the memory in your browser",
    "claude-mem ui",
    "claude-mem ui --port 8080 --no-open",
  )
    .option("--port <number>", "listen on this port; 0 takes any free one", portArgument)
    .option("--no-open", "only print the address");
  reading(command).action(async (flags: Flags) => {
    const store = await storeFor(flags);
    const page = await (await import("../../web/server.js")).servePage(store, flags.port);
    if (flags.json) printJson({ url: page.url });
    else print(page.url);
    tell(`Showing ${labelOf(store)} to this computer only. Press Ctrl-C to stop.`);
    if (flags.open) await page.open().catch(() => tell("No browser could be started; open the address yourself."));
  });
};

function portArgument(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65535) return Number(value);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}
