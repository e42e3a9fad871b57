// What a merge knows beyond its three versions. git's base is too old after a squash, and says nothing of a restore.
import type { ArchivedEntry, Entry } from "../core/entry.js";
import type { Side } from "./three-way.js";

/** What one commit did to one entry: added, changed or dropped it. */
export interface Step {
  before?: Entry;
  after?: Entry;
}

/** What a side's archive brings to a merge. */
export interface ArchiveNews {
  /** Its records that the base lacks. */
  archived: readonly ArchivedEntry[];
  /** Its records that the other side has not seen, and that nothing supersedes. */
  left: readonly ArchivedEntry[];
  /** The records that it has superseded, without the other side having seen that. */
  returned: readonly ArchivedEntry[];
}

export interface SidePast extends ArchiveNews {
  /** What it has done since the base. */
  steps: readonly Step[];
}

export interface Past extends Record<Side, SidePast> {
  /** Every known version of any entry. Those that name what they replaced tell which are one entry. */
  versions: readonly Entry[];
  purged: ReadonlySet<string>;
}

const NOTHING: SidePast = { archived: [], left: [], returned: [], steps: [] };
export const UNKNOWN_PAST: Past = { ours: NOTHING, theirs: NOTHING, versions: [], purged: new Set() };
