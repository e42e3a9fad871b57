import { type CommonFlags, describe, type Register, storeFor } from "../command.js";
import { isTerminal, tell } from "../output.js";

export const register: Register = (command) => {
  describe(command, "Serve the memory to an MCP client, over standard input and output", "claude-mem-md -C ~/shop mcp")
    .option("-g, --global", "use your personal memory")
    .action(async (flags: CommonFlags) => {
      if (isTerminal(0)) tell("Waiting for an MCP client; `claude-mem setup` registers this server. Ctrl-C stops.");
      const { serve } = await import("../../mcp/server.js");
      serve(
        () => storeFor(flags),
        ({ message }) => tell(message),
      );
    });
};
