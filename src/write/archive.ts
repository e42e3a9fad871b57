import { WORKING_SECTIONS } from "../core/ageing.js";
import { parseDateOrAge } from "../core/dates.js";
import type { Operation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import { countEntries } from "../core/text.js";
import { recentlyUsed } from "../store/usage.js";
import { type Receipt, write } from "./write.js";

export interface ArchiveOptions {
  ids?: readonly string[];
  /** An age such as `14d`, or a date. */
  olderThan?: string;
  /** Where `olderThan` looks; by default, progress and issues. */
  sections?: readonly Section[];
  dryRun?: boolean;
}

/** Moves entries to the archive by id or age. Age spares what is pinned, undated or lately recalled. */
export function archiveEntries(
  store: Store,
  { ids = [], olderThan, sections = WORKING_SECTIONS, dryRun }: ArchiveOptions,
): Promise<Receipt> {
  return write(store, { command: "archive", dryRun }, ({ document, today }) => {
    const cutoff = olderThan === undefined ? "" : parseDateOrAge(olderThan, today);
    const used = recentlyUsed(store, today);
    const old = document.entries.filter(
      ({ section, date, pinned }) => sections.includes(section) && !pinned && date !== null && date < cutoff,
    );
    const unused = old.filter(({ id }) => !used.has(id)).map(({ id }) => id);
    const spared = old.length - unused.length;
    return {
      operations: [...ids, ...unused].map((id): Operation => ({ op: "archive", id, reason: "aged" })),
      notices: spared > 0 ? [`Spared ${countEntries(spared)} recalled in the last two weeks.`] : [],
    };
  });
}
