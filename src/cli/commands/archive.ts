import { parseSection, partNamed, type Section } from "../../core/section.js";
import { help } from "../../messages/cli-help.js";
import { archiveEntries } from "../../write/archive.js";
import { dayOrAgeArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { printReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, help.archive.about(), "claude-mem archive 3fa2c1", "claude-mem archive --older-than 14d")
    .argument("[id...]", help.archive.ids())
    .option("--older-than <age>", help.archive.olderThan(), dayOrAgeArgument)
    .option("--section <section>", help.archive.section(), parseSection);
  writing(command).action(async (given: string[], flags: CommonFlags & { olderThan?: string; section?: Section }) => {
    const ids = given.filter((word) => !partNamed(word));
    const sections = [...given.filter(partNamed).map(parseSection), ...(flags.section ? [flags.section] : [])];
    if (!flags.olderThan && (ids.length === 0 || sections.length > 0)) command.error(help.archive.noIds());
    printReceipt(await archiveEntries(await storeFor(flags), { ...flags, ids, sections }), flags);
  });
};
