import type { RootContent } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Span } from "../memory/entry.js";
import { partNamed } from "../memory/section.js";
import { closesFence, fenceOf, headingOf, isBlank } from "./lines.js";
import { checkLineCount, checkNesting } from "./nesting.js";

/** One top-level piece of a Markdown file. */
export interface Block extends Span {
  kind: "item" | "text" | "heading" | "comment" | "rule" | "front-matter";
  /** Of a heading. */
  depth?: number;
  title?: string;
  /** It opens a fence or comment that swallows what follows. */
  unclosed?: "fence" | "comment";
}

// Only the layout of blocks matters here, and inline syntax is most of the parser's work.
const INLINE =
  "attention autolink characterEscape characterReference codeText definition hardBreakEscape htmlText labelEnd labelStartImage labelStartLink";
const parser = unified()
  .use(remarkParse)
  .data("micromarkExtensions", [{ disable: { null: INLINE.split(" ") } }]);

const PLAIN_BULLET = /^[-*+] (?![-*_\s]*$)/;

/** The top-level blocks of a file, in order. */
export function parseBlocks(lines: readonly string[]): Block[] {
  checkNesting(lines);
  const body = frontMatterEnd(lines);
  const standard = lines.map((line, index) => (index < body ? "" : asCommonMark(line)));
  const blocks = parseFolded(standard) ?? parseRows(standard, [...standard.keys()]);
  return body > 0 ? [{ kind: "front-matter", start: 0, end: body }, ...blocks] : blocks;
}

function frontMatterEnd(lines: readonly string[]): number {
  if (lines[0]?.trim() !== "---" || !/^(?:[^\s#:][^:]*:|---)/.test(lines[1] ?? "")) return 0;
  return lines.findIndex((line, index) => index > 0 && /^(?:---|\.\.\.)\s*$/.test(line)) + 1;
}

/** Reads bullets from word processors, wide spaces and `##Heading` as their authors meant them. */
function asCommonMark(line: string): string {
  if (isBlank(line)) return "";
  const heading = line.startsWith("##") ? headingOf(line) : undefined;
  if (heading?.depth === 2 && partNamed(heading.title)) return `## ${heading.title}`;
  return line.replace(/^( *)(?:[•●◦▪][ \t\u00a0\u3000]|[-*+][\u00a0\u3000])/, "$1- ");
}

/**
 * A bullet line directly above another is a whole item, or is part of whatever holds the one below it. So remark is
 * shown only the last line of each such run, which makes a long list nearly free.
 */
function parseFolded(lines: readonly string[]): Block[] | undefined {
  const isBullet = lines.map((line) => PLAIN_BULLET.test(line));
  const isFolded = (row: number): boolean => isBullet[row] === true && isBullet[row + 1] === true;
  const blocks: Block[] = [];
  for (const block of parseRows(
    lines,
    [...lines.keys()].filter((row) => !isFolded(row)),
  )) {
    // A hidden line may be the one that ends a stretch of HTML.
    const isHtml = block.kind !== "item" && /^\s*</.test(lines[block.start] ?? "");
    if (isHtml && isBullet.slice(block.start, block.end).includes(true)) return undefined;
    let first = block.start;
    while (block.kind === "item" && isFolded(first - 1)) first--;
    for (let row = first; row < block.start; row++) blocks.push({ kind: "item", start: row, end: row + 1 });
    blocks.push(block);
  }
  return blocks;
}

const TELLING_LENGTH = 200;
const TELLING_LATER = [/-->/, /\?>/, /\]\]>/, /<\/(?:script|pre|style|textarea)>/i, /`/, /[^-*_=~`\s]/];

/** remark's time goes by the character, and past a line's start it matters only what could end HTML or spoil a fence or rule. */
function abridged(line: string): string {
  if (line.length <= TELLING_LENGTH) return line;
  const rest = line.slice(TELLING_LENGTH - 12);
  return line.slice(0, TELLING_LENGTH) + TELLING_LATER.map((pattern) => pattern.exec(rest)?.[0] ?? "").join("");
}

function parseRows(lines: readonly string[], rows: readonly number[]): Block[] {
  checkLineCount(rows.length);
  const tree = parser.parse(rows.map((row) => abridged(lines[row] as string)).join("\n"));
  const nodes = tree.children.flatMap((node): RootContent[] => (node.type === "list" ? node.children : [node]));
  const starts = nodes.map((node) => (node.position?.start.line ?? 1) - 1);
  return nodes.map((node, index) => {
    const start = rows[starts[index] ?? 0] ?? 0;
    let last = (starts[index + 1] ?? rows.length) - 1;
    while (isBlank(lines[rows[last] ?? start])) last--;
    const end = (rows[last] ?? start) + 1;
    return { start, end, ...classify(node, lines.slice(start, end)) };
  });
}

function classify(node: RootContent, lines: readonly string[]): Omit<Block, keyof Span> {
  const first = lines[0] ?? "";
  switch (node.type) {
    case "listItem":
      return { kind: "item" };
    case "thematicBreak":
      return { kind: "rule" };
    case "heading": {
      if (lines.length === 1) return { kind: "heading", depth: node.depth, title: headingOf(first)?.title ?? "" };
      // Dashes under a sentence were most likely meant as a rule, not as a new section.
      const isHeading = lines.length === 2 && (node.depth === 1 || partNamed(first));
      return isHeading ? { kind: "heading", depth: node.depth, title: first.trim() } : { kind: "text" };
    }
    case "code": {
      const fence = /^ {0,3}\S/.test(first) ? fenceOf(first) : undefined;
      const isOpen =
        fence &&
        (lines.length === 1 || !closesFence(fence, lines.at(-1) ?? "") || /^(?: {4}|\s*\t)/.test(lines.at(-1) ?? ""));
      return isOpen ? { kind: "text", unclosed: "fence" } : { kind: "text" };
    }
    default:
      return node.type === "html" && first.trimStart().startsWith("<!--") ? classifyComment(lines) : { kind: "text" };
  }
}

function classifyComment(lines: readonly string[]): Omit<Block, keyof Span> {
  const last = lines.at(-1) ?? "";
  const close = last.indexOf("-->");
  // A later entry's metadata closes a comment that its author left open.
  if (close < 0 || (lines.length > 1 && last.slice(0, close).includes("<!--")))
    return { kind: "comment", unclosed: "comment" };
  return { kind: isBlank(last.slice(close + 3)) ? "comment" : "text" };
}
