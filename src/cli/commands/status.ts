import { type Status, status } from "../../context/status.js";
import { entryJson, shortId } from "../../core/entry.js";
import { SECTIONS } from "../../core/section.js";
import { countEntries, excerpt, plural } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printJson } from "../output.js";

export const register: Register = (command) => {
  reading(describe(command, "Show how full the memory is, and what to do next", "claude-mem status")).action(
    async (flags: CommonFlags) => {
      const result = await status(await storeFor(flags));
      if (flags.json) printJson({ ...result, shortOmits: result.shortOmits.map(entryJson) });
      else print(formatStatus(result));
    },
  );
};

const GAUGE_WIDTH = 20;
const OMITS_SHOWN = 5;

function gauge(value: number, limit: number): string {
  const filled = Math.min(GAUGE_WIDTH, Math.ceil((value / limit) * GAUGE_WIDTH));
  return `${paint[value > limit ? "yellow" : "green"]("█".repeat(filled))}${paint.dim("░".repeat(GAUGE_WIDTH - filled))} ${value} of ${limit}`;
}

function formatStatus({
  file,
  lines,
  maxLines,
  tokens,
  advisedTokens,
  sections,
  archive,
  shortOmits,
  next,
}: Status): string {
  const row = (label: string, value: string): string => `  ${label.padEnd(12)} ${value}`;
  return [
    paint.bold(file),
    row("lines", gauge(lines, maxLines)),
    row("tokens", `${gauge(tokens, advisedTokens)} advised`),
    "",
    ...SECTIONS.map((section) => row(section, countEntries(sections[section].entries))),
    row(
      "archive",
      archive.files > 0 ? `${countEntries(archive.entries)} in ${plural(archive.files, "file")}` : "empty",
    ),
    "",
    shortOmits.length > 0
      ? `The short block leaves out ${countEntries(shortOmits.length)}:`
      : "The short block has all of overview and conventions.",
    ...shortOmits.slice(0, OMITS_SHOWN).map(({ id, text }) => `  ${paint.cyan(shortId(id))}  ${excerpt(text, 70)}`),
    ...(shortOmits.length > OMITS_SHOWN ? [`  … and ${shortOmits.length - OMITS_SHOWN} more`] : []),
    "",
    paint.bold("Next"),
    ...next.map((step) => `  ${localize(step)}`),
  ].join("\n");
}
