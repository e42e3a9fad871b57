import { help } from "../../messages/cli-help.js";
import { collect, describe, type Register, writing } from "../command.js";
import { resolvePaths } from "../paths.js";
import { readWords, runOperations } from "../run-operations.js";

export const register: Register = (command) => {
  describe(command, help.update.about(), help.update.example())
    .argument("<id>", help.update.id())
    .argument("[text...]", help.update.text())
    .option("--path <path>", help.update.path(), collect);
  writing(command).action((id: string, words: string[]) => {
    const { path } = command.opts<{ path?: string[] }>();
    const paths = path && resolvePaths(path);
    if (paths && words.length === 0) return runOperations(command, [{ op: "set-paths", id, paths }]);
    return runOperations(command, [{ op: "update", id, text: readWords(words), paths }]);
  });
};
