import { removeCitations } from "../core/citations.js";
import type { Span } from "../core/entry.js";
import { MAX_NESTING } from "../core/limits.js";
import type { Section } from "../core/section.js";
import { type Fence, fenceOf, isBlank } from "../format/lines.js";
import { readHeading } from "./headings.js";

/** A fenced block of a reply. Its span takes in the marks. */
export interface Fenced extends Span, Fence {
  /** A `document` is labelled as Markdown or text, or not at all. `code` is any other language. */
  kind: "memory" | "document" | "code";
  indent: number;
  body: Span;
  isClosed: boolean;
  /** It is part of a list item. */
  inItem: boolean;
  parent?: Fenced;
  /** The sections whose headings stand directly in it. */
  sections: Set<Section>;
}

const MEMORY_LABEL =
  /^(?:jsonl?[\s:]+)?(?:claude-)?memory(?:[-_.]?(?:updates?|ops|operations|block|jsonl?))?(?![\w./-])/;
const DOCUMENT_LABEL = /^(?:|(?:markdown|md)\b.*|text|txt|plain\w*|.*\.md)$/;
export const FENCE_MARK = /^[ \t]*(?:```|~~~)/m;
export const BULLET = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+/;

function readMark(line: string): Fence | undefined {
  if (!line.includes("```") && !line.includes("~~~")) return undefined;
  return fenceOf(removeCitations(line).replace(/[\u200b\u2060\ufeff]/g, ""));
}

/**
 * Finds the fences of a reply, fed one row at a time. Models nest fences of the same length and leave some open, so
 * unlike in CommonMark a labelled mark always opens a fence, and a bare one closes the innermost that it fits.
 */
export class FenceScanner {
  private readonly fences: Fenced[] = [];
  private readonly open: Fenced[] = [];
  /** Where the text of the current list item starts. */
  private itemIndent = Infinity;
  private readonly lines: string[];

  /** A mark that shares its line with operations is taken off that line of `lines`. */
  constructor(lines: string[]) {
    this.lines = lines;
  }

  get current(): Fenced | undefined {
    return this.open.at(-1);
  }

  isInItem(row: number): boolean {
    return (this.lines[row] ?? "").search(/\S/) >= this.itemIndent;
  }

  read(row: number): void {
    const line = this.lines[row] as string;
    const indent = line.search(/\S/);
    if (indent < 0) return;
    const bullet = BULLET.exec(line)?.[0] ?? "";
    if (this.current?.inItem && this.current.kind !== "memory" && indent < this.itemIndent) {
      // The next item or heading ends an item, and with it a fence that the item left open.
      if (bullet || /^\s*##/.test(line)) this.close(this.current, row, row);
    }
    const fence = this.current;
    const isMarkdown = !fence || (fence.kind !== "code" && !fence.inItem);
    if (isMarkdown && indent < this.itemIndent) this.itemIndent = bullet ? indent + 2 : Infinity;

    const mark = readMark(isMarkdown ? line.slice(bullet.length) : line);
    const oneLine = fence ? undefined : /^\s*```memory(?![\w-])(.*)```$/is.exec(line);
    if (oneLine) {
      this.lines[row] = oneLine[1] as string;
      this.close(this.push({ mark: "```", info: "memory" }, row, indent, row), row + 1, row + 1);
    } else if (mark) {
      const closed = mark.info || bullet ? undefined : this.findClosed(mark.mark, row, indent);
      if (closed) this.close(closed, row, row + 1);
      else if (this.open.length < MAX_NESTING) this.push(mark, row, indent + bullet.length, row + 1);
    } else if (fence && /[}\]]$/.test(line.slice(0, -fence.mark.length)) && line.endsWith(fence.mark)) {
      this.lines[row] = line.slice(0, -fence.mark.length);
      this.close(fence, row + 1, row + 1);
    } else if (fence && isMarkdown && indent < this.itemIndent) {
      const { section, depth } = readHeading(line) ?? {};
      if (section && (depth || fence.kind === "document")) fence.sections.add(section);
    }
  }

  /** All fences, in the order in which they open. */
  finish(): Fenced[] {
    for (const fence of this.fences) {
      if (fence.kind === "memory" && fence.sections.size > 0) fence.kind = "document";
      // A fence that was left open ends where the next one starts, unless it holds a file that is cut off.
      const { parent } = fence;
      if (!parent || parent.isClosed || (parent.sections.size > 0 && fence.kind !== "memory")) continue;
      parent.end = parent.body.end = Math.min(parent.end, fence.start);
      fence.parent = parent.parent;
    }
    return this.fences;
  }

  private push(opening: Fence, row: number, indent: number, first: number): Fenced {
    const end = this.lines.length;
    const fence: Fenced = {
      kind: MEMORY_LABEL.test(opening.info) ? "memory" : DOCUMENT_LABEL.test(opening.info) ? "document" : "code",
      ...opening,
      indent,
      start: row,
      end,
      body: { start: first, end },
      isClosed: false,
      inItem: indent >= this.itemIndent,
      parent: this.current,
      sections: new Set(),
    };
    this.fences.push(fence);
    this.open.push(fence);
    return fence;
  }

  private close(fence: Fenced, bodyEnd: number, end: number): void {
    for (const inner of this.open.splice(this.open.indexOf(fence))) {
      inner.body.end = bodyEnd;
      inner.end = inner === fence ? end : bodyEnd;
    }
    fence.isClosed = true;
  }

  /** The open fence that a bare mark closes, if it does not open one itself. */
  private findClosed(mark: string, row: number, indent: number): Fenced | undefined {
    const isDeeper = (fence: Fenced): boolean =>
      (indent >= fence.indent + 4 && fence.kind !== "memory") ||
      (fence.sections.size > 0 && indent >= this.itemIndent && !fence.inItem);
    const fitting = this.open.filter((fence) => mark.startsWith(fence.mark) && !isDeeper(fence));
    const closed =
      fitting.findLast((fence) => fence.mark === mark && Math.abs(fence.indent - indent) < 2) ?? fitting.at(-1);
    const isFile = closed === this.current && closed?.sections.has("overview");
    return closed && isFile && this.opensExample(closed, row) ? undefined : closed;
  }

  /** In a fenced memory file, a bare mark opens an example if the file goes on after the next mark. */
  private opensExample(file: Fenced, row: number): boolean {
    const { lines } = this;
    const partner = this.nextMark(row);
    if (readMark(lines[partner] ?? "")?.info !== "" || isBlank(lines[row + 1])) return false;
    if (lines.slice(row + 1, partner).some((line) => readHeading(line)?.section)) return false;
    const isIntroduced = isBlank(lines[row - 1]) || /[:：]$/.test(lines[row - 1] ?? "");
    return !file.sections.has("summary") || (this.nextMark(partner) < lines.length && isIntroduced);
  }

  private nextMark(row: number): number {
    let at = row + 1;
    while (at < this.lines.length && !readMark(this.lines[at] as string)) at++;
    return at;
  }
}
