import { type ArchivedEntry, entryJson, idShortener, REASONS } from "../../core/entry.js";
import { parseSection, SECTIONS, type Section } from "../../core/section.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli-list.js";
import { say as sayOfCore } from "../../messages/core.js";
import { type ListedEntry, listEntries } from "../../search/list.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printEntriesJson, tell } from "../output.js";

export const register: Register = (command) => {
  describe(command, say.description(), "claude-mem list conventions", "claude-mem list --archived --json")
    .argument("[section]", say.section(), parseSection)
    .option("--archived", say.archived());
  reading(command).action(async (section: Section | undefined, flags: CommonFlags & { archived?: boolean }) => {
    const entries = await listEntries(await storeFor(flags), { section, archived: flags.archived });
    if (flags.json)
      printEntriesJson(
        entries.map((entry) => ({
          ...entryJson(entry),
          rivals: entry.rivals,
          unmatched: entry.unmatched,
          retired: entry.retired,
        })),
      );
    else if (entries.length === 0) tell(say.none());
    else print(formatEntries(entries));
  });
};

function formatEntries(entries: readonly ListedEntry[]): string {
  const shorten = idShortener(entries);
  const reasonLabels = new Map(REASONS.map((reason) => [reason, localize(sayOfCore.reasons[reason]())]));
  const line = (entry: ListedEntry & Partial<ArchivedEntry>): string => {
    const { id, text, date, tags, pinned, paths, reason, rivals, unmatched, retired } = entry;
    const labels = [
      date,
      ...tags.map((tag) => `#${tag}`),
      pinned && say.pinned(),
      ...paths,
      reason && reasonLabels.get(reason),
      rivals && paint.yellow(say.rivals({ ids: rivals.map(shorten) })),
      retired && paint.yellow(say.retired[retired]()),
      unmatched && !reason && paint.yellow(say.unmatched()),
    ];
    const details = labels.filter(Boolean).join(" ");
    return `  ${paint.cyan(shorten(id))}  ${text.replaceAll("\n", "\n          ")}${details && `  ${paint.dim(details)}`}`;
  };
  return SECTIONS.flatMap((section) => {
    const lines = entries.filter((entry) => entry.section === section).map(line);
    return lines.length > 0 ? `${paint.bold(section)}\n${lines.join("\n")}` : [];
  }).join("\n\n");
}
