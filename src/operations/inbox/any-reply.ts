import { readReply } from "../../markdown/reply/read-reply.js";
import type { PublicOperation } from "../../memory/operation.js";
import { planRewrite, type RewrittenSection } from "../../memory/rewrite.js";
import { openArchive } from "../../store/archive.js";
import { readMemory } from "../../store/memory-file.js";
import { lastShown } from "../../store/notes.js";
import type { Store } from "../../store/store.js";
import { quotedRules } from "../sources.js";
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
  const operations = reply.kind === "operations" ? reply.operations : await operationsOf(store, reply.sections);
  return capture(store, operations, source, options, reply.notices);
}

/** What a rewrite adds or rewords. The entries that it omits stay. */
async function operationsOf(store: Store, sections: readonly RewrittenSection[]): Promise<PublicOperation[]> {
  const { entries } = await readMemory(store);
  const { find } = await openArchive(store);
  const { operations } = planRewrite(sections, { entries, findArchived: find, seen: lastShown(store), prune: false });
  const facts = operations.filter(
    (operation) => operation.op === "update" || (operation.op === "add" && operation.section !== "summary"),
  ) as PublicOperation[];
  if (!operations.some((operation) => operation.op === "add" && operation.section === "summary")) return facts;
  // The summary is replaced whole, so it is one decision.
  const lines = sections.find(({ section }) => section === "summary")?.entries.map(({ text }) => text) ?? [];
  const isList = lines.length > 1 && !lines.some((line) => line.includes("\n"));
  return [...facts, { op: "summary", text: isList ? lines.map((line) => `- ${line}`).join("\n") : lines.join("\n\n") }];
}
