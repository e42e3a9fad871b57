import { help } from "../../messages/cli-help.js";
import { say } from "../../messages/cli-servers.js";
import { type CommonFlags, describe, type Register, storeForServer } from "../command.js";
import { isTerminal, tell } from "../output.js";

export const register: Register = (command) => {
  describe(command, say.mcp.help(), "claude-mem-md -C ~/shop mcp")
    .option("-g, --global", help.options.global())
    .action(async (flags: CommonFlags) => {
      if (isTerminal(0)) tell(say.mcp.waiting());
      const { serve } = await import("../../mcp/server.js");
      serve(
        (options) => storeForServer({ ...flags, ...options }),
        ({ message }) => tell(message),
        !flags.global && !command.optsWithGlobals().C,
      );
    });
};
