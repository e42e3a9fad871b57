import { describe, type Register, writing } from "../command.js";
import { runOperations, textOf } from "../run-operations.js";

export const register: Register = (command) => {
  describe(command, "Replace the last session's summary", 'claude-mem summary "Chose APScheduler; next, retries."');
  writing(command)
    .argument("<text...>", "the summary, or - for standard input")
    .action((words: string[]) => runOperations(command, [{ op: "summary", text: textOf(words) }]));
};
