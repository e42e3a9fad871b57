import { type Entry, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { removeLabel } from "../core/label.js";
import { looseKey } from "../core/loose-key.js";
import type { Section } from "../core/section.js";
import { MASK } from "../core/text.js";
import { isIndexLine } from "../format/archive-index.js";
import { refuseInvalid } from "../format/finding.js";
import { fenceOf, linesOf } from "../format/lines.js";
import { checkSyntax, outline, type Piece } from "../format/outline.js";
import type { Message } from "../messages/catalogue.js";
import { say as sayReply } from "../messages/reply.js";
import { say } from "../messages/reply-rewrite.js";
import { cutOff, stopsMidSentence } from "./cut-off.js";
import { ECHOED_ID, type Echo, unescapeTags, WARNING_MARK, withoutEcho, withoutMarks } from "./echo.js";
import { BULLET } from "./fences.js";
import type { SectionText } from "./find-rewrite.js";
import { findKnown, type Known } from "./known.js";
import { quoteInNotice } from "./notices.js";
import { isChatter, isPlaceholder, saysItStopped, trailingElision } from "./phrases.js";
import { cleanLines, type LeftOutReason, leftOut } from "./section-lines.js";

export interface RewrittenEntry extends Echo, Pick<Entry, "date" | "tags" | "group"> {
  line: number;
}

export interface RewrittenSection {
  section: Section;
  entries: RewrittenEntry[];
  /** It says that part of it is unchanged, so what it omits means nothing. */
  elided: boolean;
}

interface ReadSection extends RewrittenSection {
  /** The text at its end that addresses the user. */
  chatter?: string;
  notices: Message[];
  /** The rewrite shows ids as our block does. */
  hasIds: boolean;
}

/** Whether a section has the id of an entry in front of a line, as our block does. */
export const showsIds = ({ lines }: SectionText, known: Known): boolean =>
  lines.some((line) => known.ids.has(shortId(withoutEcho(line.replace(BULLET, "")).echoedId ?? "")));

/** Reads one section of a rewrite. */
export function readSection(text: SectionText, known: Known, hasIds: boolean): ReadSection {
  const { lines, changes } = cleanLines(text, known);
  const { end, pieces } = withLineOffset(text.offset, () => {
    const end = text.isOpenEnded ? contentEnd(lines, text, known) : lines.length;
    const pieces = outline(lines.slice(0, end));
    refuseInvalid(checkSyntax(lines.slice(0, end), pieces));
    return { end, pieces };
  });
  // Changes among the closing words do not count.
  const made = changes.filter(({ row }) => row < end);
  const [elided, notices] = [text.elided || made.some(({ elides }) => elides), made.map(({ notice }) => notice)];
  const result: ReadSection = { section: text.section, elided, entries: [], notices, hasIds };
  let group: string | undefined;
  for (const piece of pieces) {
    if (piece.kind === "heading") group = piece.title || undefined;
    if (!piece.entry) continue;
    const { date, tags, note } = piece.entry;
    for (const part of separateEntries(piece, known, text.isRendered)) {
      const echo = findKnown(part, known);
      const entry = echo ? { ...echo, text: unescapeTags(echo.text) } : readNewEntry(part, piece, known, result);
      if (entry) result.entries.push({ ...entry, date, tags, group, line: text.offset + piece.start + 1 });
      if (entry && !echo && note) result.notices.push(leftOut(`<!-- ${note} -->`, "comment"));
    }
  }
  const last = result.entries.at(-1);
  const closingWords = text.lines.slice(end).join("\n");
  const chatter = closingWords.replace(/^[\s*_-]+/, "").trim() || undefined;
  if (text.isOpenEnded && !chatter && last && !known.entries.has(looseKey(last.text)) && stopsMidSentence(last.text))
    throw cutOff(sayReply.cutOff.inEntry(), last.line);
  if (chatter && saysItStopped(chatter)) throw cutOff(sayReply.cutOff.byWindow(), text.offset + end + 1);
  return { ...result, chatter };
}

/** An entry that the memory lacks, unless it is no fact. What is left out of it is noted in `section`. */
function readNewEntry(given: string, { kind }: Piece, known: Known, section: ReadSection): Echo | undefined {
  if (known.entries.has(looseKey(given))) return { text: given };
  const { text, echoedId, paths } = withoutMarks(given, section.hasIds);
  if (isIndexLine(text) || !removeLabel(text)) return undefined;
  const reason = reasonToLeaveOut(text, kind);
  if (reason) {
    section.elided ||= text.includes(MASK);
    section.notices.push(leftOut(text, reason));
    return undefined;
  }
  const { rest, elided } = trailingElision(text);
  section.elided ||= elided;
  if (!rest) return undefined;
  const stored = joinWrappedLines(rest);
  const expected = known.ids.has(shortId(echoedId ?? ""))
    ? removeLabel(given.replace(ECHOED_ID, ""))
    : withoutOwnLabel(given);
  if (stored !== expected)
    section.notices.push(say.readAs({ given: quoteInNotice(given), text: quoteInNotice(stored) }));
  return { text: stored, echoedId, paths };
}

/** Taking our own label off needs no notice. A remark of the model's after it does. */
const withoutOwnLabel = (given: string): string =>
  given.replace(WARNING_MARK, "").endsWith(")") ? given : removeLabel(given);

function reasonToLeaveOut(text: string, kind: Piece["kind"]): LeftOutReason | undefined {
  if (kind === "text" && isChatter(text)) return "chatter";
  if (isPlaceholder(text)) return "placeholder";
  if (/^~~[^~]+~~$/.test(text)) return "struck";
  // The model saw this entry masked, so it cannot have rewritten it.
  return text.includes(MASK) ? "masked" : undefined;
}

/** A terminal wraps Chinese in the middle of a word. */
const joinWrappedLines = (text: string): string =>
  text.includes("```") ? text : text.replace(/(?<=[\u4e00-\u9fff，、])\n *(?=[\u4e00-\u9fff，。])/g, "");

function withLineOffset<T>(offset: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    throw new MemoryError(error.code, error.explanation, { line: offset + (error.details.line ?? 0) });
  }
}

