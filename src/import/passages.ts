import type { Entry } from "../core/entry.js";
import { explain, MemoryError } from "../core/errors.js";
import { excerpt } from "../core/text.js";
import { formatMetadata } from "../format/comment.js";
import { asItem, dedent, fenceOf, hasConflictMarker, linesOf } from "../format/lines.js";
import { checkSyntax, outline, type Piece } from "../format/outline.js";
import { say } from "../messages/import.js";
import { isElision } from "../reply/phrases.js";
import { describeSecret, type SecretKind } from "../secrets/kinds.js";
import { isNumbered, lineCount, plainEntry, type SourceNotice } from "./content.js";

/** A block of a source, with the headings above it. */
export interface Passage {
  entry: Omit<Entry, "id" | "section" | "span">;
  /** Outermost first. Passages under the same heading share the array. */
  headings: readonly string[];
  line: number;
  /** `aside` has words but was not written for the model: a comment. */
  kind: "item" | "prose" | "code" | "table" | "aside" | "front-matter" | "empty-heading" | "summary";
}

export interface Passages {
  passages: Passage[];
  /** The heading that names the whole file. It is in no passage's headings. */
  title?: string;
  frontMatter: string[];
  notices: SourceNotice[];
}

const WORD = /[\p{L}\p{N}]/u;

function fenced(lines: readonly string[], info = ""): string {
  const mark = lines.some((line) => line.includes("```")) ? "~~~~~~~~" : "```";
  return [mark + info, ...lines, mark].join("\n");
}

/** Every block of a Markdown file that has words, except those on `secrets`: the kinds of secret, by zero-based line. */
export function readPassages(given: readonly string[], secrets: ReadonlyMap<number, SecretKind>): Passages {
  const { lines, pieces, notices } = withoutElisions(given);
  const headings = pieces.filter(({ kind }) => kind === "heading");
  const isOnlyTop = headings[0]?.depth === 1 && headings.filter(({ depth }) => depth === 1).length === 1;
  const opening = pieces.find(({ kind }) => kind !== "front-matter" && kind !== "comment");
  const isTitle = (piece: Piece): boolean =>
    piece === opening && piece.depth === 1 && (isOnlyTop || headings[1]?.depth !== 1);
  const result: Passages = { passages: [], frontMatter: [], notices };
  let open: Piece[] = [];
  let path: string[] = [];
  let isUsed = true;
  const closeHeading = (): void => {
    const last = open.at(-1);
    if (isUsed || !last?.title) return;
    const entry = plainEntry(last.title);
    result.passages.push({ kind: "empty-heading", entry, headings: path.slice(0, -1), line: last.start + 1 });
  };

  for (const piece of pieces) {
    const [own, line] = [linesOf(lines, piece), piece.start + 1];
    const secret = own.map((_, row) => secrets.get(piece.start + row)).find(Boolean);
    if (secret) notices.push({ line, message: say.secret({ kind: describeSecret(secret) }) });
    if (piece.kind === "front-matter") result.frontMatter = own.filter((_, row) => !secrets.has(row));
    if (piece.kind === "heading") {
      const title = secret ? "" : (piece.title ?? "");
      if ((open.at(-1)?.depth ?? 0) >= (piece.depth ?? 0)) closeHeading();
      if (isTitle(piece)) result.title = title || undefined;
      else open = [...open.filter(({ depth = 0 }) => depth < (piece.depth ?? 0)), { ...piece, title }];
      path = open.flatMap((heading) => heading.title || []);
      isUsed = false;
    } else if (!secret && own.some((text) => WORD.test(text) || (piece.entry && text.trim()))) {
      const [conflict] = fenceOf(own[0] ?? "") ? [] : checkSyntax(own, []);
      if (conflict) {
        const explanation = explain(conflict.explanation.cause, say.finishMerge());
        throw new MemoryError(conflict.code, explanation, { line: piece.start + conflict.line });
      }
      if (piece.unclosed) notices.push({ line, message: say.unclosed[piece.unclosed]() });
      result.passages.push({ ...toPassage(piece, own), headings: path, line });
      isUsed = true;
    }
  }
  closeHeading();
  return result;
}

