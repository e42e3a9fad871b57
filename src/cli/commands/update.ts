import { describe, type Register, writing } from "../command.js";
import { runOperations, textOf } from "../run-operations.js";

export const register: Register = (command) => {
  describe(
    command,
    "Replace an entry's text; the old text is archived",
    'claude-mem update 3fa2c1 "Payments are live."',
  )
    .argument("<id>", "the entry's id, or any unique start of it")
    .argument("<text...>", "the new text, or - for standard input");
  writing(command).action((id: string, words: string[]) =>
    runOperations(command, [{ op: "update", id, text: textOf(words) }]),
  );
};
