import { listReceived } from "../../assistants/received.js";
import { withHistoryAhead } from "../../check/doubts/doubts.js";
import { type Received, type Status, status } from "../../context/status.js";
import { type Entry, entryJson, shortId } from "../../core/entry.js";
import { SECTIONS } from "../../core/section.js";
import { excerpt } from "../../core/text.js";
import { suggestImports } from "../../import/changed-sources.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli-status.js";
import { describeSharingFaults } from "../../write/sharing-faults.js";
import { padEnd } from "../columns.js";
import { type CommonFlags, describe, type Register, reading, storeForReading } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";

export const register: Register = (command) => {
  reading(describe(command, say.description(), "claude-mem status")).action(async (flags: CommonFlags) => {
    const store = await storeForReading(flags);
    const result = await withHistoryAhead(store, async () =>
      status(store, { listReceived, firstSteps: await suggestImports(store) }),
    );
    if (flags.json) printJson({ ...result, shortOmits: result.shortOmits.map(entryJson) });
    else print(formatStatus(result));
    for (const fault of await describeSharingFaults(store)) tell(fault);
  });
};

const GAUGE_WIDTH = 20;
const OMITS_SHOWN = 5;

function formatGauge(count: number, limit: number): string {
  const filled = Math.min(GAUGE_WIDTH, Math.ceil((count / limit) * GAUGE_WIDTH));
  const bar =
    paint[count > limit ? "yellow" : "green"]("█".repeat(filled)) + paint.dim("░".repeat(GAUGE_WIDTH - filled));
  return formatRow(say.lines(), `${bar} ${say.linesUsed({ count, limit })}`);
}

const formatRow = (label: string, value: string): string => `  ${padEnd(label, 12)} ${value}`;

function formatReceived({ title, entries, bytes, maxBytes, loadedEntries, loadedFiles, omitted }: Received): string[] {
  return [
    formatRow(title, say.received({ entries, bytes, maxBytes })),
    ...(loadedEntries > 0 ? [formatRow("", say.loaded({ count: loadedEntries, files: loadedFiles }))] : []),
    formatRow("", omitted > 0 ? paint.yellow(say.cut({ count: omitted })) : say.nothingCut()),
  ];
}

const formatShortOmits = (omits: readonly Entry[]): string[] => [
  "",
  omits.length > 0 ? say.shortOmits({ count: omits.length }) : say.shortIsWhole(),
  ...omits.slice(0, OMITS_SHOWN).map(({ id, text }) => `  ${paint.cyan(shortId(id))}  ${excerpt(text, 70)}`),
  ...(omits.length > OMITS_SHOWN ? [`  ${say.more({ count: omits.length - OMITS_SHOWN })}`] : []),
];

function formatStatus({ sections, archive, assistants, shortOmits, next, ...figures }: Status): string {
  return [
    paint.bold(figures.file),
    formatGauge(figures.lines, figures.maxLines),
    "",
    ...SECTIONS.map((section) => formatRow(section, say.entries({ count: sections[section].entries }))),
    formatRow(say.archive(), archive.entries > 0 ? say.archived(archive) : say.empty()),
    ...(figures.changeFiles > 0 ? [formatRow(say.changeFiles(), say.unfolded({ count: figures.changeFiles }))] : []),
    "",
    paint.bold(say.receivers()),
    ...assistants.flatMap(formatReceived),
    formatRow("inject", say.pasted({ tokens: figures.tokens })),
    ...(assistants.length > 0 ? [] : formatShortOmits(shortOmits)),
    ...(next.length > 0 ? ["", paint.bold(say.next()), ...next.map((step) => `  ${localize(step)}`)] : []),
  ].join("\n");
}
