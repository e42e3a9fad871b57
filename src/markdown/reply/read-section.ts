import { MemoryError } from "../../errors.js";
import { looseKey } from "../../memory/loose-key.js";
import type { RewrittenEntry, RewrittenSection } from "../../memory/rewrite.js";
import { MASK } from "../../memory/text.js";
import { isIndexLine } from "../archive-index.js";
import { closesFence, type Fence, fenceOf, isBlank, linesOf } from "../lines.js";
import { outline, type Piece, syntaxProblems } from "../outline.js";
import { refuseProblems } from "../problem.js";
import { cutOff } from "./clean.js";
import { ECHOED_ID, withoutEcho } from "./echo.js";
import type { SectionText } from "./find-rewrite.js";
import { isAside, isChatter, isElision, isPlaceholder, saysItStopped, trailingElision } from "./phrases.js";

/** What the memory already says, by loose key. Text that is there is never taken for debris. */
export interface Known {
  entries: ReadonlySet<string>;
  lines: ReadonlySet<string>;
  groups: ReadonlySet<string | undefined>;
}

/** Reads one section of a rewrite. `chatter` is the text at its end that addresses the user. */
export function readSection(text: SectionText, known: Known): RewrittenSection & { chatter?: string } {
  const { lines, elided, asides } = withoutElisions(text.lines, known);
  const pieces = placedBelow(text.offset, () => {
    const parsed = outline(lines);
    refuseProblems(syntaxProblems(lines, parsed));
    return parsed;
  });
  const end = text.isOpenEnded ? contentEnd(lines, pieces, known, text.section === "summary") : lines.length;
  const result = { section: text.section, elided: elided || text.elided, entries: [] as RewrittenEntry[] };
  let group: string | undefined;
  for (const piece of end < lines.length ? outline(lines.slice(0, end)) : pieces) {
    if (piece.kind === "heading") group = piece.title || undefined;
    if (!piece.entry) continue;
    for (const part of separateEntries(piece, known, text.isRendered)) {
      const echo = withoutEcho(part);
      const isKnown = known.entries.has(looseKey(echo.text));
      if (!isKnown && piece.kind === "text" && isChatter(echo.text)) {
        asides.push(echo.text);
        continue;
      }
      if (!isKnown && (isPlaceholder(echo.text) || /^~~[^~]+~~$/.test(echo.text) || isIndexLine(echo.text))) continue;
      // The model saw this entry masked, so it cannot have rewritten it.
      result.elided ||= !isKnown && echo.text.includes(MASK);
      if (!isKnown && echo.text.includes(MASK)) continue;
      const { rest, elided } = isKnown ? { rest: echo.text, elided: false } : trailingElision(echo.text);
      result.elided ||= elided;
      const { date, tags } = piece.entry;
      if (rest)
        result.entries.push({
          ...echo,
          text: isKnown ? rest : unwrapped(rest),
          date,
          tags,
          group,
          line: text.offset + piece.start + 1,
        });
    }
  }
  const last = result.entries.at(-1);
  const chatter =
    lines
      .slice(end)
      .join("\n")
      .replace(/^[\s*_-]+/, "")
      .trim() || undefined;
  if (text.isOpenEnded && !chatter && last && !known.entries.has(looseKey(last.text)) && stopsShort(last.text))
    throw cutOff("in the middle of an entry", last.line);
  if (chatter && saysItStopped(chatter)) throw cutOff("where the chat window stopped it", text.offset + end + 1);
  return { ...result, chatter: [...asides, ...(chatter ? [chatter] : [])].join(" ") || undefined };
}

/** A terminal wraps Chinese in the middle of a word. */
const unwrapped = (text: string): string =>
  text.includes("```") ? text : text.replace(/(?<=[\u4e00-\u9fff，、])\n *(?=[\u4e00-\u9fff，。])/g, "");

const stopsShort = (text: string): boolean =>
  /(?:[,，、(（把被与或]|\s(?:the|an?|and|or|of|because|to|with|from|that|but|than|whether))$/.test(text) ||
  (!text.includes("\n") && text.split("`").length % 2 === 0);

function placedBelow<T>(offset: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    throw new MemoryError(error.code, error.message, { ...error.details, line: offset + (error.details.line ?? 0) });
  }
}

function withoutElisions(
  given: readonly string[],
  known: Known,
): { lines: string[]; elided: boolean; asides: string[] } {
  let elided = false;
  const asides: string[] = [];
  let fence: Fence | undefined;
  const lines = given.map((line) => {
    const wasInFence = fence !== undefined;
    fence = fence ? (closesFence(fence, line) ? undefined : fence) : fenceOf(line);
    if (wasInFence || isBlank(line)) return line;
    const { text } = withoutEcho(line.replace(/^\s*(?:[-*+•]|\d+[.)])\s+/, ""));
    const isKnownPhrase = isElision(text);
    if (!(isKnownPhrase || isAside(text)) || known.lines.has(looseKey(text)))
      return line.replace(/^( *)[–·・‣] /, "$1- ");
    if (!isKnownPhrase) asides.push(text);
    elided = true;
    return "";
  });
  return { lines, elided, asides };
}

/** Where the reply's closing words begin: after the list, or after a summary's first paragraph. */
function contentEnd(lines: readonly string[], pieces: readonly Piece[], known: Known, isSummary: boolean): number {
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
  if (kind !== "text" || known.entries.has(looseKey(withoutEcho(text).text)) || fenceOf(text.split("\n", 1)[0] ?? ""))
    return [text];
  const lines = text.split("\n");
  const areSentences = lines.every((line) => /^\p{L}.*[.。]$/u.test(line));
  const isList =
    (areSentences && isRendered) || lines.some((line) => ECHOED_ID.test(line) || known.entries.has(looseKey(line)));
  return isList ? lines.map((line) => line.trim()) : [text];
}
