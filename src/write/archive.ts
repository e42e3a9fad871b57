import { WORKING_SECTIONS } from "../core/ageing.js";
import type { Operation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/write.js";
import { recentlyUsed } from "../store/usage.js";
import { type Receipt, write } from "./write.js";

interface ArchiveOptions {
  ids: readonly string[];
  /** A day, as YYYY-MM-DD. */
  olderThan?: string;
  /** Where `olderThan` looks; with none, in progress and issues. */
  sections: readonly Section[];
  dryRun?: boolean;
}

/** Moves entries to the archive by id or age. Age spares what is pinned, undated or lately recalled. */
export function archiveEntries(
  store: Store,
  { ids, olderThan = "", sections, dryRun }: ArchiveOptions,
): Promise<Receipt> {
  const searched = sections.length > 0 ? sections : WORKING_SECTIONS;
  return write(store, { command: "archive", dryRun }, ({ document, today }) => {
    const used = recentlyUsed(store, today);
    const old = document.entries.filter(
      ({ section, date, pinned }) => searched.includes(section) && !pinned && date !== null && date < olderThan,
    );
    const unused = old.filter(({ id }) => !used.has(id)).map(({ id }) => id);
    const spared = old.length - unused.length;
    return {
      operations: [...ids, ...unused].map((id): Operation => ({ op: "archive", id, reason: "aged" })),
      notices: spared > 0 ? [say.spared({ count: spared })] : [],
    };
  });
}
