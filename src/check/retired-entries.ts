import { type PlacedEntry, shortId } from "../core/entry.js";
import { say } from "../messages/check.js";
import type { Archive } from "../store/archive.js";
import { findRetiredReason } from "../store/find-retired.js";
import type { Report } from "./findings.js";

/** A merge by lines can leave an entry that one side removed or replaced. memory.md is the truth, so a person decides. */
export function reportRetired(report: Report, entries: readonly PlacedEntry[], archive: Archive): void {
  for (const entry of entries) {
    const reason = findRetiredReason(entry, archive);
    if (reason)
      report(entry.span.start + 1, "retired", say.retired({ reason: say.reasons[reason](), id: shortId(entry.id) }));
  }
}
