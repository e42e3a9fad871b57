import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { listProposals } from "../inbox/list-proposals.js";
import { acceptProposal, rejectProposals } from "../inbox/review.js";
import type { ListedProposal } from "../inbox/waiting.js";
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

interface Review {
  store: Store;
  terminal: Terminal;
  dryRun?: boolean;
  decisions: Decisions;
}

/** Asks about each proposal. Every decision is saved at once, so leaving early loses none. */
export async function reviewByKeys(store: Store, terminal: Terminal, dryRun?: boolean): Promise<Decisions> {
  const decisions: Decisions = { accepted: [], rejected: [], receipts: [] };
  const all = await listProposals(store);
  for (const [index, proposal] of all.entries()) {
    const position = words.position({ number: index + 1, total: all.length });
    const next = await askAbout(proposal, position, { store, terminal, dryRun, decisions });
    if (next === "quit") break;
  }
  return decisions;
}

/** Shows a proposal beside its rivals. It is read afresh: an earlier decision, or another process, may have changed it. */
async function showProposal(
  { id, rivals = [] }: ListedProposal,
  { store, terminal }: Review,
): Promise<ListedProposal | undefined> {
  const listed = await listProposals(store, [id, ...rivals]);
  const proposal = listed.find((each) => each.id === id);
  if (!proposal) return undefined;
  const others = listed.filter((other) => other !== proposal);
  if (others.length > 0) terminal.show(`\n${words.compare()}\n${formatProposals(others)}\n${words.decideOn()}`);
  terminal.show(`\n${formatProposals([proposal])}`);
  return proposal;
}

/** Asks again after a refusal, and keeps the user's wording for the next edit. */
async function askAbout(listed: ListedProposal, position: string, review: Review): Promise<"next" | "quit"> {
  const { store, terminal, dryRun, decisions } = review;
  let draft: string | undefined;
  for (;;) {
    const proposal = await showProposal(listed, review);
    if (!proposal) return "next";
    const key = await terminal.choose(position, choicesFor(proposal), "s");
    if (key === undefined || key === "q") return "quit";
    if (key === "s") return "next";
    try {
      if (key === "r") {
        decisions.rejected.push(...(await rejectProposals(store, [proposal.id], { dryRun })));
        return "next";
      }
      const text = key === "e" ? await reword(terminal, draft ?? textOf(proposal)) : undefined;
      if (key === "e" && text === undefined) continue;
      draft = text;
      const receipt = await acceptProposal(store, proposal.id, { text, dryRun });
      terminal.show(formatReceipt(receipt));
      decisions.accepted.push(proposal);
      decisions.receipts.push(receipt);
      return "next";
    } catch (error) {
      if (!(error instanceof MemoryError)) throw error;
      terminal.show(describeError(error));
    }
  }
}

const textOf = ({ operation }: ListedProposal): string => ("text" in operation ? operation.text : "");

/** The prompt highlights the first choice, and echoes it after Enter or Ctrl-C. So that one changes nothing. */
const choicesFor = (proposal: ListedProposal): Record<string, string> => ({
  s: words.choices.skip(),
  ...(!proposal.problem && { a: words.choices.accept() }),
  ...(!proposal.problem && textOf(proposal) && { e: words.choices.edit() }),
  r: words.choices.reject(),
  q: words.choices.quit(),
});

async function reword(terminal: Terminal, text: string): Promise<string | undefined> {
  if (!process.env.VISUAL && !process.env.EDITOR && !text.includes("\n"))
    return terminal.editLine(words.reword(), text);
  const copy = scratchCopy("proposal.md", `${text}\n`);
  try {
    openEditor(copy);
    return existsSync(copy) ? readInput(copy) : undefined;
  } finally {
    rmSync(dirname(copy), { recursive: true, force: true });
  }
}
