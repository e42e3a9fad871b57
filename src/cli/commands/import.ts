import { ASSISTANTS } from "../../assistants/assistants.js";
import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { countEntries } from "../../core/text.js";
import { discoverSources, namedSources, type Source } from "../../import/discover.js";
import type { ImportReceipt } from "../../import/import.js";
import { MAX_JSON_BYTES } from "../../import/limits.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { readInput } from "../input.js";
import { paint, print } from "../output.js";
import { formatReceipt, printReceipt } from "../receipt.js";

const NOTHING_FOUND =
  "Found no CLAUDE.md, AGENTS.md, GEMINI.md, rules folder, memory bank or auto memory. Name a file: `claude-mem import notes.md`.";

export const register: Register = (command) => {
  describe(
    command,
    "Bring in CLAUDE.md, AGENTS.md and other tools' memories\nThe sources stay as they are, and `undo` reverts the import.",
    "claude-mem import --dry-run",
    "claude-mem import CLAUDE.md memory-bank/ --yes",
  )
    .argument("[path...]", "files or folders, or - for standard input (default: all that can be found)")
    .option("-y, --yes", "import without a preview");
  writing(command).action(async (paths: string[], flags: CommonFlags & { yes?: boolean }) => {
    const store = await storeFor(flags);
    const sources = sourcesFor(store, paths);
    const { importSources } = await import("../../import/import.js");
    const isShown =
      !flags.yes && !flags.dryRun && (await confirm(() => importSources(store, sources, { dryRun: true })));
    const receipt = await importSources(store, sources, flags);
    if (sources.length === 0) receipt.notices.push(NOTHING_FOUND);
    if (flags.json) printReceipt(receipt, flags);
    else print(formatImport(receipt, !isShown));
  });
};

function sourcesFor(store: Store, paths: readonly string[]): Source[] {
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
    if (await terminal.confirm("Import this?", true)) return true;
    throw new MemoryError("declined", "Nothing was imported.", {
      hint: "To import less, name the files that you want.",
    });
  });
}

/** Lists what enters or leaves memory.md. What goes straight to the archive may be thousands, so it is counted. */
function formatImport(receipt: ImportReceipt, listsEntries: boolean): string {
  const { sources, changes, notices } = receipt;
  const archived = sources.reduce((sum, source) => sum + source.archived, 0);
  const retired = sources.reduce((sum, source) => sum + (source.retired ?? 0), 0);
  const added = changes.filter(({ kind }) => kind === "added");
  // What an export retired comes first, and what made room last.
  const aged = changes.slice(retired + added.length + archived);
  const tallies = sources.map(({ file, ...counts }) => {
    const parts = [
      counts.added && `${counts.added} to the memory`,
      counts.archived && `${counts.archived} to the archive`,
      counts.retired && `${counts.retired} retired`,
      counts.known && `${counts.known} already known`,
    ];
    return `${file}: ${parts.filter(Boolean).join(", ") || "nothing to import"}`;
  });
  const where = `The archive takes ${countEntries(archived)}; see them with \`claude-mem list --archived\`, and bring any back with \`restore\`.`;
  return [
    formatReceipt({
      ...receipt,
      changes: [...changes.slice(0, retired), ...(listsEntries ? added : []), ...aged],
      notices: [],
    }),
    ...tallies,
    ...(archived > 0 ? [where] : []),
    ...notices.map(paint.yellow),
  ].join("\n");
}
