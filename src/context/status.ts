import { join, relative } from "node:path";
import { findDoubts } from "../check/doubts/doubts.js";
import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { COMFORTABLE_LINES, LINE_THRESHOLD } from "../core/limits.js";
import { SECTIONS, type Section } from "../core/section.js";
import { CHANGES_FOLDER, MEMORY_FILE, type Store } from "../core/store.js";
import { estimateTokens } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say as sayOfChanges } from "../messages/changes.js";
import { say } from "../messages/status.js";
import { listArchiveFiles } from "../store/archive-files.js";
import { cached } from "../store/cache.js";
import { listChanges } from "../store/change-listing.js";
import { readCutCommits, readGitState } from "../store/git-state.js";
import { workTreeTop } from "../store/locate.js";
import { type Context, openContext } from "./inject.js";

export interface Usage {
  entries: number;
  lines: number;
  tokens: number;
}

/** What an assistant that is set up gets when a chat starts. */
export interface Received {
  /** The assistant's name. */
  host: string;
  title: string;
  entries: number;
  /** With the update rule and the unconfirmed facts. */
  bytes: number;
  maxBytes: number;
  /** Entries that are not sent, since they stand in the files that it loads itself. */
  loadedEntries: number;
  loadedFiles: string[];
  /** Entries that do not fit. */
  omitted: number;
}

export interface Status extends Usage {
  file: string;
  maxLines: number;
  sections: Record<Section, Usage>;
  archive: { files: number; entries: number };
  /** Change files that are not folded. */
  changeFiles: number;
  assistants: Received[];
  /** Overview and conventions that the short block has no room for. */
  shortOmits: Entry[];
  /** Entries that name a path or a name that is gone. */
  staleEntries: number;
  /** Commits since the one that last changed the memory. */
  commitsSince: number;
  /** What to do next, the most pressing first. */
  next: Message[];
}

const measureUsage = (entries: readonly Entry[]): Usage => ({
  entries: entries.length,
  lines: entries.reduce((sum, { span }) => sum + (span ? span.end - span.start : 0), 0),
  tokens: entries.reduce((sum, { text }) => sum + estimateTokens(text), 0),
});

/** @throws {MemoryError} if one of its files is broken. */
export async function measureArchive(store: Store): Promise<Status["archive"]> {
  if (listChanges(store).pending.length === 0 && listArchiveFiles(store).length === 0) return { files: 0, entries: 0 };
  return (await import("../store/count-archive.js")).countArchive(store);
}

interface StatusOptions {
  /** Assistants are a layer above, so the caller says how to measure what they get. */
  listReceived?(store: Store, context: Context): Promise<Received[]>;
  /** Suggested before any others. */
  firstSteps?: readonly Message[];
  /** If the caller has measured it already. */
  archive?: Status["archive"];
}

export async function status(
  store: Store,
  { listReceived, firstSteps = [], archive }: StatusOptions = {},
): Promise<Status> {
  const context = await openContext(store, { isPasted: true });
  const { document, file } = context.source;
  const changeFiles = listChanges(store).pending.length;
  const bySection = groupBy(document.entries, ({ section }) => section);
  const sections = SECTIONS.map((section) => [section, measureUsage(bySection.get(section) ?? [])]);
  const doubts = await findDoubts(store, document.entries, { quick: true });
  const figures = {
    file,
    entries: document.entries.length,
    lines: document.lineCount,
    maxLines: LINE_THRESHOLD,
    tokens: estimateTokens(context.full().text),
    sections: Object.fromEntries(sections) as Status["sections"],
    archive: archive ?? (await measureArchive(store)),
    changeFiles,
    assistants: (await listReceived?.(store, { ...context, source: { ...context.source, isPasted: undefined } })) ?? [],
    shortOmits: context.short().omitted,
    staleEntries: [...doubts.values()].filter((own) => own.some(({ code }) => code !== "code-changed")).length,
    commitsSince: (await countCommitsSince(store, document.source)) ?? 0,
  };
  const top = store.root && workTreeTop(store.root);
  const isShallow = top && figures.entries > 0 && readCutCommits(top).length > 0;
  const first = isShallow ? [...firstSteps, say.shallow()] : firstSteps;
  return { ...figures, next: suggestSteps(figures, context.source.marks?.size ?? 0, first) };
}

/** Nothing if git cannot tell, and zero while the memory has changes that are not committed. */
async function countCommitsSince(store: Store, source: string): Promise<number | undefined> {
  const top = store.root && workTreeTop(store.root);
  const state = top && readGitState(top);
  if (!top || !state) return undefined;
  return cached(store, "commits-since", `${state.head} ${source}`, async () => {
    const { git, unlessGitFails } = await import("../store/run-git.js");
    const pathspec = (path: string): string => `:(literal)${relative(top, path)}`;
    const files = [MEMORY_FILE, CHANGES_FOLDER].map((name) => pathspec(join(store.folder, name)));
    // In a monorepo, only the project's own commits can have outdated its memory.
    const project = store.root && store.root !== top ? [pathspec(store.root)] : [];
    return unlessGitFails(() => {
      if (git(top, ["--no-optional-locks", "status", "--porcelain", "--", ...files])) return 0;
      const last = git(top, ["rev-list", "-1", "HEAD", "--", ...files]);
      return last ? Number(git(top, ["rev-list", "--count", `${last}..HEAD`, "--", ...project])) : 0;
    });
  });
}

const MANY_COMMITS = 30;
const MANY_CHANGE_FILES = 20;

function suggestSteps(figures: Omit<Status, "next">, doubtful: number, firstSteps: readonly Message[]): Message[] {
  const steps = [...firstSteps];
  if (figures.entries === 0) steps.push(say.empty());
  if (figures.staleEntries > 0) steps.push(say.stale({ count: figures.staleEntries }));
  if (doubtful > 0) steps.push(say.doubtful({ count: doubtful }));
  if (figures.commitsSince >= MANY_COMMITS) steps.push(say.old({ count: figures.commitsSince }));
  // Nothing ages until a fold.
  if (figures.changeFiles >= (figures.lines > LINE_THRESHOLD ? 1 : MANY_CHANGE_FILES))
    steps.push(sayOfChanges.foldNow({ count: figures.changeFiles }));
  else if (figures.lines > LINE_THRESHOLD) steps.push(say.full());
  else if (figures.lines > COMFORTABLE_LINES) steps.push(say.nearlyFull({ limit: LINE_THRESHOLD }));
  const titles = figures.assistants.filter(({ omitted }) => omitted > 0).map(({ title }) => title);
  if (titles.length > 0) steps.push(say.cut({ titles }));
  // The rest is for someone who pastes the memory.
  if (figures.assistants.length > 0) return steps;
  if (figures.shortOmits.length > 0) steps.push(say.omitted({ count: figures.shortOmits.length }));
  return steps.length > 0 ? steps : [say.ready()];
}
