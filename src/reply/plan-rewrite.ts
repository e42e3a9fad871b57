import type { ArchivedEntry, Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { entryId, formerId, hasId, indexById } from "../core/id.js";
import { looseKey } from "../core/loose-key.js";
import type { Operation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import { alike, haveOtherSubjects } from "../core/similarity.js";
import { say } from "../messages/reply-rewrite.js";
import { isCutShort } from "./cut-off.js";
import { type Matches, matchEntries } from "./match-entries.js";
import type { RewrittenEntry, RewrittenSection } from "./read-section.js";
import { keepSolePairs, pairSameFacts } from "./same-fact.js";
import { describePaste, isSameSpelling, type Paste } from "./spelling.js";

export interface RewriteContext {
  entries: readonly Entry[];
  findArchived(prefix: string): ArchivedEntry[];
  /** The ids that the model was last shown, if known. It cannot have dropped the others. */
  seen?: ReadonlySet<string>;
  /** The text of an entry that someone has deleted by hand, if it is still known. */
  findDeleted?(id: string): string | undefined;
  /** Archives the entries that a rewrite omits. */
  prune?: boolean;
  /** The ids of entries that stay beside the new entry that would have replaced them. */
  split?: readonly string[];
}

/** What becomes of the entries that a rewrite omits. */
export interface Omissions {
  /** Those that stay. */
  kept: Entry[];
  /** Those of `kept` that `prune` would archive. */
  prunable: Entry[];
  /** Those that a new entry is taken to replace, or would be but for `split`. */
  paired: Entry[];
}

/** How one section of a rewrite differs from the stored one. */
interface Difference extends Matches, Pick<RewrittenSection, "section" | "elided"> {
  /** Archived entries that the rewrite still holds. */
  stale: ArchivedEntry[];
  /** Texts that it holds only because the model saw them before someone deleted them by hand. */
  deleted: string[];
}

type SectionPlan = Omissions & { operations: Operation[] };
export type RewritePlan = SectionPlan & Pick<Difference, "stale" | "deleted" | "reformatted">;

/** Turns a rewritten file into operations, since saving it as it is would lose whatever the model dropped. */
export function planRewrite(sections: readonly RewrittenSection[], context: RewriteContext): RewritePlan {
  const stored = context.entries.filter((entry) => sections.some(({ section }) => section === entry.section));
  const given = sections.flatMap(({ entries }) => entries);
  const paste = describePaste(stored, given);
  const differences = sections.map((rewritten) => compare(rewritten, context, paste));
  const plans = differences.map((each) =>
    each.section === "summary" ? planSummary(each) : planSection(each, context),
  );
  return {
    stale: differences.flatMap((each) => each.stale),
    deleted: differences.flatMap((each) => each.deleted),
    reformatted: differences.flatMap((each) => each.reformatted),
    operations: plans.flatMap((plan) => plan.operations),
    kept: plans.flatMap((plan) => plan.kept),
    prunable: plans.flatMap((plan) => plan.prunable),
    paired: plans.flatMap((plan) => plan.paired),
  };
}

function compare(rewritten: RewrittenSection, context: RewriteContext, paste: Paste): Difference {
  const { section, elided } = rewritten;
  const { seen, findArchived, findDeleted } = context;
  const current = context.entries.filter((entry) => entry.section === section);
  const currentIds = new Set(current.map(({ id }) => id));
  const matches = matchEntries(current, rewritten, paste);
  const result: Difference = { ...matches, section, elided, added: [], respelled: new Map(), stale: [], deleted: [] };
  for (const entry of matches.added) {
    const id = entryId(section, entry.text);
    const previous = matches.respelled.get(entry);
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

/** Of the fields, a rewrite may set only the date, the tags and the paths. */
function toOperation(section: Section, entry: RewrittenEntry, previous?: Entry): Operation {
  const { text, date, tags, paths, group, line } = entry;
  if (previous) return { op: "update", id: previous.id, text, tags, paths, line };
  return { op: "add", section, text, date: date ?? undefined, tags, paths, group, line };
}

function planSummary({ elided, added, respelled, omitted }: Difference): SectionPlan {
  const last = added.findLast((entry) => !respelled.has(entry));
  if (last && omitted.some(({ text }) => isCutShort(text, last.text)))
    throw new MemoryError("cut-off", say.summaryCutOff(), { line: last.line });
  const replaced = last && !elided ? omitted.filter(({ pinned }) => !pinned) : [];
  const departures = replaced.map(({ id }): Operation => ({ op: "archive", id, reason: "replaced" }));
  const arrivals = added.map((entry) => toOperation("summary", entry, respelled.get(entry)));
  return { operations: [...departures, ...arrivals], kept: [], prunable: [], paired: [] };
}

function planSection(difference: Difference, context: RewriteContext): SectionPlan {
  const { section, elided, added, respelled, omitted, stale } = difference;
  // The successor of an entry that the rewrite still holds is newer than the rewrite.
  const outdated = indexById(stale);
  const { seen } = context;
  const wasSeen = (entry: Entry): boolean => !seen || seen.has(entry.id) || seen.has(formerId(entry));
  const isDropped = (entry: Entry): boolean => !entry.pinned && !outdated.has(entry.replaces ?? "") && wasSeen(entry);
  const dropped = elided ? [] : omitted.filter(isDropped);
  const reworded = added.filter((entry) => !respelled.has(entry));
  const pairs = pairWithDropped(dropped, reworded);
  // Two spellings with one id cannot stand side by side, so such a pair cannot be split.
  for (const [entry, old] of respelled) if (entryId(section, entry.text) !== old.id) pairs.set(entry, old);

  const paired = new Set(pairs.values());
  const split = new Set([...paired].filter(({ id }) => context.split?.includes(id)));
  const prunable = dropped.filter((entry) => !paired.has(entry));
  const pruned = new Set(context.prune ? prunable : []);
  const operations = added.map((entry) => {
    const previous = pairs.get(entry) ?? respelled.get(entry);
    return toOperation(section, entry, previous && split.has(previous) ? undefined : previous);
  });
  for (const { id } of pruned) operations.push({ op: "remove", id });
  const kept = elided ? [] : omitted.filter((entry) => !paired.has(entry) && !pruned.has(entry));
  const inOrder = context.entries.filter((entry) => paired.has(entry));
  return { operations, kept: [...kept, ...split], prunable: context.prune ? [] : prunable, paired: inOrder };
}

function pairWithDropped(dropped: readonly Entry[], added: readonly RewrittenEntry[]): Map<RewrittenEntry, Entry> {
  const pairs = new Map<RewrittenEntry, Entry>();
  const unpaired: Entry[] = [];
  // An id left in front of changed text says which entry it rewords, as long as the two have something in common.
  for (const previous of dropped) {
    const withItsId = added.filter(({ echoedId }) => echoedId && hasId(previous, echoedId));
    const [best] = alike([previous], withItsId, 0.2);
    if (best && !pairs.has(best.right)) pairs.set(best.right, previous);
    else unpaired.push(previous);
  }
  const others = added.filter((entry) => !pairs.has(entry));
  for (const [entry, previous] of pairSameFacts(unpaired, others)) pairs.set(entry, previous);
  const taken = new Set(pairs.values());
  const rest = pairByLabel(
    unpaired.filter((entry) => !taken.has(entry)),
    others.filter((entry) => !pairs.has(entry)),
  );
  return new Map([...pairs, ...rest]);
}

/** A label with the same paths is weaker evidence than an id, so the texts must be closer, and neither have a second match. */
function pairByLabel(dropped: readonly Entry[], added: readonly RewrittenEntry[]): Map<RewrittenEntry, Entry> {
  const labelled = added.filter(({ paths }) => paths);
  const matches = alike(dropped, labelled, 0.5).filter(
    ({ left, right }) => String(left.paths) === String(right.paths) && !haveOtherSubjects(left.text, right.text),
  );
  return keepSolePairs(matches);
}
