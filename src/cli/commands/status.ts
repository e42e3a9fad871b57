import { type Status, status } from "../../context/status.js";
import { entryJson, shortId } from "../../core/entry.js";
import { SECTIONS } from "../../core/section.js";
import { excerpt } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli-status.js";
import { padEnd } from "../columns.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printJson } from "../output.js";

export const register: Register = (command) => {
  reading(describe(command, say.description(), "claude-mem status")).action(async (flags: CommonFlags) => {
    const result = await status(await storeFor(flags));
    if (flags.json) printJson({ ...result, shortOmits: result.shortOmits.map(entryJson) });
    else print(formatStatus(result));
  });
};

const GAUGE_WIDTH = 20;
const OMITS_SHOWN = 5;

function formatGauge(label: "lines" | "tokens", count: number, limit: number): string {
  const filled = Math.min(GAUGE_WIDTH, Math.ceil((count / limit) * GAUGE_WIDTH));
  const bar =
    paint[count > limit ? "yellow" : "green"]("█".repeat(filled)) + paint.dim("░".repeat(GAUGE_WIDTH - filled));
  return formatRow(say[label](), `${bar} ${say[`${label}Used`]({ count, limit })}`);
}

const formatRow = (label: string, value: string): string => `  ${padEnd(label, 12)} ${value}`;

function formatStatus({ sections, archive, shortOmits, ...figures }: Status): string {
  return [
    paint.bold(figures.file),
    formatGauge("lines", figures.lines, figures.maxLines),
    formatGauge("tokens", figures.tokens, figures.advisedTokens),
    "",
    ...SECTIONS.map((section) => formatRow(section, say.entries({ count: sections[section].entries }))),
    formatRow(say.archive(), archive.files > 0 ? say.archived(archive) : say.empty()),
    "",
    shortOmits.length > 0 ? say.shortOmits({ count: shortOmits.length }) : say.shortIsWhole(),
    ...shortOmits.slice(0, OMITS_SHOWN).map(({ id, text }) => `  ${paint.cyan(shortId(id))}  ${excerpt(text, 70)}`),
    ...(shortOmits.length > OMITS_SHOWN ? [`  ${say.more({ count: shortOmits.length - OMITS_SHOWN })}`] : []),
    "",
    paint.bold(say.next()),
    ...figures.next.map((step) => `  ${localize(step)}`),
  ].join("\n");
}
