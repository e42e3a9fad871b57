import { join, relative } from "node:path";
import type { Entry } from "../core/entry.js";
import { ADVISED_TOKENS, COMFORTABLE_LINES, LINE_THRESHOLD } from "../core/limits.js";
import { SECTIONS, type Section } from "../core/section.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { countEntries, estimateTokens } from "../core/text.js";
import { gitState, readKeyed, writeKeyed } from "../git/state.js";
import type { Said } from "../messages/catalogue.js";
import { listArchiveFiles } from "../store/archive-files.js";
import { checksum } from "../store/cache.js";
import { workTreeTop } from "../store/locate.js";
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
  /** Entries that name a path that is gone. */
  staleEntries: number;
  /** Commits since the one that last changed the memory. */
  commitsSince: number;
  /** What to do next, the most pressing first. */
  next: Said[];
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
    staleEntries: context.material.remarks?.size ?? 0,
    commitsSince: await commitsSince(store, document.source),
  };
  return { ...figures, next: nextSteps(figures) };
}

/** Zero without git, and while the memory has changes that are not committed. */
async function commitsSince(store: Store, source: string): Promise<number> {
  const top = store.root && workTreeTop(store.root);
  const state = top && gitState(top);
  if (!top || !state) return 0;
  const key = `${state.head} ${checksum(Buffer.from(source))}`;
  const known = readKeyed<number>(store, "commits-since", key);
  if (known !== undefined) return known;
  const { git, unlessGitFails } = await import("../git/run.js");
  const pathspec = (path: string): string => `:(literal)${relative(top, path)}`;
  const file = pathspec(join(store.folder, MEMORY_FILE));
  // In a monorepo, only the project's own commits can have outdated its memory.
  const project = store.root && store.root !== top ? [pathspec(store.root)] : [];
  const count = unlessGitFails(() => {
    if (git(top, ["--no-optional-locks", "status", "--porcelain", "--", file])) return 0;
    const last = git(top, ["rev-list", "-1", "HEAD", "--", file]);
    return last ? Number(git(top, ["rev-list", "--count", `${last}..HEAD`, "--", ...project])) : 0;
  });
  writeKeyed(store, "commits-since", key, count);
  return count ?? 0;
}

const MANY_COMMITS = 30;

function nextSteps({ entries, lines, tokens, shortOmits, staleEntries, commitsSince }: Omit<Status, "next">): string[] {
  const steps = [
    entries === 0 && 'Say what the project is: claude-mem add overview "…"',
    staleEntries > 0 && `A path is gone in ${countEntries(staleEntries)}. See which: claude-mem check`,
    commitsSince >= MANY_COMMITS &&
      `${commitsSince} commits have passed since the memory changed. See that it still holds: claude-mem list`,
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
