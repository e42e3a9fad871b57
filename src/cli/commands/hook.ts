import { hook as say } from "../../messages/cli-assistants.js";
import { describe, type Register } from "../command.js";

export const register: Register = (command) => {
  describe(command, say.help(), `echo '{"hook_event_name":"SessionStart"}' | claude-mem hook`)
    // Wrong usage exits 2, which would block the user's prompt.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => (await import("../run-hook.js")).runHook());
};
