// Turns one reply's operations into proposals. A chat's last word on an entry replaces its earlier ones.

import type { Change } from "../core/change.js";
import type { PlanContext } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { digest, entryId } from "../core/id.js";
import { factKey, normalize } from "../core/normalize.js";
import { alterations, cleanText, keepsText, type PublicOperation } from "../core/operation.js";
import { findSuccessor, followId, modelIdPrefix, type Replacements } from "../core/replacements.js";
import type { Message } from "../messages/catalogue.js";
import type { Proposal } from "../store/inbox.js";
import { planOperation, summaryIds, targetOf } from "./plan-proposal.js";

interface ChatContext extends PlanContext, Pick<Proposal, "source" | "time"> {
  entries: readonly Entry[];
  replacements: Replacements;
  /** The chat's own proposals in the inbox. */
  readWaiting(): Proposal[];
}

interface Revision {
  proposals: Proposal[];
  /** The ids of the waiting proposals that these supersede. */
  withdrawn: Set<string>;
  /** The ids of the waiting proposals that these repeat with other paths or tags. */
  amended: Set<string>;
  /** The new ids that these would give. */
  replacements: Map<string, string>;
  duplicates: number;
  empty: number;
  notices: Message[];
}

type ById = Extract<PublicOperation, { id: string }>;

const hasText = (operation: PublicOperation): operation is PublicOperation & { text: string } =>
  "text" in operation && !keepsText(operation);

const fieldsKey = (operation: PublicOperation): string =>
  "text" in operation ? JSON.stringify([operation.paths, operation.tags]) : "";

export function revise(operations: readonly PublicOperation[], context: ChatContext): Revision {
  const { source, time } = context;
  const [withdrawn, replacements] = [new Set<string>(), new Map<string, string>()];
  const amended = new Set<string>();
  const notices: Message[] = [];
  let [duplicates, empty] = [0, 0];
  const fresh = new Map<string, Proposal>();
  let waiting: Proposal[] | undefined;
  const own = (): Proposal[] => {
    waiting ??= context.readWaiting();
    return [...waiting.filter(({ id }) => !withdrawn.has(id)), ...fresh.values()];
  };
  const withdraw = (proposals: readonly Proposal[]): void => {
    for (const { id } of proposals) {
      fresh.delete(id);
      withdrawn.add(id);
    }
  };
  const updated = new Set(
    operations.flatMap((operation) => (operation.op === "update" && !keepsText(operation) ? operation.id : [])),
  );
  let { entries } = context;

  for (const given of operations) {
    if (hasText(given) && attempt(() => cleanText(given.text)) === undefined) {
      empty++;
      continue;
    }
    // Beside an update of the same id, a removal means the old wording.
    if (given.op === "remove" && updated.has(given.id)) continue;
    const known = { ...context, replacements: new Map([...context.replacements, ...replacements]) };
    const { operation, superseded } =
      "id" in given ? resolveTarget(given, own(), known) : { operation: given, superseded: [] };
    withdraw(superseded);
    if (!operation) continue;

    const planned = planOperation("id" in given ? context.entries : entries, operation, context);
    if (!planned.refusal && planned.changes.every((change) => isRepeat(operation, change))) {
      const affirmed = operation.op === "add" && entryId(operation.section, cleanText(operation.text));
      if (affirmed) withdraw(own().filter((other) => other.operation.op === "remove" && other.target === affirmed));
      duplicates++;
      continue;
    }
    const target = targetOf(operation, planned)?.id;
    entries = "id" in given ? entries.filter(({ id }) => id !== target) : planned.entries;
    const written = "text" in operation ? planned.changes.at(-1)?.entry : undefined;
    if (written && "id" in given) entries = [...entries, written];
    const becomes = operation.op === "summary" || keepsText(operation) ? undefined : written?.id;
    for (const old of [target, ...superseded.map((earlier) => earlier.becomes)])
      if (old && becomes && old !== becomes) replacements.set(old, becomes);

    // Purge looks for the text as the memory would hold it.
    const clean = hasText(operation) ? { ...operation, text: cleanText(operation.text) } : operation;
    const id = proposalId(clean, target);
    const over = operation.op === "summary" ? summaryIds(context.entries) : undefined;
    if (fresh.has(id)) duplicates++;
    else fresh.set(id, { id, operation: clean, source, time, target, becomes, over, stale: planned.refusal && true });
    withdrawn.delete(id);
    if (superseded.some((old) => old.id === id && fieldsKey(old.operation) !== fieldsKey(clean))) amended.add(id);
    notices.push(...alterations([operation]));
  }
  return { proposals: [...fresh.values()], withdrawn, amended, replacements, duplicates, empty, notices };
}

