import { InvalidArgumentError } from "commander";
import { labelOf } from "../../core/store.js";
import { say } from "../../messages/cli-servers.js";
import { type CommonFlags, describe, type Register, reading, storeForServer } from "../command.js";
import { print, printJson, tell } from "../output.js";

interface Flags extends CommonFlags {
  port?: number;
  open: boolean;
}

export const register: Register = (command) => {
  describe(command, say.ui.help(), "claude-mem ui", "claude-mem ui --port 8080 --no-open")
    .option("--port <number>", say.ui.port(), portArgument)
    .option("--no-open", say.ui.noOpen());
  reading(command).action(async (flags: Flags) => {
    const store = await storeForServer(flags);
    const page = await (await import("../../web/server.js")).servePage(store, flags.port);
    if (flags.json) printJson({ url: page.url });
    else print(page.url);
    tell(say.ui.showing({ file: labelOf(store) }));
    if (flags.open) await page.open().catch(() => tell(say.ui.noBrowser()));
  });
};

function portArgument(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65535) return Number(value);
  throw new InvalidArgumentError(say.ui.badPort());
}
