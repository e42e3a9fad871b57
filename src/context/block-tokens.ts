import type { Entry } from "../core/entry.js";
import { SECTIONS, type Section } from "../core/section.js";
import { estimateTokens } from "../core/text.js";
import type { ContextBlock } from "./blocks.js";

/** `rest` is the block's headings, ids, dates and notes. */
export type BlockTokens = Record<Section | "personal" | "rest", number>;

/** Where a block's tokens go. The parts add up to the whole, so what it leaves out is not counted. */
export function countBlockTokens({ text, shown }: ContextBlock, personal: readonly Entry[]): BlockTokens {
  const parts = Object.fromEntries([...SECTIONS, "personal"].map((part) => [part, 0])) as BlockTokens;
  const own = new Set(personal);
  parts.rest = estimateTokens(text);
  for (const entry of shown) {
    const tokens = estimateTokens(entry.text);
    parts[own.has(entry) ? "personal" : entry.section] += tokens;
    parts.rest -= tokens;
  }
  return parts;
}