type Resolved = { operation?: PublicOperation; superseded: Proposal[] };

/** What an update or removal means, given the chat's own proposals. Removing a proposed fact leaves no operation. */
function resolveTarget(given: ById, own: readonly Proposal[], context: ChatContext): Resolved {
  const prefix = attempt(() => modelIdPrefix(given.id));
  const isStored = (start: string): boolean =>
    context.entries.some(({ id }) => id.startsWith(start)) || context.findArchived(start).at(-1)?.reason === "aged";
  const named = (start: string): Proposal | undefined =>
    own.findLast(({ id, becomes }) => becomes?.startsWith(start) || id.startsWith(start));
  const found =
    prefix && followId(prefix, context.replacements, (start) => isStored(start) || named(start) !== undefined);
  if (!found) return { operation: given, superseded: [] };

  const proposal = isStored(found) ? undefined : named(found);
  const id = proposal?.target ?? found;
  const superseded = own.filter(
    (other) => (other === proposal || isAbout(other, id, context)) && supersedes(given, other.operation),
  );
  const earlier = superseded.at(-1)?.operation;
  const isOnlyProposed = proposal !== undefined && !proposal.target;
  if (given.op === "remove") return { operation: isOnlyProposed ? undefined : { ...given, id }, superseded };
  // A confirmation adds nothing to the chat's own new wording, and takes back its removal.
  if (given.op === "confirm")
    return earlier && "text" in earlier ? { superseded: [] } : { operation: { ...given, id }, superseded };
  const paths = given.paths ?? (earlier && "paths" in earlier ? earlier.paths : undefined);
  const tags = [...(earlier && "tags" in earlier ? (earlier.tags ?? []) : []), ...(given.tags ?? [])];
  // Paths or tags alone go with the wording that the chat has proposed.
  const text = keepsText(given) && earlier && "text" in earlier ? earlier.text : given.text;
  const {
    op: _op,
    id: _id,
    ...fields
  } = { ...given, text, ...(paths && { paths }), ...(tags.length > 0 && { tags: [...new Set(tags)] }) };
  const base = isOnlyProposed ? proposal.operation : { op: given.op, id };
  return { operation: { ...base, ...fields } as PublicOperation, superseded };
}

/** A change of paths or tags says nothing of whether the entry holds, so it leaves a confirmation or removal waiting. */
const supersedes = (later: PublicOperation, earlier: PublicOperation): boolean =>
  keepsText(later) ? "text" in earlier : !(later.op === "confirm" && keepsText(earlier));

/** Whether a proposal acts on the entry `prefix`, or on the wording that someone else replaced with it. */
function isAbout({ operation, target }: Proposal, prefix: string, context: ChatContext): boolean {
  if (!("id" in operation)) return false;
  if (target?.startsWith(prefix)) return true;
  const replaced = attempt(() => context.findArchived(target ?? modelIdPrefix(operation.id)).at(-1));
  return Boolean(replaced && findSuccessor(replaced, context.entries, context)?.id.startsWith(prefix));
}

/** Models repeat a fact with other spacing or punctuation, which is no news. */
const isRepeat = (operation: PublicOperation, { kind, entry, previous }: Change): boolean =>
  (kind === "refreshed" && !keepsText(operation)) ||
  (!("id" in operation) && previous !== undefined && factKey(previous.text) === factKey(entry.text));

/** A fact is the same fact whatever its section, tags or source. */
export function proposalId(operation: PublicOperation, target?: string, keyOf = factKey): string {
  const id = "id" in operation ? (target ?? operation.id) : "";
  if (!("text" in operation)) return digest([operation.op, id, ""].join("\n"));
  const content = keepsText(operation) ? fieldsKey(operation) : keyOf(operation.text);
  return digest([operation.op, id, content].join("\n"));
}

/** The id under which release 0.1.0 noted a rejection. */
export const formerProposalId = ({ operation, target }: Proposal): string => proposalId(operation, target, normalize);
