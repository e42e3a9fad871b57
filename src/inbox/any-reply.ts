import type { Entry } from "../core/entry.js";
import type { Operation, PublicOperation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import type { RewrittenSection } from "../reply/plan-rewrite.js";
import { readReply } from "../reply/read-reply.js";
import { chatterNotice, rewriteIntent } from "../reply/rewrite-intent.js";
import { openArchive } from "../store/archive.js";
import { readMemory } from "../store/memory-file.js";
import { quotedRules } from "../store/rules.js";
import { type Capture, type CaptureOptions, capture } from "./capture.js";

/**
 * Captures a reply that is meant as an update, in any form that `apply` takes.
 * @throws {MemoryError} as `apply` would, such as `no-update`.
 */
export async function captureAnyReply(
  store: Store,
  text: string,
  source: string,
  options?: CaptureOptions,
): Promise<Capture> {
  const reply = readReply(text, { document: await readMemory(store), quoted: quotedRules(store) });
  if (reply.kind === "operations") return capture(store, reply.operations, source, options, reply.notices);
  const { entries } = await readMemory(store);
  const { find } = await openArchive(store);
  const { operations, notices } = await rewriteIntent(store, reply.sections, {
    entries,
    findArchived: find,
    prune: false,
  });
  if (reply.chatter) notices.push(await chatterNotice(reply.chatter));
  const proposals = proposalsOf(operations, reply.sections, entries);
  return capture(store, proposals, source, options, [...reply.notices, ...notices]);
}

/** What a rewrite adds or rewords. The entries that it omits stay. */
function proposalsOf(
  operations: readonly Operation[],
  sections: readonly RewrittenSection[],
  entries: readonly Entry[],
): PublicOperation[] {
  const writes = operations.filter((operation) => operation.op === "add" || operation.op === "update");
  if (!writes.some((operation) => operation.op === "add" && operation.section === "summary")) return writes;
  // The summary is replaced whole, so it is one decision.
  const summaryIds = new Set(entries.filter(({ section }) => section === "summary").map(({ id }) => id));
  const facts = writes.filter((operation) =>
    operation.op === "add" ? operation.section !== "summary" : !summaryIds.has(operation.id),
  );
  const lines = sections.find(({ section }) => section === "summary")?.entries.map(({ text }) => text) ?? [];
  const isList = lines.length > 1 && !lines.some((line) => line.includes("\n"));
  return [...facts, { op: "summary", text: isList ? lines.map((line) => `- ${line}`).join("\n") : lines.join("\n\n") }];
}
