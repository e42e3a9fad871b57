import { addContradictionMarks } from "../check/contradiction-marks.js";
import { withHistoryAhead } from "../check/doubts/doubts.js";
import { markDoubts } from "../check/marks.js";
import { localDay } from "../core/dates.js";
import type { Entry } from "../core/entry.js";
import { labelOf, type Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/context.js";
import type { SearchOptions } from "../search/search.js";
import { type ComparedDocument, maskedDocument, readMemory } from "../store/memory-file.js";
import { lastShown, noteShown } from "../store/notes.js";
import { fromPersonal } from "../store/personal.js";
import { forgetReplacements, PASTED_CHAT } from "../store/replacements.js";
import { readRule } from "../store/rules.js";
import { readSettings, type Settings } from "../store/settings.js";
import { type BlockSource, type ContextBlock, fullBlock, shortBlock, withRecalled, withSummary } from "./blocks.js";
import { inert } from "./render-block.js";

export interface InjectOptions {
  /** Tokens for whichever block is asked for. */
  budget?: number;
  /** False leaves the personal memory out. */
  personal?: boolean;
  /** A memory to measure in place of the stored one. Its secrets are not masked, and git is not asked about it. */
  document?: ComparedDocument;
  /** The blocks are those that `inject` prints, for a chat that cannot search the repository. */
  isPasted?: boolean;
}

interface RecallOptions extends Pick<SearchOptions, "paths" | "isAsked" | "isLast"> {
  /** Adds to the full block in place of the short one. */
  isFull?: boolean;
}

/** The blocks that a memory can give. Each is built when asked for. */
export interface Context {
  source: BlockSource;
  settings: Settings;
  /** For the user. */
  notices: Message[];
  /** Someone has typed a secret into the file. Blocks show it masked. */
  hasSecret: boolean;
  /** `maxBytes` is an assistant's own cap. */
  full(maxBytes?: number): ContextBlock;
  short(): ContextBlock;
  /** The short block and the summary, or the full block, and at most five entries relevant to `text` and to the files at `paths`, whose use is noted. */
  recalling(text: string, options: RecallOptions): Promise<ContextBlock & { recalled: Entry[]; notices: Message[] }>;
  /** The update rule, to follow a block. */
  rule(): Promise<string>;
}

export const openContext = (store: Store, options: InjectOptions = {}): Promise<Context> =>
  options.document ? readContext(store, options) : withHistoryAhead(store, () => readContext(store, options));

async function readContext(store: Store, options: InjectOptions): Promise<Context> {
  const settings = readSettings(store);
  const found = options.document ? { ...options.document, masked: [] } : await readMemory(store);
  const document = maskedDocument(found);
  const { items: personal, notices } =
    settings.personal && options.personal !== false
      ? await fromPersonal(store, async (own) => maskedDocument(await readMemory(own)).entries)
      : { items: [], notices: [] };
  const hasSecret = found.masked.length > 0;
  const { budget } = options;
  const source: BlockSource = {
    document,
    personal,
    isPasted: options.isPasted,
    unindexed: found.unindexed,
    file: labelOf(store),
    today: localDay(new Date()),
    notes: notices.map((notice) => notice[document.language]),
    marks: options.document
      ? await addContradictionMarks(store, document.entries, document.language, new Map(), found)
      : await markDoubts(store, document.entries, document.language, found),
  };
  const short = (): ContextBlock => shortBlock(source, Math.min(budget ?? Infinity, settings.shortBudget));
  const full = (maxBytes?: number): ContextBlock => fullBlock(source, budget ?? settings.budget, maxBytes);
  return {
    source,
    settings,
    notices: hasSecret ? [...notices, say.masked()] : notices,
    hasSecret,
    full,
    short,
    async recalling(text, { isFull, ...asked }) {
      const base = isFull ? full() : withSummary(source, short());
      const { recallFor } = await import("./recall.js");
      const { findMarks } = await import("./hit-marks.js");
      const exclude = new Set(base.shown.map(({ id }) => id));
      const { hits, notices } = await recallFor(store, text, { ...asked, exclude, personal: options.personal });
      const marks = new Map([...(source.marks ?? []), ...(await findMarks(store, hits, document.language))]);
      const from = (isPersonal: boolean): Entry[] =>
        hits.filter(({ place }) => (place === "personal") === isPersonal).map(({ entry }) => entry);
      const block = withRecalled({ ...source, marks }, base, from(false), from(true));
      return { ...block, recalled: hits.map(({ entry }) => entry), notices };
    },
    async rule() {
      const rule = await readRule(store, document.language);
      return rule && `<update_rule>\n${inert(rule)}\n</update_rule>\n`;
    },
  };
}

/** Call once a block has gone to a model, so that its rewrite is judged by what it saw. A short one replaces no full one. */
export function noteBlock(
  store: Store,
  ids: readonly string[],
  isFull: boolean,
  recalled: readonly string[] = [],
): void {
  const earlier = isFull ? [] : (lastShown(store) ?? []);
  noteShown(store, [...new Set([...earlier, ...ids, ...recalled])], isFull ? undefined : ids);
  forgetReplacements(store, PASTED_CHAT);
}

export function noteInjected(store: Store, { shown, layout }: ContextBlock): void {
  const recalled = layout.recalled.map(({ id }) => id);
  const ids = shown.map(({ id }) => id).filter((id) => !recalled.includes(id));
  noteBlock(store, ids, layout.full, recalled);
}

/** The text to paste: a block, and after a blank line the rule, if there is one. */
export const joinRule = ({ text }: ContextBlock, rule: string): string => (rule ? `${text}\n${rule}` : text);
