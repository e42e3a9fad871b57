import { removeCitations } from "../core/citations.js";
import { looseKey } from "../core/loose-key.js";
import { isBlank } from "../format/lines.js";
import type { Message } from "../messages/catalogue.js";
import { say as sayReply } from "../messages/reply.js";
import { say } from "../messages/reply-rewrite.js";
import { withoutEcho } from "./echo.js";
import { BULLET } from "./fences.js";
import type { SectionText } from "./find-rewrite.js";
import type { Known } from "./known.js";
import { quoteInNotice } from "./notices.js";
import { isAside, isElision, isPlaceholder, saysNothingNew } from "./phrases.js";

/** Drawn between parts of a reply, or around it, by chat windows and terminals. */
const DIVIDER = /^ ?(?:⸻|[─━═]{3,}|:::.*|<\/?(?:ant)?artifact\b.*>|<\/(?:file|document|answer|output|memory)>)$/i;

export type LeftOutReason = keyof typeof say.leftOut;
export const leftOut = (text: string, reason: LeftOutReason): Message =>
  say.leftOut[reason]({ text: quoteInNotice(text) });

interface LineChange {
  row: number;
  notice: Message;
  /** The line stood for entries that the rewrite does not repeat. */
  elides: boolean;
}

/** The lines of a section with plain bullets, and without citation marks and the lines that stand for no fact. */
export function cleanLines(section: SectionText, known: Known): { lines: string[]; changes: LineChange[] } {
  const { lines: given, codeRows } = section;
  const changes: LineChange[] = [];
  const lines = given.map((raw, row) => {
    if (codeRows.has(row) || isBlank(raw)) return raw;
    if (DIVIDER.test(raw)) return "---";
    const withBullet = raw
      .replace(/^\t(?=(?:[•◦]|\d+\.)\t)/, "")
      .replace(/^(\s*)(?:\\[-*+] |[•●◦▪](?=\S)|[–·・‣] )/, "$1- ");
    const textOf = (line: string): string => withoutEcho(line.replace(BULLET, "")).text;
    const line = known.exactLines.has(textOf(withBullet)) ? withBullet : removeCitations(withBullet);
    const text = textOf(line);
    const reason = known.lines.has(looseKey(text)) ? undefined : reasonToSkip(line, text, given[row + 1] ?? "");
    if (reason) changes.push({ row, notice: leftOut(text, reason), elides: true });
    else if (line !== withBullet)
      changes.push({ row, notice: sayReply.removedCitations({ text: quoteInNotice(text) }), elides: false });
    return reason ? "" : line;
  });
  return { lines, changes };
}

function reasonToSkip(line: string, text: string, next: string): LeftOutReason | undefined {
  const isIndented = /^\s{2}/.test(line);
  // Inside an entry, or at the head of a longer one, plain words are part of the fact.
  const isPartOfEntry = (isIndented && !BULLET.test(line)) || (!isIndented && /^\s{2,}\S/.test(next));
  const isSetOff = /^[*_`\s/]*(?:[[(（【<…⋯⋮]|\.{3})/.test(text);
  if (isElision(text) && (isSetOff || !isPartOfEntry)) return "elision";
  if (isIndented || isPartOfEntry || isPlaceholder(text)) return undefined;
  if (saysNothingNew(text)) return "nothingNew";
  return isAside(text) ? "aside" : undefined;
}
