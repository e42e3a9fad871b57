import type { Span } from "../core/entry.js";
import { partNamed } from "../core/section.js";
import type { Block } from "./block.js";
import { closesFence, fenceOf, headingOf, isBlank } from "./lines.js";
import { checkNesting } from "./nesting.js";
import { readPlainBlocks } from "./plain-blocks.js";
import { type ParseCache, parseTopNodes, type TopNode } from "./remark.js";

const PLAIN_BULLET = /^[-*+] (?![-*_\s]*$)/;

/** The top-level blocks of a file, in order. */
export function parseBlocks(lines: readonly string[], parseCache: ParseCache = {}): Block[] {
  const plain = readPlainBlocks(lines);
  // A bullet of one line nests nothing.
  if (!plain || plain.some(({ start, end }) => end > start + 1)) checkNesting(lines);
  if (plain) {
    // What remark was shown of an earlier version must not outlive that.
    Object.assign(parseCache, { shown: undefined, nodes: undefined });
    return plain;
  }
  const body = frontMatterEnd(lines);
  const standard = lines.map((line, index) => (index < body ? "" : asCommonMark(line)));
  const blocks = parseFolded(standard, parseCache) ?? parseRows(standard, [...standard.keys()], parseCache);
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
function parseFolded(lines: readonly string[], parseCache: ParseCache): Block[] | undefined {
  const isBullet = lines.map((line) => PLAIN_BULLET.test(line));
  const isFolded = (row: number): boolean => isBullet[row] === true && isBullet[row + 1] === true;
  const blocks: Block[] = [];
  const rows = [...lines.keys()].filter((row) => !isFolded(row));
  for (const block of parseRows(lines, rows, parseCache)) {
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

function parseRows(lines: readonly string[], rows: readonly number[], parseCache: ParseCache): Block[] {
  const shown = rows.map((row) => lines[row] as string);
  return parseTopNodes(shown, parseCache).map((node, index, nodes) => {
    let last = (nodes[index + 1]?.line ?? rows.length) - 1;
    while (last > node.line && isBlank(shown[last])) last--;
    const [start, end] = [rows[node.line] as number, (rows[last] as number) + 1];
    return { start, end, ...classify(node, lines.slice(start, end)) };
  });
}

function classify(node: TopNode, lines: readonly string[]): Omit<Block, keyof Span> {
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
