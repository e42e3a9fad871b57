import type { Entry } from "../core/entry.js";
import type { Operation, PublicOperation } from "../core/operation.js";
import { joinFacts } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { type Rewrite, readReply } from "../reply/read-reply.js";
import { rewriteIntent } from "../reply/rewrite-intent.js";
import { openArchive } from "../store/archive.js";
import { readMemory } from "../store/memory-file.js";
import { quotedRules } from "../store/rules.js";
import { type Capture, capture } from "./capture.js";

/**
 * Captures a reply that is meant as an update, in any form that `apply` takes.
 * @throws {MemoryError} as `apply` would, such as `no-update`.
 */
export async function captureAnyReply(
  store: Store,
  text: string,
  source: string,
  { dryRun, chat }: { dryRun?: boolean; chat?: string } = {},
): Promise<Capture> {
  const document = await readMemory(store);
  const reply = readReply(text, { document, quoted: quotedRules(store) });
  if (reply.kind === "operations") return capture(store, reply, source, { dryRun, chat });
  const { entries } = document;
  const intent = await rewriteIntent(store, reply, { entries, findArchived: (await openArchive(store)).find });
  const operations = toProposals(intent.operations, reply, entries);
  return capture(store, { operations, notices: [...reply.notices, ...intent.notices] }, source, { dryRun, chat });
}

/** What a rewrite adds or rewords. The entries that it omits stay. */
function toProposals(operations: Operation[], { sections }: Rewrite, entries: readonly Entry[]): PublicOperation[] {
  const writes = operations.filter((operation) => operation.op === "add" || operation.op === "update");
  if (!writes.some((operation) => operation.op === "add" && operation.section === "summary")) return writes;
  // The summary is replaced whole, so it is one decision.
  const summaryIds = new Set(entries.filter(({ section }) => section === "summary").map(({ id }) => id));
  const facts = writes.filter((write) =>
    write.op === "add" ? write.section !== "summary" : !summaryIds.has(write.id),
  );
  const lines = sections.find(({ section }) => section === "summary")?.entries.map(({ text }) => text) ?? [];
  const isList = lines.length > 1 && !lines.some((line) => line.includes("\n"));
  return [...facts, { op: "summary", text: isList ? joinFacts(lines) : lines.join("\n\n") }];
}
