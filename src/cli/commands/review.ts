import { Option } from "commander";
import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { readMaskedInbox } from "../../inbox/list-proposals.js";
import { acceptAll, rejectProposals } from "../../inbox/review.js";
import { waitingIds, wholeIds } from "../../inbox/waiting.js";
import { say, words } from "../../messages/cli-inbox.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { print, printJson, tell } from "../output.js";
import { formatProposals, proposalJson } from "../proposals.js";
import { formatReceipt, receiptJson } from "../receipt.js";
import type { Decisions } from "../review-session.js";

interface Flags extends CommonFlags {
  acceptAll?: boolean;
  accept?: string[];
  reject?: string[];
}

export const register: Register = (command) => {
  describe(command, words.help.review(), "claude-mem review", words.help.cronExample())
    .addOption(new Option("--accept-all", words.help.acceptAll()).conflicts("accept"))
    .option("--accept <id...>", words.help.accept())
    .option("--reject <id...>", words.help.reject());
  writing(command).action(async (flags: Flags) => {
    const store = await storeFor(flags);
    const asks = !flags.acceptAll && !flags.accept && !flags.reject;
    const decisions = await (asks ? ask(store, flags) : decide(store, flags));
    const { accepted, rejected, receipts, steppedOver = [], passedOver = [] } = decisions;
    const waiting = waitingIds(store).length - (flags.dryRun ? accepted.length + rejected.length : 0);
    if (flags.json) {
      const lists = Object.entries({ accepted, rejected, steppedOver, passedOver }).map(([key, all]) => [
        key,
        all.map(proposalJson),
      ]);
      return printJson({ ...Object.fromEntries(lists), receipts: receipts.map(receiptJson), waiting });
    }
    if (accepted.length + rejected.length + waiting === 0) return print(words.empty());
    if (!asks) for (const receipt of receipts) print(formatReceipt(receipt));
    const count = steppedOver.length;
    if (count > 0) tell(`${words.steppedOver({ count })}\n${formatProposals(steppedOver)}`);
    const choice = steppedOver.find(({ warning }) => warning)?.warning;
    if (choice) tell(choice);
    if (passedOver.length > 0)
      tell(`${words.passedOver({ count: passedOver.length })}\n${formatProposals(passedOver)}`);
    const tally = flags.dryRun ? words.dryRunTally : words.tally;
    print(tally({ accepted: accepted.length, rejected: rejected.length, waiting }));
  });
};

async function decide(store: Store, { acceptAll: all, accept = [], reject = [], dryRun }: Flags): Promise<Decisions> {
  // One mistyped id refuses the command before anything is decided.
  const [wanted, unwanted] = [wholeIds(store, accept), wholeIds(store, reject)];
  const listed = all
    ? (await readMaskedInbox(store, { dryRun })).proposals.filter(({ id }) => !unwanted.includes(id))
    : [];
  const passedOver = listed.filter(({ isElsewhere }) => isElsewhere);
  const own = listed.filter(({ isElsewhere }) => !isElsewhere).map(({ id }) => id);
  const only = all ? own : wanted.filter((id) => !unwanted.includes(id));
  const done = only.length > 0 ? await acceptAll(store, { only, dryRun, strict: !all }) : undefined;
  const rejected = unwanted.length > 0 ? await rejectProposals(store, unwanted, { dryRun }) : [];
  return { accepted: [], ...done, rejected, passedOver, receipts: done ? [done.receipt] : [] };
}

async function ask(store: Store, { dryRun }: Flags): Promise<Decisions> {
  const count = waitingIds(store).length;
  if (count === 0) return { accepted: [], rejected: [], receipts: [] };
  return (await import("../terminal.js")).withTerminal(async (terminal) => {
    if (!terminal) throw new MemoryError("no-terminal", say.noTerminal({ count }));
    return (await import("../review-session.js")).reviewByKeys(store, terminal, dryRun);
  });
}