/** A model that rewrote the file may have left "[... rest unchanged ...]" in it. */
function withoutElisions(given: readonly string[]): { lines: string[]; pieces: Piece[]; notices: SourceNotice[] } {
  const notices: SourceNotice[] = [];
  const pieces = outline(given);
  const lines = [...given];
  for (const { start, end } of pieces.filter(({ entry }) => entry && !fenceOf(entry.text.split("\n", 1)[0] ?? ""))) {
    for (let row = start; row < end; row++) {
      const line = given[row] as string;
      if (!/^(?:[-*+] )?[*_]*(?:[[(（【…]|\.{3})/.test(line) || !isElision(line)) continue;
      notices.push({ line: row + 1, message: say.elision({ text: excerpt(line) }) });
      lines[row] = "";
    }
  }
  return { lines, pieces: notices.length > 0 ? outline(lines) : pieces, notices };
}

function toPassage({ kind, entry, unclosed }: Piece, lines: readonly string[]): Pick<Passage, "entry" | "kind"> {
  if (kind === "front-matter") return { kind, entry: plainEntry(fenced(lines.slice(1, -1), "yaml")) };
  if (!entry) return { kind: "aside", entry: plainEntry(lines.join("\n").trim()) };
  const { span: _span, marker, ...rest } = entry;
  if (kind === "item") return { kind, entry: { ...rest, marker: isNumbered(entry) ? marker : undefined } };
  const rows = entry.text.split("\n");
  const indent = rows[0]?.search(/\S/) ?? 0;
  const body = rows.map((row) => dedent(row, indent));
  const isIndentedCode = /^(?: {4}| *\t)/.test(entry.text);
  const fence = fenceOf(body[0] ?? "");
  const text = isIndentedCode ? fenced(body) : [...body, ...(fence && unclosed ? [fence.mark] : [])].join("\n").trim();
  const shape = isIndentedCode || fence ? "code" : rows.length > 1 && body.every((row) => row[0] === "|") && "table";
  // A list item can hold any text, and needs no blank lines around it.
  const isBare = shape && !hasConflictMarker(text);
  return { kind: shape || "prose", entry: { ...rest, text, marker: isBare ? "" : undefined } };
}

/** Longer than this, a list stays a list of entries, and its lead-in becomes their heading. */
const NESTED_LINES = 12;

const isLeadIn = ({ kind, entry: { text } }: Passage): boolean =>
  (kind === "prose" || kind === "item") && (/[:：][*_]{0,2}$/.test(text) || /^\*\*[^*\n]+\*\*$/.test(text));
/** It has fields that joining would lose. The id that it replaced means nothing in this memory. */
const hasMetadata = ({ entry }: Passage): boolean => formatMetadata({ ...entry, replaces: undefined }) !== "";

/** Joins "Never do these:" to the list, fence or table that follows, since neither means the same alone. */
export function joinLeadIns(passages: readonly Passage[]): Passage[] {
  const joined: Passage[] = [];
  for (let at = 0; at < passages.length; at++) {
    const lead = passages[at] as Passage;
    const follows = (next?: Passage): next is Passage => next?.headings === lead.headings;
    const next = passages[at + 1];
    const withText = (text: string): Passage => ({ ...lead, entry: { ...lead.entry, text } });
    let end = at + 1;
    while (lead.kind === "prose" && follows(passages[end]) && passages[end]?.kind === "item") end++;
    const items = isLeadIn(lead) ? passages.slice(at + 1, end) : [];
    const list = items.flatMap(({ entry }) => asItem(entry.marker ?? "-", entry.text)).join("\n");
    if (isLeadIn(lead) && follows(next) && (next.kind === "code" || next.kind === "table") && !hasMetadata(next)) {
      joined.push(withText(`${lead.entry.text}\n${next.entry.text}`));
      at++;
    } else if (list && lineCount(list) <= NESTED_LINES && !items.some(hasMetadata)) {
      joined.push(withText(`${lead.entry.text}\n${list}`));
      at = end - 1;
    } else if (list && /^.{1,100}$/.test(lead.entry.text) && !hasMetadata(lead)) {
      const headings = [...lead.headings, lead.entry.text];
      for (const item of items) joined.push({ ...item, headings });
      at = end - 1;
    } else joined.push(lead);
  }
  return joined;
}
