import { Option } from "commander";
import { ASSISTANTS } from "../../assistants/assistants.js";
import { labelOf, type Store } from "../../core/store.js";
import { discoverSources } from "../../import/discover.js";
import type { Language } from "../../messages/language.js";
import { personalStore } from "../../store/locate.js";
import { init, newProjectStore } from "../../write/init.js";
import { type CommonFlags, describe, type Register, writing } from "../command.js";
import { print, printJson, tell } from "../output.js";

const NAMED = 5;

/** Only a hint, so a folder that cannot be read must not fail the command; `import` will say what is wrong. */
function importableFiles(store: Store): string[] {
  try {
    return discoverSources(store, ASSISTANTS).map(({ name }) => name);
  } catch {
    return [];
  }
}

export const register: Register = (command) => {
  describe(command, "Create the memory's files; never overwrites", "claude-mem init --lang zh");
  command.addOption(
    new Option("--lang <language>", "the templates' language (default: your locale's)").choices(["en", "zh"]),
  );
  writing(command).action((flags: CommonFlags & { lang?: Language }) => {
    const store = flags.global ? personalStore() : newProjectStore(process.cwd());
    const created = init(store, { language: flags.lang, dryRun: flags.dryRun });
    const importable = importableFiles(store);
    if (flags.json) return printJson({ file: labelOf(store), created, importable });
    if (created.length === 0) return print(`${labelOf(store)}: no change; it is already there`);
    print(created.map((file) => `${flags.dryRun ? "Would create" : "Created"} ${file}`).join("\n"));
    if (importable.length > 0) {
      const more = importable.length > NAMED ? ` and ${importable.length - NAMED} more` : "";
      const run = `claude-mem import${flags.global ? " --global" : ""}`;
      tell(`\nFound ${importable.slice(0, NAMED).join(", ")}${more}. To start from what is there, run \`${run}\`.`);
    }
    if (flags.global) return;
    tell(
      '\nNext:\n  claude-mem add overview "What this project is"\n  claude-mem inject --copy    then paste it into a chat\n  claude-mem setup            or let your assistant do it',
    );
  });
};
