import { inert } from "../context/render-block.js";
import { shortId } from "../core/entry.js";
import { keepsText } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { excerpt } from "../core/text.js";
import { say } from "../messages/inbox.js";
import type { Language } from "../messages/language.js";
import { type Proposal, readProposal, scanInbox } from "../store/inbox.js";
import { findElsewhere, hasVerdicts } from "./branches.js";

const SHOWN = 5;
const LENGTH = 160;

interface Note {
  text: string;
  ids: string[];
  /** The ids of the proposals that were passed over, being other branches'. */
  elsewhere: string[];
}

interface Newest {
  facts: Proposal[];
  total: number;
  elsewhere: string[];
}

/** The newest few facts in the inbox, marked unconfirmed, to follow a context block. Empty if there are none. */
export function unconfirmedNote(store: Store, language: Language, chat?: string): Note {
  const newest = newestFacts(store);
  const { facts, elsewhere } = newest;
  const passedOver = elsewhere.length > 0 ? `${say.elsewhere({ count: elsewhere.length })[language]}\n` : "";
  return { text: formatFacts(newest, language, chat) + passedOver, ids: facts.map(({ id }) => id), elsewhere };
}

/** The same for those of the proposals `ids` that have turned out to be this branch's. Undefined until git has said. */
export const mergedNote = (store: Store, language: Language, ids: readonly string[]): string | undefined =>
  hasVerdicts(store) ? formatFacts(newestFacts(store, ids), language) : undefined;

function formatFacts({ facts, total }: Newest, language: Language, chat?: string): string {
  if (facts.length === 0) return "";
  const lines = [say.unconfirmed()[language], ...facts.map((fact) => factLine(fact, fact.source === chat))];
  if (total > facts.length) lines.push(say.more({ count: total - facts.length })[language]);
  return `${lines.join("\n")}\n`;
}

function factLine({ operation, becomes }: Proposal, hasId: boolean): string {
  const id = hasId && becomes ? `[${shortId(becomes)}] ` : "";
  return inert(`- ${id}${excerpt("text" in operation ? operation.text : "", LENGTH)}`);
}

/** Tells a chat the ids of those of its proposals that still wait, and why any was refused. */
export async function ownProposalLines(store: Store, language: Language, ids: readonly string[]): Promise<string[]> {
  const slots = scanInbox(store).slots.filter(({ id }) => ids.includes(id));
  const proposals = slots.flatMap((slot) => readProposal(slot) ?? []);
  const lines: string[] = [];
  for (const { id } of proposals.filter(({ stale }) => stale)) {
    const [listed] = await (await import("./list-proposals.js")).listProposals(store, [id]);
    if (listed?.problem) lines.push(inert(say.notSaved({ cause: listed.problem })[language]));
  }
  const facts = proposals.filter(({ becomes, stale }) => becomes && !stale).map((proposal) => factLine(proposal, true));
  return facts.length > 0 ? [...lines, say.own()[language], ...facts] : lines;
}

const isSummary = ({ operation }: Proposal): boolean => operation.op === "summary";

function newestFacts(store: Store, only?: readonly string[]): Newest {
  const facts: Proposal[] = [];
  try {
    const all = scanInbox(store).slots;
    const elsewhere = findElsewhere(store, all);
    const slots = all.filter(({ id }) => !elsewhere.has(id) && (!only || only.includes(id)));
    for (const slot of slots.toReversed()) {
      const proposal = readProposal(slot);
      if (!proposal || proposal.stale || !("text" in proposal.operation) || keepsText(proposal.operation)) continue;
      if (isSummary(proposal) && facts.some(isSummary)) continue;
      facts.unshift(proposal);
      if (facts.length === SHOWN) break;
    }
    return { facts, total: slots.length, elsewhere: [...elsewhere] };
  } catch {
    // An inbox that cannot be read must not keep the memory from the model; `inbox` names the trouble.
    return { facts: [], total: 0, elsewhere: [] };
  }
}
