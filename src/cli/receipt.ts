import { type Change, changeJson } from "../core/change.js";
import { type Entry, entryJson, shortId } from "../core/entry.js";
import { LINE_THRESHOLD } from "../core/limits.js";
import { countEntries, excerpt } from "../core/text.js";
import type { ApplyReceipt } from "../reply/apply.js";
import type { Receipt } from "../write/write.js";
import type { CommonFlags } from "./command.js";
import { paint, print, printJson } from "./output.js";

type AnyReceipt = Receipt & Partial<ApplyReceipt>;

const STYLES: Record<Change["kind"], [sign: string, colour: keyof typeof paint]> = {
  added: ["+", "green"],
  restored: ["+", "green"],
  updated: ["~", "yellow"],
  moved: ["~", "yellow"],
  refreshed: ["~", "cyan"],
  pinned: ["~", "cyan"],
  unpinned: ["~", "cyan"],
  archived: ["-", "dim"],
  replaced: ["-", "red"],
  removed: ["-", "red"],
  purged: ["-", "red"],
};

const row = (label: string, { id, section }: Entry, text: string): string =>
  `  ${label} ${paint.dim(shortId(id))} ${section.padEnd(11)} ${excerpt(text)}`.trimEnd();

export function formatChange({ kind, entry, previous }: Change): string {
  const [sign, colour] = STYLES[kind] ?? STYLES.updated;
  // What is purged is often a secret, which should not land in a log or scrollback.
  const line = row(paint[colour](`${sign} ${kind.padEnd(9)}`), entry, kind === "purged" ? "" : entry.text);
  return previous ? `${line}\n${row(paint.dim("  was      "), previous, previous.text)}` : line;
}

export function formatReceipt({
  file,
  changed,
  dryRun,
  changes,
  notices,
  lines,
  kept = [],
  prunable = [],
}: AnyReceipt): string {
  const state = changed ? `${dryRun ? "would be " : ""}${lines} of ${LINE_THRESHOLD} lines` : "no change";
  const advice = prunable.length > 0 ? "; --prune archives what it dropped" : "";
  return [
    `${paint.bold(file)}: ${state}`,
    ...changes.map(formatChange),
    ...(kept.length > 0 ? [`Kept ${countEntries(kept.length)} that the rewrite omits${advice}:`] : []),
    ...kept.map((entry) => row(paint.cyan("= kept     "), entry, entry.text)),
    ...notices.map(paint.yellow),
  ].join("\n");
}

export function receiptJson({ changes, kept, prunable: _prunable, paired: _paired, ...rest }: AnyReceipt): object {
  return { ...rest, changes: changes.map(changeJson), kept: kept?.map(entryJson) };
}

export function printReceipt(receipt: AnyReceipt, { json }: CommonFlags): void {
  if (json) printJson(receiptJson(receipt));
  else print(formatReceipt(receipt));
}
