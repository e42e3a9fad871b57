// All that the browser can ask for. Its client takes its types from here.

import { basename } from "node:path";
import * as z from "zod/mini";
import { listReceivedTexts } from "../assistants/received.js";
import { tryRecall } from "../assistants/trial.js";
import { noteBlock, openContext } from "../context/inject.js";
import { readOverview } from "../context/overview.js";
import { readRevision } from "../context/revision.js";
import { REASONS } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";
import { listProposals } from "../inbox/list-proposals.js";
import { acceptProposal, rejectProposals } from "../inbox/review.js";
import { say } from "../messages/web.js";
import { readArchivePage, searchPage } from "../search/pages.js";
import { log, maskWrites, undo } from "../write/history.js";
import { type Outcome, toOutcome } from "../write/outcome.js";
import { applyOperations, type Receipt } from "../write/write.js";
import {
  acceptAllAsSeen,
  acceptAsSeen,
  applyAsSeen,
  changeAsSeen,
  confirmAsSeen,
  previewReply,
  restoreAsSeen,
  setPathsAsSeen,
} from "./as-seen.js";
import { rewordNotice } from "./wording.js";

const CHANGES_SHOWN = 30;
const NO_CHANGES: Outcome = { changes: [], notices: [] };

type Shape = z.core.$ZodShape;
type Call<S extends Shape, Result> = (
  store: Store,
  input: z.infer<z.ZodMiniObject<S>>,
  signal: AbortSignal,
) => Result | Promise<Result>;

function call<S extends Shape, Result>(shape: S, run: Call<S, Result>): Call<S, Result> {
  const schema = z.object(shape);
  return async (store, input, signal) => {
    const { data, error } = schema.safeParse(input);
    if (data) return run(store, data, signal);
    const field = error?.issues[0]?.path.join(".") || "body";
    throw new MemoryError("bad-request", say.errors.badRequest({ field }));
  };
}

const writingCall = <S extends Shape>(shape: S, run: Call<S, Receipt>): Call<S, Outcome> =>
  call(shape, async (store, input, signal) => {
    const outcome = toOutcome(store, await run(store, input, signal));
    return { ...outcome, notices: outcome.notices.map(rewordNotice) };
  });

const [text, texts, section] = [z.string(), z.array(z.string()), z.enum(SECTIONS)];
const page = z.int().check(z.gte(0));
const reply = { reply: text, prune: z.boolean(), partial: z.boolean(), split: z.optional(texts) };
const newEntry = { section, text, group: z.optional(text), tags: z.optional(texts), paths: z.optional(texts) };
const operation = z.discriminatedUnion("op", [
  z.object({ op: z.literal("update"), id: text, text }),
  z.object({ op: z.literal("move"), id: text, section }),
  z.object({ op: z.literal("archive"), id: text, reason: z.literal("aged") }),
  z.object({ op: z.enum(["pin", "unpin"]), id: text }),
]);

export const CALLS = {
  revision: call({}, readRevision),
  /** What every view needs. The personal memory has no project. */
  state: call({}, async (store) => ({
    project: store.root && basename(store.root),
    ...(await readOverview(store)),
    inbox: await listProposals(store),
  })),
  history: call({}, async (store) =>
    (await maskWrites(log(store))).map(({ changes, ...write }) => ({
      ...write,
      changes: changes.slice(0, CHANGES_SHOWN),
      total: changes.length,
    })),
  ),
  archive: call(
    { page, section: z.optional(section), reason: z.optional(z.enum(REASONS)), oldestFirst: z.optional(z.boolean()) },
    readArchivePage,
  ),
  search: call(
    { query: text, page, section: z.optional(section), all: z.boolean(), wordsOnly: z.optional(z.boolean()) },
    (store, input, signal) => searchPage(store, { ...input, signal }),
  ),
  preview: call(reply, async (store, { reply, ...options }) => {
    const receipt = await previewReply(store, reply, options);
    return { ...receipt, notices: receipt.notices.map(rewordNotice) };
  }),
  received: call({}, async (store) => listReceivedTexts(store, await openContext(store))),
  trial: call({ kind: z.enum(["prompt", "file"]), text, host: z.optional(text) }, tryRecall),
  copied: call({ ids: texts, isFull: z.boolean() }, (store, { ids, isFull }) => {
    noteBlock(store, ids, isFull);
    return {};
  }),

  add: writingCall(newEntry, (store, input) => applyOperations(store, [{ op: "add", ...input }], { command: "add" })),
  change: writingCall({ operation, seen: text }, (store, input) => changeAsSeen(store, input.operation, input.seen)),
  setPaths: writingCall({ id: text, paths: texts, seen: texts }, (store, { id, paths, seen }) =>
    setPathsAsSeen(store, id, paths, seen),
  ),
  confirm: writingCall({ id: text, seen: text, rivals: texts }, (store, { id, seen, rivals }) =>
    confirmAsSeen(store, id, seen, rivals),
  ),
  restore: writingCall({ id: text, seen: text }, (store, { id, seen }) => restoreAsSeen(store, id, seen)),
  apply: writingCall({ ...reply, effect: text }, (store, { reply, effect, ...options }) =>
    applyAsSeen(store, reply, options, effect),
  ),
  accept: writingCall({ id: text, seen: texts, text: z.optional(text) }, (store, { id, seen, text }) =>
    acceptAsSeen(store, id, seen, text),
  ),
  acceptAsNew: writingCall({ id: text, ...newEntry }, (store, { id, ...entry }) =>
    acceptProposal(store, id, { instead: { op: "add", ...entry } }),
  ),
  acceptAll: writingCall({ ids: texts, seen: texts }, (store, { ids, seen }) => acceptAllAsSeen(store, ids, seen)),
  reject: call({ id: text }, (store, { id }) => rejectProposals(store, [id]).then(() => NO_CHANGES)),
  undo: call({ time: text }, (store, { time }) => undo(store, { time }).then(() => NO_CHANGES)),
};

export type Calls = typeof CALLS;
