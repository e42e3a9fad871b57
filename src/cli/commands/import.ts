import { ASSISTANTS } from "../../assistants/assistants.js";
import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { MAX_JSON_BYTES } from "../../import/content.js";
import { discoverSources, namedSources } from "../../import/discover.js";
import type { ImportReceipt } from "../../import/import.js";
import type { Source } from "../../import/source.js";
import { say } from "../../messages/cli-import.js";
import { say as refusals } from "../../messages/import.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { readInput } from "../input.js";
import { paint, print } from "../output.js";
import { formatReceipt, printReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, say.import.about(), "claude-mem import --dry-run", "claude-mem import CLAUDE.md memory-bank/ --yes")
    .argument("[path...]", say.import.path())
    .option("-y, --yes", say.import.yes());
  writing(command).action(async (paths: string[], flags: CommonFlags & { yes?: boolean }) => {
    const store = await storeFor(flags);
    const sources = findSources(store, paths);
    const { importSources } = await import("../../import/import.js");
    const run = (dryRun?: boolean): Promise<ImportReceipt> =>
      importSources(store, sources, { dryRun, areDiscovered: paths.length === 0 });
    const isShown = !flags.yes && !flags.dryRun && (await confirm(() => run(true)));
    const { unlisted, ...receipt } = await run(flags.dryRun);
    if (flags.json) printReceipt(receipt, flags);
    else print(formatImport({ ...receipt, unlisted }, !isShown));
  });
};

function findSources(store: Store, paths: readonly string[]): Source[] {
  if (paths.length === 0) return discoverSources(store, ASSISTANTS);
  const piped = paths.includes("-") ? [{ name: "stdin", text: readInput("-", MAX_JSON_BYTES) }] : [];
  const files = paths.filter((path) => path !== "-");
  return [...namedSources(store, files, ASSISTANTS), ...piped];
}

/** Whether there was a terminal to show the preview on. */
async function confirm(preview: () => Promise<ImportReceipt>): Promise<boolean> {
  return (await import("../terminal.js")).withTerminal(async (terminal) => {
    const receipt = terminal && (await preview());
    if (!terminal || !receipt?.changed) return false;
    terminal.show(formatImport(receipt, true));
    if (await terminal.confirm(say.import.confirm(), true)) return true;
    throw new MemoryError("declined", refusals.declined());
  });
}

const OUTCOMES = ["added", "archived", "updated", "retired", "known"] as const;

/** Lists what enters or leaves memory.md. What goes straight to the archive may be thousands, so it is counted. */
function formatImport(receipt: ImportReceipt, listsEntries: boolean): string {
  const { sources, changes, notices, unlisted } = receipt;
  const archived = sources.reduce((sum, source) => sum + source.archived, 0);
  const tallies = sources.map((tally) => {
    const outcomes = OUTCOMES.filter((outcome) => tally[outcome]);
    const counts = outcomes.map((outcome) => say.import[outcome]({ count: tally[outcome] ?? 0 }));
    return say.import.tally({ file: tally.file, counts: counts.length > 0 ? counts : say.import.nothing() });
  });
  const listed = changes.filter(({ kind, entry }) =>
    kind === "added" || kind === "restored" ? listsEntries : kind !== "refreshed" && !unlisted.has(entry.text),
  );
  return [
    formatReceipt({ ...receipt, changes: listed, notices: [] }),
    ...tallies,
    ...(archived > 0 ? [say.import.seeArchive({ count: archived })] : []),
    ...notices.map(paint.yellow),
  ].join("\n");
}
