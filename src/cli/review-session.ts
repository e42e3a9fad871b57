import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { acceptProposal, type ListedProposal, listProposals, rejectProposals } from "../inbox/review.js";
import { words } from "../messages/cli-inbox.js";
import type { Receipt } from "../write/write.js";
import { openEditor, scratchCopy } from "./editor.js";
import { readInput } from "./input.js";
import { formatProposals } from "./proposals.js";
import { formatReceipt } from "./receipt.js";
import type { Terminal } from "./terminal.js";

export interface Decisions {
  accepted: ListedProposal[];
  rejected: ListedProposal[];
  receipts: Receipt[];
  steppedOver?: ListedProposal[];
  /** Those of other branches, which `--accept-all` leaves. */
  passedOver?: ListedProposal[];
}

/** Asks about each proposal. Every decision is saved at once, so leaving early loses none. */
export async function reviewByKeys(store: Store, terminal: Terminal, dryRun?: boolean): Promise<Decisions> {
  const decisions: Decisions = { accepted: [], rejected: [], receipts: [] };
  const all = await listProposals(store);
  for (const [index, { id, rivals = [] }] of all.entries()) {
    // Read afresh each time: an earlier decision, or another process, may have changed it.
    for (let draft: string | undefined; ; ) {
      const listed = await listProposals(store, [id, ...rivals]);
      const proposal = listed.find((own) => own.id === id);
      if (!proposal) break;
      const others = listed.filter((other) => other !== proposal);
      if (others.length > 0) terminal.show(`\n${words.compare()}\n${formatProposals(others)}\n${words.decideOn()}`);
      terminal.show(`\n${formatProposals([proposal])}`);
      const key = await terminal.choose(words.position({ number: index + 1, total: all.length }), choicesFor(proposal));
      if (key === undefined || key === "q") return decisions;
      if (key === "s") break;
      try {
        if (key === "r") {
          decisions.rejected.push(...(await rejectProposals(store, [id], { dryRun })));
          break;
        }
        const text = key === "e" ? await reword(terminal, draft ?? textOf(proposal)) : undefined;
        if (key === "e" && text === undefined) continue;
        draft = text;
        const receipt = await acceptProposal(store, id, { text, dryRun });
        terminal.show(formatReceipt(receipt));
        decisions.accepted.push(proposal);
        decisions.receipts.push(receipt);
        break;
      } catch (error) {
        if (!(error instanceof MemoryError)) throw error;
        terminal.show(describeError(error));
      }
    }
  }
  return decisions;
}

const textOf = ({ operation }: ListedProposal): string => ("text" in operation ? operation.text : "");

const choicesFor = (proposal: ListedProposal): Record<string, string> => ({
  ...(!proposal.problem && { a: words.choices.accept() }),
  ...(!proposal.problem && textOf(proposal) && { e: words.choices.edit() }),
  r: words.choices.reject(),
  s: words.choices.skip(),
  q: words.choices.quit(),
});

async function reword(terminal: Terminal, text: string): Promise<string | undefined> {
  if (!process.env.VISUAL && !process.env.EDITOR && !text.includes("\n"))
    return terminal.editLine(words.reword(), text);
  const copy = scratchCopy("candidate.md", `${text}\n`);
  try {
    openEditor(copy);
    return existsSync(copy) ? readInput(copy) : undefined;
  } finally {
    rmSync(dirname(copy), { recursive: true, force: true });
  }
}
