import type { RootContent } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { checkLineCount } from "./nesting.js";

/** A top-level node, or an item of a top-level list. */
export interface TopNode {
  type: RootContent["type"];
  /** Of a heading. */
  depth?: number;
  /** Its first line, among those that remark was shown. */
  line: number;
}

/** What remark was last shown, and what it found. Most changes leave that the same, and then it need not run. */
export interface ParseCache {
  shown?: string;
  nodes?: TopNode[];
}

// Only the layout of blocks matters here, and inline syntax is most of the parser's work.
const INLINE =
  "attention autolink characterEscape characterReference codeText definition hardBreakEscape htmlText labelEnd labelStartImage labelStartLink";

/** Parses `lines`, unless `parseCache` already holds the answer; afterwards it does. */
export function parseTopNodes(lines: readonly string[], parseCache: ParseCache): TopNode[] {
  checkLineCount(lines.length);
  const shown = lines.map(shortenLine).join("\n");
  if (parseCache.nodes && parseCache.shown === shown) return parseCache.nodes;
  const parser = unified()
    .use(remarkParse)
    .data("micromarkExtensions", [{ disable: { null: INLINE.split(" ") } }]);
  const nodes = parser
    .parse(shown)
    .children.flatMap((node): RootContent[] => (node.type === "list" ? node.children : [node]));
  parseCache.shown = shown;
  parseCache.nodes = nodes.map((node) => ({
    type: node.type,
    depth: "depth" in node ? node.depth : undefined,
    line: (node.position?.start.line ?? 1) - 1,
  }));
  return parseCache.nodes;
}

const WORDS = /^(?:[-*+] )?[A-Za-z\u00c0-\u1fff\u3040-\ud7ff]/;
const KEPT_LENGTH = 200;
const ENDS_HTML = [/-->/, /\?>/, /\]\]>/, /<\/(?:script|pre|style|textarea)>/i];
const SPOILS_A_FENCE_OR_RULE = [/`/, /[^-*_=~`\s]/];

const findMarks = (text: string, patterns: readonly RegExp[]): string =>
  patterns.map((pattern) => pattern.exec(text)?.[0] ?? "").join("");

/** remark's time goes by the character, so a line is cut down to what can decide where blocks begin and end. */
function shortenLine(line: string): string {
  const start = WORDS.exec(line)?.[0];
  if (start) return `${start.slice(0, -1)}x${findMarks(line, ENDS_HTML)}`;
  if (line.length <= KEPT_LENGTH) return line;
  return (
    line.slice(0, KEPT_LENGTH) + findMarks(line, ENDS_HTML) + findMarks(line.slice(KEPT_LENGTH), SPOILS_A_FENCE_OR_RULE)
  );
}
