import { help } from "../../messages/cli-help.js";
import { describe, type Register, writing } from "../command.js";
import { readWords, runOperations } from "../run-operations.js";

export const register: Register = (command) => {
  writing(describe(command, help.update.about(), help.update.example()))
    .argument("<id>", help.update.id())
    .argument("<text...>", help.update.text())
    .action((id: string, words: string[]) => runOperations(command, [{ op: "update", id, text: readWords(words) }]));
};
