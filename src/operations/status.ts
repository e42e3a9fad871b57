import type { Entry } from "../memory/entry.js";
import { ADVISED_TOKENS, COMFORTABLE_LINES, LINE_THRESHOLD } from "../memory/limits.js";
import { SECTIONS, type Section } from "../memory/section.js";
import { countEntries, estimateTokens } from "../memory/text.js";
import { listArchiveFiles } from "../store/archive-files.js";
import type { Store } from "../store/store.js";
import { openContext } from "./inject.js";

export interface Usage {
  entries: number;
  lines: number;
  tokens: number;
}

export interface Status extends Usage {
  file: string;
  maxLines: number;
  advisedTokens: number;
  sections: Record<Section, Usage>;
  archive: { files: number; entries: number };
  /** Overview and conventions that the short block has no room for. */
  shortOmits: Entry[];
  /** What to do next, the most pressing first. */
  next: string[];
}

const usageOf = (entries: readonly Entry[]): Usage => ({
  entries: entries.length,
  lines: entries.reduce((sum, { span }) => sum + (span ? span.end - span.start : 0), 0),
  tokens: entries.reduce((sum, { text }) => sum + estimateTokens(text), 0),
});

export async function status(store: Store): Promise<Status> {
  const context = await openContext(store);
  const { document, file } = context.material;
  const summaries =
    listArchiveFiles(store).length > 0
      ? (await (await import("../store/archive.js")).openArchive(store)).summaries()
      : [];
  const sections = SECTIONS.map((section) => [
    section,
    usageOf(document.entries.filter((entry) => entry.section === section)),
  ]);
  const figures = {
    file,
    entries: document.entries.length,
    lines: document.lineCount,
    maxLines: LINE_THRESHOLD,
    tokens: estimateTokens(context.full().text),
    advisedTokens: ADVISED_TOKENS,
    sections: Object.fromEntries(sections) as Status["sections"],
    archive: { files: summaries.length, entries: summaries.reduce((sum, { count }) => sum + count, 0) },
    shortOmits: context.short().omitted,
  };
  return { ...figures, next: nextSteps(figures) };
}

function nextSteps({ entries, lines, tokens, shortOmits }: Omit<Status, "next">): string[] {
  const steps = [
    entries === 0 && 'Say what the project is: claude-mem add overview "…"',
    lines > LINE_THRESHOLD &&
      "The next write moves old entries to the archive. To choose them yourself: claude-mem archive ID",
    lines > COMFORTABLE_LINES &&
      lines <= LINE_THRESHOLD &&
      `Past ${LINE_THRESHOLD} lines, old entries move to the archive. To keep one: claude-mem pin ID`,
    tokens >= ADVISED_TOKENS &&
      "Every chat pays for these tokens. Tidy up: claude-mem archive --older-than 14d, or claude-mem edit",
    shortOmits.length > 0 &&
      `The short block lacks ${countEntries(shortOmits.length)}. Pinned ones come first: claude-mem pin ID`,
  ].filter((step) => typeof step === "string");
  return steps.length > 0 ? steps : ["Start a chat with: claude-mem inject --copy"];
}
