import { MemoryError } from "../errors.js";
import type { ArchivedEntry, Entry } from "./entry.js";
import { entryId } from "./id.js";
import { looseKey } from "./loose-key.js";
import type { Operation } from "./operation.js";
import type { Section } from "./section.js";
import { alike, pairRewordings } from "./similarity.js";

export interface RewrittenEntry extends Pick<Entry, "text" | "date" | "tags" | "group"> {
  /** The id that the model echoed in front of it. */
  echoedId?: string;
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
  prune: boolean;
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
}

type SectionPlan = Omit<RewritePlan, "deleted">;

/** Turns a rewritten file into operations, since saving it as it is would lose whatever the model dropped. */
export function planRewrite(sections: readonly RewrittenSection[], context: RewriteContext): RewritePlan {
  const deleted: string[] = [];
  const plans = sections.map((rewritten) => {
    const compared = compare(rewritten, context);
    const wasSeen = ({ text }: RewrittenEntry): boolean => context.seen?.has(entryId(rewritten.section, text)) ?? false;
    deleted.push(...compared.added.filter(wasSeen).map(({ text }) => text));
    const difference = { ...compared, added: compared.added.filter((entry) => !wasSeen(entry)) };
    return rewritten.section === "summary"
      ? planSummary(rewritten, difference)
      : planSection(rewritten, difference, context);
  });
  return {
    operations: plans.flatMap((part) => part.operations),
    kept: plans.flatMap((part) => part.kept),
    prunable: plans.flatMap((part) => part.prunable),
    stale: plans.flatMap((part) => part.stale),
    deleted,
  };
}

interface Difference {
  added: RewrittenEntry[];
  omitted: Entry[];
  stale: ArchivedEntry[];
}

function compare({ section, entries, elided }: RewrittenSection, context: RewriteContext): Difference {
  const current = context.entries
    .filter((entry) => entry.section === section)
    .map((entry) => ({ entry, key: looseKey(entry.text) }));
  const currentKeys = new Set(current.map(({ key }) => key));
  const multiLine = current.filter(({ entry }) => entry.text.includes("\n"));
  const present = new Set<string>();
  const added: RewrittenEntry[] = [];
  const stale: ArchivedEntry[] = [];
  const keys = entries.map(({ text }) => looseKey(text));

  for (let at = 0; at < entries.length; at++) {
    const [entry, key] = [entries[at] as RewrittenEntry, keys[at] as string];
    const known = [key, looseKey(`[${entry.echoedId}] ${entry.text}`)].find(
      (form) => currentKeys.has(form) || present.has(form),
    );
    if (known) {
      present.add(known);
      continue;
    }
    const flattened = multiLine
      .map(({ key }) => ({ key, parts: partsThatSpell(key, keys, at) }))
      .find(({ parts }) => parts > 0);
    const start = key.replace(/(?<!\.)\.{2,}$/, "");
    const abridged = elided || start !== key ? current.find((other) => other.key.startsWith(start)) : undefined;
    present.add((flattened ?? abridged)?.key ?? key);
    if (flattened) at += flattened.parts - 1;
    if (flattened || abridged) continue;
    const archived = archivedCopy(section, entry, key, context);
    if (archived) stale.push(archived);
    else added.push(entry);
  }
  return { added, omitted: current.filter(({ key }) => !present.has(key)).map(({ entry }) => entry), stale };
}

/** How many of `keys`, from `first` on, make up `whole`: a chat window flattens nested lists. */
function partsThatSpell(whole: string, keys: readonly string[], first: number): number {
  let length = 0;
  for (let at = first; at < keys.length && whole.startsWith(keys[at] as string, length); at++) {
    length += (keys[at] as string).length;
    if (whole.charAt(length) === ".") length++;
    if (length >= whole.length) return at - first + 1;
  }
  return 0;
}

function archivedCopy(
  section: Section,
  entry: RewrittenEntry,
  key: string,
  { findArchived }: RewriteContext,
): ArchivedEntry | undefined {
  const byEcho = entry.echoedId ? findArchived(entry.echoedId).filter(({ text }) => looseKey(text) === key) : [];
  return findArchived(entryId(section, entry.text)).at(-1) ?? byEcho.at(-1);
}

const addition = (section: Section, { text, date, tags, group, line }: RewrittenEntry): Operation => ({
  op: "add",
  section,
  text,
  date: date ?? undefined,
  tags,
  group,
  line,
});

function planSummary({ elided }: RewrittenSection, { added, omitted, stale }: Difference): SectionPlan {
  const last = added.at(-1);
  if (last && omitted.some(({ text }) => isCutShort(looseKey(text), last.text))) {
    throw new MemoryError("cut-off", "The reply is cut off in the middle of the summary.", {
      hint: "Copy the whole reply.",
      line: last.line,
    });
  }
  const replaced = last && !elided ? omitted.filter(({ pinned }) => !pinned) : [];
  const departures = replaced.map(({ id }): Operation => ({ op: "archive", id, reason: "replaced" }));
  return {
    operations: [...departures, ...added.map((entry) => addition("summary", entry))],
    kept: [],
    prunable: [],
    stale,
  };
}

const isCutShort = (wholeKey: string, text: string): boolean =>
  !/[.。!！?？]$/.test(text) && wholeKey.startsWith(looseKey(text));

function planSection(
  { section, elided }: RewrittenSection,
  { added, omitted, stale }: Difference,
  context: RewriteContext,
): SectionPlan {
  // The successor of an entry that the rewrite still holds is newer than the rewrite.
  const outdated = new Set<string | undefined>(stale.map(({ id }) => id));
  const dropped = elided
    ? []
    : omitted.filter(
        ({ id, pinned, replaces }) => !pinned && !outdated.has(replaces) && (context.seen?.has(id) ?? true),
      );
  const pairs = pairByEchoedId(dropped, added);
  const pairedById = new Set(pairs.values());
  const rest = pairRewordings(
    dropped.filter((entry) => !pairedById.has(entry)),
    added.filter((entry) => !pairs.has(entry)),
  );
  for (const [entry, previous] of rest) pairs.set(entry, previous);

  const paired = new Set(pairs.values());
  const prunable = dropped.filter((entry) => !paired.has(entry));
  const pruned = new Set(context.prune ? prunable : []);
  const operations = added.map((entry): Operation => {
    const previous = pairs.get(entry);
    return previous
      ? { op: "update", id: previous.id, text: entry.text, tags: entry.tags, line: entry.line }
      : addition(section, entry);
  });
  for (const { id } of pruned) operations.push({ op: "remove", id });
  const kept = elided ? [] : omitted.filter((entry) => !paired.has(entry) && !pruned.has(entry));
  return { operations, kept, prunable: context.prune ? [] : prunable, stale };
}

/** An id left in front of changed text says which entry it rewords, as long as the two have something in common. */
function pairByEchoedId(dropped: readonly Entry[], added: readonly RewrittenEntry[]): Map<RewrittenEntry, Entry> {
  const pairs = new Map<RewrittenEntry, Entry>();
  for (const previous of dropped) {
    const claimants = added.filter(({ echoedId }) => echoedId && previous.id.startsWith(echoedId));
    const [best] = alike([previous], claimants, 0.2);
    if (best && !pairs.has(best.right)) pairs.set(best.right, previous);
  }
  return pairs;
}
