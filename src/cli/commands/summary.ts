import { help } from "../../messages/cli-help.js";
import { describe, type Register, writing } from "../command.js";
import { readWords, runOperations } from "../run-operations.js";

export const register: Register = (command) => {
  writing(describe(command, help.summary.about(), help.summary.example()))
    .argument("<text...>", help.summary.text())
    .action((words: string[]) => runOperations(command, [{ op: "summary", text: readWords(words) }]));
};
