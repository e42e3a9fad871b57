import { partNamed, type Section } from "../../core/section.js";
import { archiveEntries } from "../../write/archive.js";
import { dayOrAgeArgument, sectionArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { printReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(
    command,
    "Move entries to the archive, by id or by age",
    "claude-mem archive 3fa2c1",
    "claude-mem archive --older-than 14d",
  )
    .argument("[id...]", "entries to move; with --older-than, also sections to look in")
    .option("--older-than <age>", "unpinned progress and issues older than 14d, 2w, 3m or a date", dayOrAgeArgument)
    .option("--section <section>", "where --older-than looks instead", sectionArgument);
  writing(command).action(async (given: string[], flags: CommonFlags & { olderThan?: string; section?: Section }) => {
    const ids = given.filter((word) => !partNamed(word));
    const named = [...given.filter(partNamed).map(sectionArgument), ...(flags.section ? [flags.section] : [])];
    if (!flags.olderThan && (ids.length === 0 || named.length > 0)) command.error("error: give ids, or --older-than");
    printReceipt(
      await archiveEntries(await storeFor(flags), { ...flags, ids, sections: named.length > 0 ? named : undefined }),
      flags,
    );
  });
};
