// All that the browser can ask for. Its client takes its types from here.

import * as z from "zod/mini";
import { MemoryError } from "../core/errors.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";
import { rejectProposals } from "../inbox/inbox.js";
import { localize } from "../messages/catalogue.js";
import { applyReply } from "../reply/apply.js";
import { readDocument } from "../store/memory-file.js";
import { noteShown } from "../store/notes.js";
import { adviceOn } from "../write/advice.js";
import { undo } from "../write/history.js";
import { applyOperations, type Receipt } from "../write/write.js";
import { acceptAllAsSeen, acceptAsSeen, applyAsSeen, changeAsSeen, effectOf, timeOf } from "./as-seen.js";
import { archivePage, searchPage, timeline } from "./listings.js";
import { revisionOf } from "./revision.js";
import { stateOf } from "./state.js";

/** What a write did, and the `time` by which to undo it. */
export type Outcome = Pick<Receipt, "changes" | "notices"> & { time?: string };

function call<Shape extends z.core.$ZodShape, Result>(
  shape: Shape,
  run: (store: Store, input: z.infer<z.ZodMiniObject<Shape>>) => Result | Promise<Result>,
): (store: Store, input: z.infer<z.ZodMiniObject<Shape>>) => Promise<Result> {
  const schema = z.object(shape);
  return async (store, input) => {
    const { data, error } = schema.safeParse(input);
    if (data) return run(store, data);
    throw new MemoryError("bad-request", `The request has no valid "${error?.issues[0]?.path.join(".") || "body"}".`, {
      hint: "Reload the page.",
    });
  };
}

async function outcome(store: Store, writing: Promise<Receipt>): Promise<Outcome> {
  const receipt = await writing;
  // Advice names ids and commands; the page says the same on the entries and in its own words.
  const advice = adviceOn(receipt.changes, await readDocument(store));
  const notices = receipt.notices.filter((notice) => !advice.some((own) => localize(own) === localize(notice)));
  return { changes: receipt.changes, notices, time: timeOf(store, receipt) };
}

const [text, texts, section] = [z.string(), z.array(z.string()), z.enum(SECTIONS)];
const page = z.int().check(z.gte(0));
const reply = { reply: text, prune: z.boolean(), partial: z.boolean(), split: z.optional(texts) };
const entryChange = z.discriminatedUnion("op", [
  z.object({ op: z.literal("update"), id: text, text }),
  z.object({ op: z.literal("move"), id: text, section }),
  z.object({ op: z.literal("archive"), id: text, reason: z.literal("aged") }),
  z.object({ op: z.enum(["pin", "unpin"]), id: text }),
]);

export const CALLS = {
  revision: call({}, revisionOf),
  state: call({}, stateOf),
  history: call({}, timeline),
  archive: call({ page }, (store, input) => archivePage(store, input.page)),
  search: call({ query: text, page, section: z.optional(section), all: z.boolean() }, searchPage),
  preview: call(reply, async (store, { reply, ...options }) => {
    const receipt = await applyReply(store, reply, { ...options, dryRun: true });
    return { ...receipt, effect: effectOf(receipt) };
  }),
  copied: call({ ids: texts }, (store, { ids }) => {
    noteShown(store, ids);
    return {};
  }),

  add: call({ section, text, group: z.optional(text) }, (store, input) =>
    outcome(store, applyOperations(store, [{ op: "add", ...input }], { command: "add" })),
  ),
  change: call({ operation: entryChange, seen: text }, (store, { operation, seen }) =>
    outcome(store, changeAsSeen(store, operation, seen)),
  ),
  restore: call({ id: text }, (store, { id }) =>
    outcome(store, applyOperations(store, [{ op: "restore", id }], { command: "restore" })),
  ),
  apply: call({ ...reply, effect: text }, (store, { reply, effect, ...options }) =>
    outcome(store, applyAsSeen(store, reply, options, effect)),
  ),
  accept: call({ id: text, seen: texts, text: z.optional(text) }, (store, { id, seen, text }) =>
    outcome(store, acceptAsSeen(store, id, seen, text)),
  ),
  acceptAll: call({ ids: texts, seen: texts }, (store, { ids, seen }) =>
    outcome(store, acceptAllAsSeen(store, ids, seen)),
  ),
  reject: call({ id: text }, async (store, { id }): Promise<Outcome> => {
    await rejectProposals(store, [id]);
    return { changes: [], notices: [] };
  }),
  undo: call({ time: text }, async (store, { time }): Promise<Outcome> => {
    await undo(store, { time });
    return { changes: [], notices: [] };
  }),
};

export type Calls = typeof CALLS;
