import { WORKING_SECTIONS } from "../core/ageing.js";
import type { ArchivedEntry } from "../core/entry.js";
import type { Operation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/write.js";
import { findMasks, makeMasker } from "../store/masks.js";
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

/** The latest of `copies` that reads as `shown`, in which a secret may have been masked. */
export async function findShownCopy(
  copies: readonly ArchivedEntry[],
  shown: string,
): Promise<ArchivedEntry | undefined> {
  const mask = makeMasker({ masked: await findMasks(copies.map(({ text }) => text)) });
  return copies.findLast((copy) => copy.text === shown || mask(copy).text === shown);
}
