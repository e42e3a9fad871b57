import { inert } from "../markdown/context-block.js";
import type { Language } from "../memory/section.js";
import { excerpt } from "../memory/text.js";
import { readCandidate, scanInbox } from "../store/inbox.js";
import type { Store } from "../store/store.js";

const SHOWN = 5;
const LENGTH = 160;

const WORDING = {
  en: {
    heading: "Unconfirmed (proposed in earlier chats and awaiting the user's review; don't propose these again):",
    more: (count: number): string => `The inbox holds ${count} more; \`claude-mem inbox\` lists them.`,
  },
  zh: {
    heading: "未确认（此前的对话提出，尚待用户审核；不要重复提交）：",
    more: (count: number): string => `收件箱另有 ${count} 条，可用 \`claude-mem inbox\` 查看。`,
  },
} satisfies Record<Language, unknown>;

/** The newest few facts in the inbox, marked unconfirmed, to follow a context block. Empty if there are none. */
export function unconfirmedNote(store: Store, language: Language): string {
  const { facts, total } = newestFacts(store);
  if (facts.length === 0) return "";
  const { heading, more } = WORDING[language];
  const lines = facts.map((text) => `- ${inert(excerpt(text, LENGTH))}`);
  return `${[heading, ...lines, ...(total > facts.length ? [more(total - facts.length)] : [])].join("\n")}\n`;
}

function newestFacts(store: Store): { facts: string[]; total: number } {
  const facts: string[] = [];
  try {
    const { slots } = scanInbox(store);
    let hasSummary = false;
    for (const slot of slots.toReversed()) {
      const { operation, stale } = readCandidate(store, slot) ?? {};
      if (!operation || stale || operation.op === "remove" || (operation.op === "summary" && hasSummary)) continue;
      hasSummary ||= operation.op === "summary";
      if (facts.unshift(operation.text) === SHOWN) break;
    }
    return { facts, total: slots.length };
  } catch {
    // An inbox that cannot be read must not keep the memory from the model; `inbox` names the trouble.
    return { facts: [], total: 0 };
  }
}
