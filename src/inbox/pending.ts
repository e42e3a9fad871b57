import { inert } from "../context/render-block.js";
import { shortId } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { excerpt } from "../core/text.js";
import { localize } from "../messages/catalogue.js";
import type { Language } from "../messages/language.js";
import { type Proposal, readProposal, scanInbox } from "../store/inbox.js";

const SHOWN = 5;
const LENGTH = 160;

const WORDING = {
  en: {
    heading: "Unconfirmed (proposed in earlier chats and awaiting the user's review; don't propose these again):",
    more: (count: number): string => `The inbox holds ${count} more; \`claude-mem inbox\` lists them.`,
    own: "Your proposals await the user's review. To revise one, update or remove its id:",
    refused: "Not saved:",
  },
  zh: {
    heading: "未确认（此前的对话提出，尚待用户审核；不要重复提交）：",
    more: (count: number): string => `收件箱另有 ${count} 条，可用 \`claude-mem inbox\` 查看。`,
    own: "你的提议正等待用户审核。如需修改，请对其 id 使用 update 或 remove：",
    refused: "未保存：",
  },
} satisfies Record<Language, unknown>;

/** The newest few facts in the inbox, marked unconfirmed, to follow a context block. Empty if there are none. */
export function unconfirmedNote(store: Store, language: Language, chat?: string): { text: string; ids: string[] } {
  const { facts, total } = newestFacts(store);
  if (facts.length === 0) return { text: "", ids: [] };
  const { heading, more } = WORDING[language];
  const lines = facts.map((fact) => factLine(fact, fact.source === chat));
  if (total > facts.length) lines.push(more(total - facts.length));
  return { text: [heading, ...lines, ""].join("\n"), ids: facts.map(({ id }) => id) };
}

function factLine({ operation, becomes }: Proposal, hasId: boolean): string {
  const id = hasId && becomes ? `[${shortId(becomes)}] ` : "";
  return inert(`- ${id}${excerpt("text" in operation ? operation.text : "", LENGTH)}`);
}

/** Tells a chat the ids of those of its candidates that still wait, and why any was refused. */
export async function ownProposalLines(store: Store, language: Language, ids: readonly string[]): Promise<string[]> {
  const slots = scanInbox(store).slots.filter(({ id }) => ids.includes(id));
  const candidates = slots.flatMap((slot) => readProposal(store, slot) ?? []);
  const lines: string[] = [];
  for (const { id } of candidates.filter(({ stale }) => stale)) {
    const [pending] = await (await import("./review.js")).listProposals(store, id);
    if (pending?.problem) lines.push(inert(`${WORDING[language].refused} ${localize(pending.problem, language)}`));
  }
  const facts = candidates.filter(({ becomes }) => becomes).map((candidate) => factLine(candidate, true));
  return facts.length > 0 ? [...lines, WORDING[language].own, ...facts] : lines;
}

function newestFacts(store: Store): { facts: Proposal[]; total: number } {
  const facts: Proposal[] = [];
  try {
    const { slots } = scanInbox(store);
    let hasSummary = false;
    for (const slot of slots.toReversed()) {
      const candidate = readProposal(store, slot);
      const operation = candidate?.operation;
      if (!operation || candidate.stale || operation.op === "remove" || (operation.op === "summary" && hasSummary))
        continue;
      hasSummary ||= operation.op === "summary";
      if (facts.unshift(candidate) === SHOWN) break;
    }
    return { facts, total: slots.length };
  } catch {
    // An inbox that cannot be read must not keep the memory from the model; `inbox` names the trouble.
    return { facts: [], total: 0 };
  }
}
