import { changeJson } from "../core/change.js";
import { parseDate } from "../core/dates.js";
import { entryJson } from "../core/entry.js";
import { MemoryError, toMemoryError } from "../core/errors.js";
import { isJsonObject } from "../core/json.js";
import { type PublicOperation, parseOperation } from "../core/operation.js";
import { parseSection } from "../core/section.js";
import type { Store } from "../core/store.js";
import { localize } from "../messages/catalogue.js";
import { listEntries } from "../search/list.js";
import { search } from "../search/search.js";
import { useUserLanguage } from "../write/open.js";
import type { Receipt as WriteReceipt } from "../write/write.js";
import { badArgument, ensureStore, removeUserStore } from "./locate.js";
import { systemPrompt } from "./prompt.js";
import type { ApplyOptions, Memory, OpenOptions, Recalled, RecallOptions, Receipt } from "./types.js";

/** Callers meet one kind of error, with a code and a hint. */
async function guarded<T>(action: () => T | Promise<T>): Promise<T> {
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
  return guarded(() => {
    // A user id in the wrong place must not quietly give everyone the same memory.
    if (!isJsonObject(options as unknown)) throw badArgument("The options must be an object.");
    const { userId, language, ...unknown } = options;
    for (const key of Object.keys(unknown)) throw badArgument(`There is no option ${JSON.stringify(key)}.`);
    if (language && language !== "en" && language !== "zh") throw badArgument('The language must be "en" or "zh".');
    const store = ensureStore(folder, userId, language);
    return {
      folder: store.folder,
      recall: (query, filters = {}) => guarded(() => recall(store, query, filters)),
      systemPrompt: (shape = {}) => guarded(() => systemPrompt(store, shape)),
      apply: (update, how = {}) => guarded(() => apply(store, update, how)),
      list: ({ section, archived } = {}) =>
        guarded(async () =>
          (await listEntries(store, { section: section && parseSection(section), archived })).map(entryJson),
        ),
      purge: (id) =>
        guarded(async () => {
          await (await import("../write/purge.js")).purge(store, [id]);
        }),
    } satisfies Memory;
  });
}

/** Erases all that is kept about a user, the cache included. */
export const deleteUser = (folder: string, userId: string): Promise<void> =>
  guarded(() => removeUserStore(folder, userId));

async function recall(store: Store, query: string, options: RecallOptions): Promise<Recalled[]> {
  const { limit, section, tag, since, all } = options;
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
    throw new MemoryError("bad-argument", "The limit must be a whole number above 0.", { hint: "Leave it out for 5." });
  const filters = { limit, section: section && parseSection(section), tag, since: since && parseDate(since), all };
  const { hits } = await search(store, query, { ...filters, personal: false });
  return hits.map(({ entry, score }) => ({ ...entryJson(entry), score }));
}

async function apply(store: Store, update: string | readonly PublicOperation[], how: ApplyOptions): Promise<Receipt> {
  try {
    const { changed, changes, notices } =
      typeof update === "string"
        ? await (await import("../reply/apply.js")).applyReply(store, update, how)
        : await applyOwn(store, [update].flat().map(parseOperation), how);
    return { changed, changes: changes.map(changeJson), notices: notices.map((notice) => localize(notice)) };
  } catch (error) {
    // Most replies in a chat have nothing to remember.
    if (error instanceof MemoryError && error.code === "no-update") return { changed: false, changes: [], notices: [] };
    throw error;
  }
}

/** An application's own operations often come from a model too. */
async function applyOwn(store: Store, operations: PublicOperation[], { dryRun }: ApplyOptions): Promise<WriteReceipt> {
  const { write } = await import("../write/write.js");
  const { holdBackPersonal, personalNotice, personalTest } = await import("../reply/personal-echo.js");
  return write(store, { command: "apply", dryRun }, async ({ document }) => {
    const { kept, held } = holdBackPersonal(operations, await personalTest(store, document.entries));
    return { operations: kept, notices: held.map(personalNotice) };
  });
}