/** Where the reply's closing words begin: after the list, or after a summary's first paragraph. */
function contentEnd(lines: readonly string[], { lines: given, codeRows, section }: SectionText, known: Known): number {
  const isSummary = section === "summary";
  // Code and banners among the closing words must not be refused as deep quotes.
  const pieces = outline(
    lines.map((line, row) => (codeRows.has(row) || /^\s*(?:> ?){7}/.test(line) ? line.replace(/\S.*/s, "x") : line)),
  );
  const isKnown = (text: string): boolean => known.lines.has(looseKey(withoutEcho(text).text));
  let previous: Piece | undefined;
  for (const piece of pieces) {
    const isNewHeading = piece.kind === "heading" && !known.groups.has(piece.title);
    if (piece.kind === "rule" || (isSummary && previous && isNewHeading)) return piece.start;
    const own = linesOf(lines, piece);
    // A wrapped line would be indented, or stop in the middle of a sentence.
    const isAfterItem = (line: string, row: number): boolean =>
      piece.kind === "item" && row > 0 && /^\S/.test(line) && /[.。!！?？]$/.test(own[row - 1] ?? "");
    const spoken = own.findIndex((line, row) => (isChatter(line) || isAfterItem(line, row)) && !isKnown(line));
    const isOtherList =
      previous?.kind === "item" &&
      piece.kind === "item" &&
      previous.end < piece.start &&
      /\d/.test(previous.entry?.marker ?? "") !== /\d/.test(piece.entry?.marker ?? "");
    if (isSummary && isOtherList && !isKnown(own[0] ?? "")) return piece.start;
    const isNewProse = piece.kind === "text" && !isKnown(own[0] ?? "");
    const followsSkippedLine =
      piece === pieces[0] && given.slice(0, piece.start).some((line, row) => line && !lines[row]);
    if (isNewProse && isSummary && followsSkippedLine) return piece.start;
    const isIntroduced = /[:：]$/.test(previous?.entry?.text ?? "");
    if (isNewProse && previous && !isIntroduced && (isSummary || previous.kind === "item")) return piece.start;
    if (spoken >= 0) return piece.start + spoken;
    if (piece.entry) previous = piece;
  }
  return lines.length;
}

/** Copying rendered text drops the bullets, which leaves several entries in one paragraph. */
function separateEntries({ entry, kind }: Piece, known: Known, isRendered: boolean): string[] {
  const text = entry?.text ?? "";
  if (kind !== "text" || findKnown(text, known) || fenceOf(text.split("\n", 1)[0] ?? "")) return [text];
  const lines = text.split("\n");
  const areSentences = lines.every((line) => /^\p{L}.*[.。]$/u.test(removeLabel(line)));
  const isList = (areSentences && isRendered) || lines.some((line) => ECHOED_ID.test(line) || findKnown(line, known));
  return isList ? lines.map((line) => line.trim()) : [text];
}
