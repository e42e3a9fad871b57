import { type BlockSource, type ContextBlock, fullBlock, subagentBlock } from "../context/blocks.js";
import { type Context, openContext } from "../context/inject.js";
import { withoutLoaded } from "../context/loaded.js";
import { inert } from "../context/render-block.js";
import type { Store } from "../core/store.js";
import { unconfirmedNote } from "../inbox/unconfirmed.js";
import { say } from "../messages/context.js";
import { cached } from "../store/cache.js";
import { readAgentRule } from "../store/rules.js";
import { type Assistant, chooseMarkers, MAX_CONTEXT_BYTES } from "./assistant.js";
import type { LoadedFile } from "./instructions.js";

/** A chat may start many subagents, and each has one narrow task. */
const MAX_SUBAGENT_BYTES = 4000;

/** What a chat or a subagent starts out with. */
export interface Opening {
  /** The block, the unconfirmed facts and the rule, together within the cap. */
  text: string;
  /** The ids of the entries in it. A rewrite is judged by these alone. */
  shown: string[];
  /** Those, and the ids of the entries that are left out because the assistant loads them itself. */
  seen: string[];
  /** The marks of the doubtful entries, by id. */
  marks?: ReadonlyMap<string, string>;
  /** How many entries did not fit. */
  omitted: number;
  /** The ids of the proposals in it. */
  unconfirmed: string[];
  /** The ids of the proposals of other branches that it passes over. */
  elsewhere?: string[];
}

export interface OpeningOptions {
  /** The source of the proposals that are the chat's own. */
  chat?: string;
  /** Where the chat starts; by default the project's top. */
  folder?: string;
}

/** Writes nothing but caches. */
export async function buildOpening(
  store: Store,
  assistant: Assistant,
  { chat, folder = store.root }: OpeningOptions = {},
): Promise<Opening> {
  return composeOpening(
    store,
    await openContext(store),
    assistant,
    folder ? assistant.listLoadedFiles(folder) : [],
    chat,
  );
}

/** What `assistant` is to be told, given the `files` that it loads itself. */
function tailorSource(
  store: Store,
  { source, settings }: Context,
  assistant: Assistant,
  files: readonly LoadedFile[],
): Promise<BlockSource> {
  const canWait = assistant.events.tool !== undefined && settings.toolRecall;
  const texts = files.map(({ text }) => text);
  return withoutLoaded(
    store,
    { ...source, canWait, markers: chooseMarkers(assistant, "memory") },
    texts,
    assistant.name,
  );
}

/** Choosing what fits is slow, and most chats start as the last one did. `choices` is all else that `fill` depends on. */
function cachedBlock(
  store: Store,
  context: Context,
  { assistant, files }: { assistant: Assistant; files: readonly LoadedFile[] },
  { name, choices, fill }: { name: string; choices: unknown[]; fill(source: BlockSource): ContextBlock },
): Promise<Pick<Opening, "text" | "shown" | "seen" | "omitted">> {
  const { document, marks = [], ...rest } = context.source;
  const state = JSON.stringify([rest, [...marks], context.hasSecret, context.settings.toolRecall, choices]);
  const key = [state, document.source, ...files.map(({ text }) => text)].join("\0");
  return cached(store, `${name}-${assistant.name}`, key, async () => {
    const source = await tailorSource(store, context, assistant, files);
    const { text, shown, omitted } = fill(source);
    const seen = [...shown, ...(source.loaded ?? [])];
    return { text, shown: shown.map(({ id }) => id), seen: seen.map(({ id }) => id), omitted: omitted.length };
  });
}

export async function composeOpening(
  store: Store,
  context: Context,
  assistant: Assistant,
  files: readonly LoadedFile[],
  chat?: string,
): Promise<Opening> {
  const { source, settings } = context;
  const { language, entries } = source.document;
  const [open, close] = chooseMarkers(assistant, "update_rule");
  const rule = await readAgentRule(store, language);
  const note = unconfirmedNote(store, language, chat);
  const wantsOverview = rule && !entries.some(({ section }) => section === "overview");
  // A proposal that waits may be the overview already.
  const remark = note.text || (wantsOverview ? `${say.noOverview()[language]}\n` : "");
  const ending = (remark && `\n${remark}`) + (rule && `\n${open}\n${inert(rule)}\n${close}\n`);
  const room = MAX_CONTEXT_BYTES - Buffer.byteLength(ending);
  const fill = (tailored: BlockSource): ContextBlock => fullBlock(tailored, settings.budget, room);
  const layout = { name: "opening", choices: [room, settings.budget], fill };
  const { text, ...counts } = await cachedBlock(store, context, { assistant, files }, layout);
  return { ...counts, text: text + ending, marks: source.marks, unconfirmed: note.ids, elsewhere: note.elsewhere };
}

/** Conventions and known issues, less those in the `files` that it loads. The text is empty if there are none to tell. */
export async function buildSubagentOpening(
  store: Store,
  assistant: Assistant,
  files: readonly LoadedFile[],
): Promise<Opening> {
  const context = await openContext(store, { personal: false });
  const fill = (tailored: BlockSource): ContextBlock => subagentBlock(tailored, MAX_SUBAGENT_BYTES);
  const block = await cachedBlock(store, context, { assistant, files }, { name: "subagent", choices: [], fill });
  return { ...block, text: block.shown.length + block.omitted === 0 ? "" : block.text, unconfirmed: [] };
}
