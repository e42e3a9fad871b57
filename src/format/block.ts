import type { Span } from "../core/entry.js";

/** One top-level piece of a Markdown file. */
export interface Block extends Span {
  kind: "item" | "text" | "heading" | "comment" | "rule" | "front-matter";
  /** Of a heading. */
  depth?: number;
  title?: string;
  /** It opens a fence or comment that swallows what follows. */
  unclosed?: "fence" | "comment";
}
