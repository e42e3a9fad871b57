import { Option } from "commander";
import { ASSISTANTS } from "../../assistants/assistants.js";
import { attempt } from "../../core/errors.js";
import { labelOf } from "../../core/store.js";
import { discoverSources } from "../../import/discover.js";
import { localized } from "../../messages/catalogue.js";
import { say } from "../../messages/cli.js";
import { help } from "../../messages/cli-help.js";
import { LANGUAGES, type Language } from "../../messages/language.js";
import { init, locateNewStore } from "../../write/init.js";
import { describeSharingFaults } from "../../write/sharing-faults.js";
import { type CommonFlags, describe, type Register, writing } from "../command.js";
import { print, printJson, tell } from "../output.js";

const MOST_NAMED = 5;
const text = localized(say.init);

export const register: Register = (command) => {
  describe(command, help.init.about(), "claude-mem init --lang zh");
  command.addOption(new Option("--lang <language>", help.init.lang()).choices(LANGUAGES));
  writing(command).action(async (flags: CommonFlags & { lang?: Language }) => {
    const store = locateNewStore(process.cwd(), flags);
    const created = init(store, { language: flags.lang, dryRun: flags.dryRun });
    // Only a hint, so a folder that cannot be read must not fail the command; `import` will say what is wrong.
    const importable = attempt(() => discoverSources(store, ASSISTANTS))?.map(({ name }) => name) ?? [];
    for (const fault of await describeSharingFaults(store)) tell(fault);
    if (flags.json) return printJson({ file: labelOf(store), created, importable });
    if (created.length === 0) return print(text.exists({ file: labelOf(store) }));
    for (const file of created) print(flags.dryRun ? text.planned({ file }) : text.done({ file }));
    const [files, count] = [importable.slice(0, MOST_NAMED), importable.length - MOST_NAMED];
    const found = count > 0 ? text.foundMore({ files, count }) : text.found({ files });
    const advice = text.whenToImport({ command: `claude-mem import${flags.global ? " --global" : ""}` });
    if (files.length > 0) tell(`\n${found}\n${advice}`);
    if (!flags.global) tell(`\n${text.next()}`);
  });
};
