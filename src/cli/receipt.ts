import { type Change, changeJson } from "../core/change.js";
import { type Entry, entryJson, shortId } from "../core/entry.js";
import { LINE_THRESHOLD } from "../core/limits.js";
import { MEMORY_FILE } from "../core/store.js";
import { excerpt } from "../core/text.js";
import { localize, type Message } from "../messages/catalogue.js";
import { say } from "../messages/cli.js";
import type { ApplyReceipt } from "../reply/apply.js";
import type { Receipt } from "../write/write.js";
import { padEnd } from "./columns.js";
import type { CommonFlags } from "./command.js";
import { paint, print, printJson } from "./output.js";

type AnyReceipt = Receipt & Partial<ApplyReceipt>;
type Style = [sign: string, colour: keyof typeof paint];

const STYLES: Record<Change["kind"], Style> = {
  added: ["+", "green"],
  restored: ["+", "green"],
  updated: ["~", "yellow"],
  moved: ["~", "yellow"],
  refreshed: ["~", "cyan"],
  confirmed: ["~", "cyan"],
  pinned: ["~", "cyan"],
  unpinned: ["~", "cyan"],
  archived: ["-", "dim"],
  replaced: ["-", "red"],
  removed: ["-", "red"],
  purged: ["-", "red"],
};

function formatRow([sign, colour]: Style, label: string | Message, { id, section, text }: Entry): string {
  const start = paint[colour](`${sign} ${padEnd(label, 9)}`);
  return `  ${start} ${paint.dim(shortId(id))} ${section.padEnd(11)} ${excerpt(text)}`.trimEnd();
}

export function formatChange({ kind, entry, previous }: Change): string {
  // What is purged is often a secret, which should not land in a log or scrollback.
  const shown = kind === "purged" ? { ...entry, text: "" } : entry;
  // Another release's log may hold other kinds.
  const row = formatRow(STYLES[kind] ?? STYLES.updated, say.kinds[kind]?.() ?? kind, shown);
  return previous ? `${row}\n${formatRow([" ", "dim"], say.receipt.was(), previous)}` : row;
}

export function formatReceipt({
  file,
  path = file,
  changed,
  dryRun,
  lines,
  kept = [],
  ...receipt
}: AnyReceipt): string {
  // The count is never that of a change file.
  const sizes = file.endsWith(MEMORY_FILE)
    ? { done: say.receipt.lines, planned: say.receipt.plannedLines }
    : { done: say.receipt.ofMemory, planned: say.receipt.plannedOfMemory };
  const size = dryRun ? sizes.planned : sizes.done;
  const omitted = receipt.prunable?.length ? say.receipt.prunable : say.receipt.omitted;
  return [
    `${paint.bold(path)}: ${localize(changed ? size({ lines, limit: LINE_THRESHOLD }) : say.receipt.unchanged())}`,
    ...receipt.changes.map(formatChange),
    ...(kept.length > 0 ? [localize(omitted({ count: kept.length }))] : []),
    ...kept.map((entry) => formatRow(["=", "cyan"], say.receipt.kept(), entry)),
    ...receipt.notices.map(paint.yellow),
  ].join("\n");
}

export function receiptJson({ changes, kept, prunable: _prunable, paired: _paired, ...rest }: AnyReceipt): object {
  return { ...rest, changes: changes.map(changeJson), kept: kept?.map(entryJson) };
}

export function printReceipt(receipt: AnyReceipt, { json }: CommonFlags): void {
  if (json) printJson(receiptJson(receipt));
  else print(formatReceipt(receipt));
}
