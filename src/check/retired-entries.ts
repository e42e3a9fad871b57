import { type PlacedEntry, shortId } from "../core/entry.js";
import { say } from "../messages/check.js";
import type { Archive } from "../store/archive.js";
import type { Report } from "./findings.js";

/** A merge by lines can leave an entry that one side removed or replaced. memory.md is the truth, so a person decides. */
export function reportRetired(report: Report, entries: readonly PlacedEntry[], archive: Archive): void {
  for (const { id, text, span } of entries) {
    const { reason = "aged", beside } = archive.find(id).findLast((copy) => copy.text === text) ?? {};
    const wasRepeated = beside === shortId(id);
    if (reason !== "aged" && !wasRepeated)
      report(span.start + 1, "retired", say.retired({ reason: say.reasons[reason](), id: shortId(id) }));
  }
}
