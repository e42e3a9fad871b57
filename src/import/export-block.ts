import type { Nodes } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { FULL_LAYOUT, renderBlock } from "../context/render-block.js";
import type { Span } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { parseBlocks } from "../format/blocks.js";
import type { MemoryDocument } from "../format/document.js";
import { refuseInvalid } from "../format/finding.js";
import { byteOrderMark, fenceOf, isBlank, lineEnding, rawLines, splitLines } from "../format/lines.js";
import { checkSyntax } from "../format/outline.js";
import { say as context } from "../messages/context.js";
import { say } from "../messages/import.js";

const [BEGIN, END] = ["<!-- claude-mem-md:begin -->", "<!-- claude-mem-md:end -->"];
const MARKER = /^ {0,3}<!--\s*claude-mem-md:(begin|end)\s*-->\s*$/i;

/** The lines of the block, markers included. It holds no date or id, so it changes only when the memory's text does. */
export function renderExport(document: MemoryDocument, file: string): string[] {
  const { language, entries, index } = document;
  const notes = [say.export.generated({ file })[language]];
  if (entries.length === 0) notes.push(context.empty()[language]);
  if (index) notes.push(context.archive()[language]);
  const content = { document, personal: [], notes, markers: ["", ""] } as const;
  const body = renderBlock(content, { ...FULL_LAYOUT, full: false, hasDates: false }, () => true);
  const inert = withoutFileImports(body.trim()).replace(/<(?=!--\s*claude-mem-md:)/gi, "&lt;");
  return [BEGIN, "", ...inert.split("\n"), "", END];
}

const NOT_CODE = ["attention", "labelStartImage", "labelStartLink", "labelEnd", "definition"];
/** Also after markup, since an assistant that parses Markdown sees the start of a text there. */
const MENTION = /\\[\s\S]|`|(?<=^|[\s*_~[>|)])@[^\s`*|\\\]，。；：、！？）]*[^\s`*|\\，。；：、！？）_~\]).,;:!?'"]/g;

/** Claude Code and Gemini CLI replace `@path` with that file's text, except in code. So each becomes code. */
function withoutFileImports(markdown: string): string {
  if (!markdown.includes("@")) return markdown;
  const parts: string[] = [];
  let done = 0;
  const visit = (node: Nodes): void => {
    if ("children" in node) node.children.forEach(visit);
    if (node.type !== "text" && node.type !== "html") return;
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    // A stray backtick would pair with ours.
    const quote = (found: string): string => (found === "`" ? "\\`" : found[0] === "@" ? `\`${found}\`` : found);
    parts.push(markdown.slice(done, start), markdown.slice(start, end).replace(MENTION, quote));
    done = end;
  };
  const codeFinder = unified()
    .use(remarkParse)
    .data("micromarkExtensions", [{ disable: { null: NOT_CODE } }]);
  visit(codeFinder.parse(markdown));
  return parts.join("") + markdown.slice(done);
}

/** The block's lines in a file, markers included. Markers that are quoted in a fence don't count. */
export function findExport(lines: readonly string[]): Span | undefined {
  const rows = [...lines.keys()].filter((row) => MARKER.test(lines[row] as string));
  if (rows.length === 0) return undefined;
  const fences = parseBlocks(lines).filter(({ start, unclosed }) => !unclosed && fenceOf(lines[start] ?? ""));
  const markers = rows.filter((row) => !fences.some(({ start, end }) => start < row && row < end));
  const [start, last] = markers;
  if (start === undefined) return undefined;
  const stray = markers.find((row, at) => MARKER.exec(lines[row] ?? "")?.[1]?.toLowerCase() !== ["begin", "end"][at]);
  if (stray === undefined && last !== undefined) return { start, end: last + 1 };
  const line = (stray ?? start) + 1;
  throw new MemoryError("bad-markers", say.export.badMarkers({ begin: BEGIN, end: END }), { line });
}

/** `source` with `block` in place of the one that it has, else at its end. No other byte changes. */
export function withExport(source: string, block: readonly string[], file: string): string {
  const [lines, raw, eol] = [splitLines(source), rawLines(source), lineEnding(source)];
  const span = findExport(lines);
  if (span) {
    if (lines.slice(span.start, span.end).join("\n") === block.join("\n")) return source;
    const ending = /[\r\n]*$/.exec(raw[span.end - 1] ?? "")?.[0];
    return byteOrderMark(source) + raw.toSpliced(span.start, span.end - span.start, block.join(eol) + ending).join("");
  }
  refuseInvalid(checkSyntax([], parseBlocks(lines)), file);
  const gap = (/[^\r\n\uFEFF]$/.test(source) ? eol : "") + (isBlank(lines.at(-1)) ? "" : eol);
  return source + gap + block.join(eol) + eol;
}
