// Turns one reply's operations into candidates. A chat's last word on an entry replaces its earlier ones.

import type { Change } from "../core/change.js";
import type { PlanContext } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { digest, entryId } from "../core/id.js";
import { factKey, normalize } from "../core/normalize.js";
import { alterations, cleanText, type PublicOperation } from "../core/operation.js";
import { findSuccessor, followId, modelIdPrefix, type Replacements } from "../core/replacements.js";
import type { Said } from "../messages/catalogue.js";
import type { Proposal } from "../store/inbox.js";
import { summaryIds, targetOf, tryOut } from "./trial.js";

export interface ChatContext extends PlanContext, Pick<Proposal, "source" | "time"> {
  entries: readonly Entry[];
  replacements: Replacements;
  /** The chat's own candidates in the inbox. */
  readWaiting(): Proposal[];
}

export interface Revision {
  candidates: Proposal[];
  /** The ids of the waiting candidates that these supersede. */
  withdrawn: Set<string>;
  /** The new ids that these would give. */
  replacements: Map<string, string>;
  duplicates: number;
  empty: number;
  notices: Said[];
}

type ById = Extract<PublicOperation, { id: string }>;

export function revise(operations: readonly PublicOperation[], context: ChatContext): Revision {
  const { source, time } = context;
  const result: Revision = {
    candidates: [],
    withdrawn: new Set(),
    replacements: new Map(),
    duplicates: 0,
    empty: 0,
    notices: [],
  };
  const fresh = new Map<string, Proposal>();
  let waiting: Proposal[] | undefined;
  const own = (): Proposal[] => {
    waiting ??= context.readWaiting();
    return [...waiting.filter(({ id }) => !result.withdrawn.has(id)), ...fresh.values()];
  };
  const withdraw = (candidates: readonly Proposal[]): void => {
    for (const { id } of candidates) {
      fresh.delete(id);
      result.withdrawn.add(id);
    }
  };
  const updated = new Set(operations.flatMap((operation) => (operation.op === "update" ? operation.id : [])));
  let { entries } = context;

  for (const given of operations) {
    if ("text" in given && attempt(() => cleanText(given.text)) === undefined) {
      result.empty++;
      continue;
    }
    // Beside an update of the same id, a removal means the old wording.
    if (given.op === "remove" && updated.has(given.id)) continue;
    const replacements = new Map([...context.replacements, ...result.replacements]);
    const { operation, superseded } =
      "id" in given ? aim(given, own(), { ...context, replacements }) : { operation: given, superseded: [] };
    withdraw(superseded);
    if (!operation) continue;

    const trial = tryOut("id" in given ? context.entries : entries, operation, context);
    if (!trial.problem && trial.changes.every((change) => isRepeat(operation, change))) {
      const affirmed = operation.op === "add" && entryId(operation.section, cleanText(operation.text));
      if (affirmed) withdraw(own().filter((other) => other.operation.op === "remove" && other.target === affirmed));
      result.duplicates++;
      continue;
    }
    const target = targetOf(operation, trial)?.id;
    entries = "id" in given ? entries.filter(({ id }) => id !== target) : trial.entries;
    const written = "text" in operation ? trial.changes.at(-1)?.entry : undefined;
    if (written && "id" in given) entries = [...entries, written];
    const becomes = operation.op === "summary" ? undefined : written?.id;
    for (const old of [target, ...superseded.map((earlier) => earlier.becomes)])
      if (old && becomes && old !== becomes) result.replacements.set(old, becomes);

    // Purge looks for the text as the memory would hold it.
    const clean = "text" in operation ? { ...operation, text: cleanText(operation.text) } : operation;
    const id = proposalId(clean, target);
    const over = operation.op === "summary" ? summaryIds(context.entries) : undefined;
    if (fresh.has(id)) result.duplicates++;
    else fresh.set(id, { id, operation: clean, source, time, target, becomes, over, stale: trial.problem && true });
    result.withdrawn.delete(id);
    result.notices.push(...alterations([operation]));
  }
  return { ...result, candidates: [...fresh.values()] };
}

/**
 * What an update or removal comes to, given the chat's earlier words, and the candidates that it supersedes. Removing a
 * fact that is only proposed comes to nothing.
 */
function aim(
  given: ById,
  own: readonly Proposal[],
  context: ChatContext,
): { operation?: PublicOperation; superseded: Proposal[] } {
  const prefix = attempt(() => modelIdPrefix(given.id));
  if (!prefix) return { operation: given, superseded: [] };
  const isStored = (start: string): boolean =>
    context.entries.some(({ id }) => id.startsWith(start)) || context.findArchived(start).at(-1)?.reason === "aged";
  const named = (start: string): Proposal | undefined =>
    own.findLast(({ id, becomes }) => becomes?.startsWith(start) || id.startsWith(start));
  const found = followId(prefix, context.replacements, (start) => isStored(start) || named(start) !== undefined);
  if (!found) return { operation: given, superseded: [] };

  const proposal = isStored(found) ? undefined : named(found);
  const id = proposal?.target ?? found;
  const superseded = own.filter((other) => other === proposal || isAbout(other, id, context));
  const earlier = superseded.at(-1)?.operation;
  const isOnlyProposed = proposal !== undefined && !proposal.target;
  if (given.op === "remove") return { operation: isOnlyProposed ? undefined : { ...given, id }, superseded };
  const tags = [...(earlier && "tags" in earlier ? (earlier.tags ?? []) : []), ...(given.tags ?? [])];
  const { op: _op, id: _id, ...fields } = { ...given, ...(tags.length > 0 && { tags: [...new Set(tags)] }) };
  const base = isOnlyProposed ? proposal.operation : { op: given.op, id };
  return { operation: { ...base, ...fields } as PublicOperation, superseded };
}

/** Whether a candidate acts on the entry `prefix`, or on the wording that someone else replaced with it. */
function isAbout({ operation, target }: Proposal, prefix: string, context: ChatContext): boolean {
  if (target || !("id" in operation)) return target?.startsWith(prefix) ?? false;
  const replaced = attempt(() => context.findArchived(modelIdPrefix(operation.id)).at(-1));
  return Boolean(replaced && findSuccessor(replaced, context.entries, context)?.id.startsWith(prefix));
}

/** Models repeat a fact with other capitals or punctuation, which is no news unless its code differs. */
const isRepeat = (operation: PublicOperation, { kind, entry, previous }: Change): boolean =>
  kind === "refreshed" ||
  (!("id" in operation) && previous !== undefined && factKey(previous.text) === factKey(entry.text));

/** A fact is the same fact whatever its section, tags or source. */
export function proposalId(operation: PublicOperation, target?: string, keyOf = factKey): string {
  const id = "id" in operation ? (target ?? operation.id) : "";
  return digest([operation.op, id, "text" in operation ? keyOf(operation.text) : ""].join("\n"));
}

/** The id under which release 0.1.0 noted a rejection. */
export const formerProposalId = ({ operation, target }: Proposal): string => proposalId(operation, target, normalize);
