import type { ArchivedEntry, Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { entryId, formerId, hasId, indexById } from "../core/id.js";
import { looseKey } from "../core/loose-key.js";
import type { Operation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import { alike } from "../core/similarity.js";
import { say } from "../messages/reply-rewrite.js";
import { isCutShort } from "./cut-off.js";
import type { Echo } from "./echo.js";
import { matchEntries } from "./match-entries.js";
import { pairSameFacts } from "./same-fact.js";
import { describePaste, isSameSpelling, type Paste } from "./spelling.js";

interface RewrittenEntry extends Echo, Pick<Entry, "date" | "tags" | "group"> {
  line: number;
}

export interface RewrittenSection {
  section: Section;
  entries: RewrittenEntry[];
  /** It says that part of it is unchanged, so what it omits means nothing. */
  elided: boolean;
}

export interface RewriteContext {
  entries: readonly Entry[];
  findArchived(prefix: string): ArchivedEntry[];
  /** The ids that the model was last shown, if known. It cannot have dropped the others. */
  seen?: ReadonlySet<string>;
  /** The text of an entry that someone has deleted by hand, if it is still known. */
  findDeleted?(id: string): string | undefined;
  prune?: boolean;
  /** The ids of entries that stay beside the new entry that would have replaced them. */
  split?: readonly string[];
}

export interface RewritePlan {
  operations: Operation[];
  /** Entries that the rewrite omits and that stay. */
  kept: Entry[];
  /** Those of `kept` that pruning would archive. */
  prunable: Entry[];
  /** Archived entries that the rewrite still holds. */
  stale: ArchivedEntry[];
  /** Texts that it holds only because the model saw them before someone deleted them by hand. */
  deleted: string[];
  /** Entries that it holds in another format, and whose stored text stays. */
  reformatted: Entry[];
  /** Entries that a new one is taken to replace, or would be but for `split`. */
  paired: Entry[];
}

/** Turns a rewritten file into operations, since saving it as it is would lose whatever the model dropped. */
export function planRewrite(sections: readonly RewrittenSection[], context: RewriteContext): RewritePlan {
  const plan: RewritePlan = {
    operations: [],
    kept: [],
    prunable: [],
    stale: [],
    deleted: [],
    reformatted: [],
    paired: [],
  };
  const stored = context.entries.filter((entry) => sections.some(({ section }) => section === entry.section));
  const paste = describePaste(
    stored,
    sections.flatMap(({ entries }) => entries),
  );
  for (const rewritten of sections) {
    const difference = compare(rewritten, context, paste);
    plan.stale.push(...difference.stale);
    plan.deleted.push(...difference.deleted);
    plan.reformatted.push(...difference.reformatted);
    if (rewritten.section === "summary") plan.operations.push(...planSummary(rewritten, difference));
    else planSection(plan, rewritten, difference, context);
  }
  return plan;
}

interface Difference extends Pick<RewritePlan, "stale" | "deleted" | "reformatted"> {
  added: RewrittenEntry[];
  /** Those of `added` that correct the code in a stored entry. */
  respelled: Map<RewrittenEntry, Entry>;
  omitted: Entry[];
}

function compare({ section, entries, elided }: RewrittenSection, context: RewriteContext, paste: Paste): Difference {
  const { seen, findArchived, findDeleted } = context;
  const current = context.entries.filter((entry) => entry.section === section);
  const currentIds = new Set(current.map(({ id }) => id));
  const { unknown, respelled, reformatted, omitted } = matchEntries(current, entries, elided, paste);
  const result: Difference = { added: [], respelled: new Map(), stale: [], deleted: [], reformatted, omitted };
  for (const entry of [...unknown, ...respelled.keys()].sort((a, b) => a.line - b.line)) {
    const id = entryId(section, entry.text);
    const previous = respelled.get(entry);
    // Several spellings can share an id, so only the text tells whether this one was there before.
    const isThisText = (text: string): boolean =>
      looseKey(text) === looseKey(entry.text) && isSameSpelling(text, entry.text, paste);
    const copies = [...(entry.echoedId ? findArchived(entry.echoedId) : []), ...findArchived(id)];
    // The model saw the present spelling and not the archived one, so it means to go back.
    const isReversal = previous && seen?.has(previous.id) && !seen.has(id);
    const archived = isReversal ? undefined : copies.findLast(({ text }) => isThisText(text));
    const isGone = seen?.has(id) && !currentIds.has(id) && copies.length === 0;
    if (archived) result.stale.push(archived);
    else if (isGone && isThisText(findDeleted?.(id) ?? entry.text)) result.deleted.push(entry.text);
    else {
      result.added.push(entry);
      if (previous) result.respelled.set(entry, previous);
    }
  }
  return result;
}

function toOperation(section: Section, entry: RewrittenEntry, previous?: Entry): Operation {
  const { text, date, tags, group, line } = entry;
  if (previous) return { op: "update", id: previous.id, text, tags, line };
  return { op: "add", section, text, date: date ?? undefined, tags, group, line };
}

function planSummary({ elided }: RewrittenSection, { added, respelled, omitted }: Difference): Operation[] {
  const last = added.findLast((entry) => !respelled.has(entry));
  if (last && omitted.some(({ text }) => isCutShort(text, last.text)))
    throw new MemoryError("cut-off", say.summaryCutOff(), { line: last.line });
  const replaced = last && !elided ? omitted.filter(({ pinned }) => !pinned) : [];
  const departures = replaced.map(({ id }): Operation => ({ op: "archive", id, reason: "replaced" }));
  return [...departures, ...added.map((entry) => toOperation("summary", entry, respelled.get(entry)))];
}

function planSection(
  plan: RewritePlan,
  rewritten: RewrittenSection,
  difference: Difference,
  context: RewriteContext,
): void {
  const { section, elided } = rewritten;
  const { added, respelled, omitted, stale } = difference;
  // The successor of an entry that the rewrite still holds is newer than the rewrite.
  const outdated = indexById(stale);
  const { seen } = context;
  const wasSeen = (entry: Entry): boolean => !seen || seen.has(entry.id) || seen.has(formerId(entry));
  const dropped = elided
    ? []
    : omitted.filter((entry) => !entry.pinned && !outdated.has(entry.replaces ?? "") && wasSeen(entry));
  const reworded = added.filter((entry) => !respelled.has(entry));
  const pairs = pairByEchoedId(dropped, reworded);
  const pairedById = new Set(pairs.values());
  const rest = pairSameFacts(
    dropped.filter((entry) => !pairedById.has(entry)),
    reworded.filter((entry) => !pairs.has(entry)),
  );
  for (const [entry, previous] of rest) pairs.set(entry, previous);
  // Two spellings with one id cannot stand side by side, so such a pair cannot be split.
  for (const [entry, previous] of respelled) {
    if (entryId(section, entry.text) !== previous.id) pairs.set(entry, previous);
  }

  const paired = new Set(pairs.values());
  const split = new Set([...paired].filter(({ id }) => context.split?.includes(id)));
  const prunable = dropped.filter((entry) => !paired.has(entry));
  const pruned = new Set(context.prune ? prunable : []);
  for (const entry of added) {
    const previous = pairs.get(entry) ?? respelled.get(entry);
    plan.operations.push(toOperation(section, entry, previous && split.has(previous) ? undefined : previous));
  }
  for (const { id } of pruned) plan.operations.push({ op: "remove", id });
  if (!elided) plan.kept.push(...omitted.filter((entry) => !paired.has(entry) && !pruned.has(entry)));
  plan.kept.push(...split);
  if (!context.prune) plan.prunable.push(...prunable);
  plan.paired.push(...context.entries.filter((entry) => paired.has(entry)));
}

/** An id left in front of changed text says which entry it rewords, as long as the two have something in common. */
function pairByEchoedId(dropped: readonly Entry[], added: readonly RewrittenEntry[]): Map<RewrittenEntry, Entry> {
  const pairs = new Map<RewrittenEntry, Entry>();
  for (const previous of dropped) {
    const claimants = added.filter(({ echoedId }) => echoedId && hasId(previous, echoedId));
    const [best] = alike([previous], claimants, 0.2);
    if (best && !pairs.has(best.right)) pairs.set(best.right, previous);
  }
  return pairs;
}
