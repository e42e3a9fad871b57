import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { acceptProposal, listProposals, type Pending, rejectProposals } from "../inbox/review.js";
import { readText } from "../store/files.js";
import type { Receipt } from "../write/write.js";
import { openEditor, scratchCopy } from "./editor.js";
import { formatProposals } from "./proposals.js";
import { formatReceipt } from "./receipt.js";
import type { Terminal } from "./terminal.js";

export interface Decisions {
  accepted: Pending[];
  rejected: Pending[];
  receipts: Receipt[];
}

/** Asks about each candidate. Every decision is saved at once, so leaving early loses none. */
export async function reviewByKeys(store: Store, terminal: Terminal, dryRun?: boolean): Promise<Decisions> {
  const decisions: Decisions = { accepted: [], rejected: [], receipts: [] };
  const ids = (await listProposals(store)).map(({ id }) => id);
  for (const [index, id] of ids.entries()) {
    // Read afresh each time: an earlier decision, or another process, may have changed it.
    for (let draft: string | undefined; ; ) {
      const [candidate] = await listProposals(store, id);
      if (!candidate) break;
      terminal.show(`\n${formatProposals([candidate])}`);
      const key = await terminal.choose(`${index + 1} of ${ids.length}`, choicesFor(candidate));
      if (key === undefined || key === "q") return decisions;
      if (key === "s") break;
      try {
        if (key === "r") {
          decisions.rejected.push(...(await rejectProposals(store, [id], { dryRun })));
          break;
        }
        const text = key === "e" ? await reword(terminal, draft ?? textOf(candidate)) : undefined;
        if (key === "e" && text === undefined) continue;
        draft = text;
        const receipt = await acceptProposal(store, id, { text, dryRun });
        terminal.show(formatReceipt(receipt));
        decisions.accepted.push(candidate);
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

const textOf = ({ operation }: Pending): string => ("text" in operation ? operation.text : "");

const choicesFor = (candidate: Pending): Record<string, string> => ({
  ...(!candidate.problem && { a: "accept" }),
  ...(!candidate.problem && textOf(candidate) && { e: "edit, then accept" }),
  r: "reject",
  s: "skip",
  q: "quit",
});

async function reword(terminal: Terminal, text: string): Promise<string | undefined> {
  if (!process.env.VISUAL && !process.env.EDITOR && !text.includes("\n")) return terminal.editLine("Reword it", text);
  const copy = scratchCopy("candidate.md", `${text}\n`);
  try {
    openEditor(copy);
    return readText(copy);
  } finally {
    rmSync(dirname(copy), { recursive: true, force: true });
  }
}
