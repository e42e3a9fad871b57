import { parseDate } from "../../core/dates.js";
import { parseSection, type Section } from "../../core/section.js";
import { help } from "../../messages/cli-help.js";
import { collect, describe, type Register, writing } from "../command.js";
import { resolvePaths } from "../paths.js";
import { readWords, runOperations } from "../run-operations.js";

export const register: Register = (command) => {
  describe(command, help.add.about(), help.add.example())
    .argument("<section>", help.add.section(), parseSection)
    .argument("<text...>", help.add.text())
    .option("-t, --tag <tag>", help.add.tag(), collect)
    .option("--path <path>", help.add.path(), collect)
    .option("--pin", help.add.pin())
    .option("--date <date>", help.add.date(), parseDate);
  writing(command).action((section: Section, words: string[]) => {
    const { tag, path, pin, date } = command.opts<{ tag?: string[]; path?: string[]; pin?: boolean; date?: string }>();
    const tags = tag?.flatMap((list) => list.split(/[,，]/));
    const fields = { tags, paths: path && resolvePaths(path), pinned: pin, date };
    return runOperations(command, [{ op: "add", section, text: readWords(words), ...fields }]);
  });
};
