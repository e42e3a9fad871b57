import { withCutNotice } from "../assistants/cut-notice.js";
import type { ContextBlock } from "../context/blocks.js";
import { joinRule, noteInjected, openContext } from "../context/inject.js";
import { changeJson } from "../core/change.js";
import { parseDate } from "../core/dates.js";
import { entryJson } from "../core/entry.js";
import { MemoryError, toMemoryError } from "../core/errors.js";
import { isJsonObject } from "../core/json.js";
import { type PublicOperation, parseOperation } from "../core/operation.js";
import { parseSection } from "../core/section.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { localize } from "../messages/catalogue.js";
import { LANGUAGES } from "../messages/language.js";
import { say } from "../messages/library.js";
import { listEntries } from "../search/list.js";
import { search } from "../search/search.js";
import { useUserLanguage } from "../write/open.js";
import { badArgument, ensureStore, removeUserStore } from "../write/users.js";
import type { Receipt as WriteReceipt } from "../write/write.js";
import type {
  ApplyOptions,
  Memory,
  OpenOptions,
  PromptOptions,
  PurgeReceipt,
  Recalled,
  RecallOptions,
  Receipt,
} from "./types.js";

/** Callers meet one kind of error, with a code and a hint. */
async function withMemoryErrors<T>(action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const refusal = toMemoryError(error);
    throw refusal === error ? error : Object.assign(refusal, { cause: error });
  }
}

/** Opens the memory in `folder`/.claude-mem, or one user's under it, and creates it if it is missing. */
export function openMemory(folder: string, options: OpenOptions = {}): Promise<Memory> {
  useUserLanguage();
  return withMemoryErrors(() => {
    // A user id in the wrong place must not quietly give everyone the same memory.
    if (!isJsonObject(options as unknown)) throw badArgument(say.badOptions());
    const { userId, language, ...unknown } = options;
    const [name] = Object.keys(unknown);
    if (name !== undefined) throw badArgument(say.unknownOption({ name: JSON.stringify(name) }));
    if ("userId" in options && typeof userId !== "string") throw badArgument(say.badUserId());
    if (language && !LANGUAGES.includes(language)) throw badArgument(say.badLanguage());
    const store = withCutNotice(ensureStore(folder, userId, language));
    return {
      folder: store.folder,
      recall: (query, filters = {}) => withMemoryErrors(() => recall(store, query, filters)),
      systemPrompt: (options = {}) => withMemoryErrors(() => systemPrompt(store, options)),
      apply: (update, options = {}) => withMemoryErrors(() => apply(store, update, options)),
      list: ({ section, archived } = {}) =>
        withMemoryErrors(async () =>
          (await listEntries(store, { section: section && parseSection(section), archived })).map(entryJson),
        ),
      purge: (ids) => withMemoryErrors(() => purge(store, [ids].flat())),
    } satisfies Memory;
  });
}

/** Erases all that is kept about a user, the cache included. */
export function deleteUser(folder: string, userId: string): Promise<void> {
  useUserLanguage();
  return withMemoryErrors(() => removeUserStore(folder, userId));
}

async function systemPrompt(store: Store, options: PromptOptions): Promise<string> {
  const { for: message = "", paths, short, budget, rules = true } = options;
  const context = await openContext(store, { budget, personal: false });
  // A user's memory is named by its whole path, which a chat has no business repeating.
  if (!store.root) context.source.file = MEMORY_FILE;
  let block: ContextBlock;
  if (message || paths?.length) block = await context.recalling(message, { isFull: !short, paths });
  else block = short ? context.short() : context.full();
  noteInjected(store, block);
  return joinRule(block, rules ? await context.rule() : "");
}

async function recall(store: Store, query: string, options: RecallOptions): Promise<Recalled[]> {
  const { limit, section, tag, since, all, paths } = options;
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
    throw new MemoryError("bad-argument", say.badLimit());
  const filters = { limit, section: section && parseSection(section), tag, since: since && parseDate(since), all };
  const { hits } = await search(store, query, { ...filters, paths, personal: false });
  return hits.map(({ entry, score }) => ({ ...entryJson(entry), score }));
}

const receiptJson = ({ changed, changes, notices }: Pick<WriteReceipt, keyof Receipt>): Receipt => ({
  changed,
  changes: changes.map(changeJson),
  notices: notices.map((notice) => localize(notice)),
});

async function purge(store: Store, ids: readonly string[]): Promise<PurgeReceipt> {
  const receipt = await (await import("../write/purge.js")).purge(store, ids);
  return { ...receiptJson(receipt), related: receipt.related };
}

async function apply(store: Store, update: Parameters<Memory["apply"]>[0], options: ApplyOptions): Promise<Receipt> {
  try {
    const receipt =
      typeof update === "string"
        ? await (await import("../reply/apply.js")).applyReply(store, update, options)
        : await applyOperations(store, [update].flat().map(parseOperation), options.dryRun);
    return receiptJson(receipt);
  } catch (error) {
    // Most replies in a chat have nothing to remember.
    if (error instanceof MemoryError && error.code === "no-update") return { changed: false, changes: [], notices: [] };
    throw error;
  }
}

/** An application's own operations often come from a model too. */
async function applyOperations(store: Store, operations: PublicOperation[], dryRun?: boolean): Promise<WriteReceipt> {
  const { write } = await import("../write/write.js");
  const { holdBackPersonal, personalNotice, personalTest } = await import("../reply/personal-echo.js");
  const { removeEchoes } = await import("../reply/remove-echoes.js");
  return write(store, { command: "apply", dryRun }, async ({ document }) => {
    const plain = await removeEchoes(store, operations);
    const { kept, held } = holdBackPersonal(plain.operations, await personalTest(store, document.entries));
    return { operations: kept, notices: [...plain.notices, ...held.map(personalNotice)] };
  });
}
