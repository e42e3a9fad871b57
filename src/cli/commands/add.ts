import type { Section } from "../../core/section.js";
import { dateArgument, sectionArgument } from "../arguments.js";
import { collect, describe, type Register, writing } from "../command.js";
import { runOperations, textOf } from "../run-operations.js";

export const register: Register = (command) => {
  describe(command, "Remember one fact", 'claude-mem add conventions "Write SQL by hand; no ORM." --tag database --pin')
    .argument("<section>", "overview, conventions, progress, issues or summary", sectionArgument)
    .argument("<text...>", "the fact, or - for standard input")
    .option("-t, --tag <tag>", "tag it; may be repeated", collect)
    .option("--pin", "keep it from ever ageing out")
    .option("--date <date>", "date it (default: today)", dateArgument);
  writing(command).action(
    (section: Section, words: string[], flags: { tag?: string[]; pin?: boolean; date?: string }) => {
      const tags = flags.tag?.flatMap((tag) => tag.split(/[,，]/));
      return runOperations(command, [
        { op: "add", section, text: textOf(words), tags, pinned: flags.pin, date: flags.date },
      ]);
    },
  );
};
