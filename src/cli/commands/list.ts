import { type ArchivedEntry, type Entry, entryJson, idShortener } from "../../core/entry.js";
import { SECTIONS, type Section } from "../../core/section.js";
import { listEntries } from "../../search/list.js";
import { sectionArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printEntriesJson, tell } from "../output.js";

export const register: Register = (command) => {
  describe(command, "List entries with their ids", "claude-mem list conventions", "claude-mem list --archived --json")
    .argument("[section]", "only this section", sectionArgument)
    .option("--archived", "list the archive instead");
  reading(command).action(async (section: Section | undefined, flags: CommonFlags & { archived?: boolean }) => {
    const entries = await listEntries(await storeFor(flags), { section, archived: flags.archived });
    if (flags.json) printEntriesJson(entries.map(entryJson));
    else if (entries.length === 0) tell("No entries.");
    else print(formatEntries(entries));
  });
};

function formatEntries(entries: readonly (Entry | ArchivedEntry)[]): string {
  const shorten = idShortener(entries);
  const line = (entry: Entry | ArchivedEntry): string => {
    const details = [
      entry.date,
      ...entry.tags.map((tag) => `#${tag}`),
      entry.pinned && "pinned",
      "reason" in entry && entry.reason,
    ]
      .filter(Boolean)
      .join(" ");
    return `  ${paint.cyan(shorten(entry.id))}  ${entry.text.replaceAll("\n", "\n          ")}${details && `  ${paint.dim(details)}`}`;
  };
  return SECTIONS.flatMap((section) => {
    const lines = entries.filter((entry) => entry.section === section).map(line);
    return lines.length > 0 ? `${paint.bold(section)}\n${lines.join("\n")}` : [];
  }).join("\n\n");
}
