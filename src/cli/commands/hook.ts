import { describe, type Register } from "../command.js";

export const register: Register = (command) => {
  describe(
    command,
    "Answer an assistant's hook; `setup` registers it\nReads the event as JSON on stdin, and always exits 0.",
    `echo '{"hook_event_name":"SessionStart"}' | claude-mem hook`,
  )
    // Wrong usage exits 2, which would block the user's prompt.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => (await import("../run-hook.js")).runHook());
};
