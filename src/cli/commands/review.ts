import { Option } from "commander";
import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { plural } from "../../core/text.js";
import { scanInbox } from "../../store/inbox.js";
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

type Outcome = Decisions & { steppedOver?: Decisions["accepted"] };

export const register: Register = (command) => {
  describe(
    command,
    "Accept, edit, reject or skip what assistants have proposed",
    "claude-mem review",
    "claude-mem -C ~/shop review --accept-all    as a daily cron job",
  )
    .addOption(new Option("--accept-all", "accept all that still apply, without asking").conflicts("accept"))
    .option("--accept <id...>", "accept these, without asking")
    .option("--reject <id...>", "reject these, without asking");
  writing(command).action(async (flags: Flags) => {
    const store = await storeFor(flags);
    const asks = !flags.acceptAll && !flags.accept && !flags.reject;
    const outcome: Outcome = await (asks ? ask(store, flags) : decide(store, flags));
    const { accepted, rejected, receipts, steppedOver = [] } = outcome;
    const waiting = scanInbox(store).slots.length - (flags.dryRun ? accepted.length + rejected.length : 0);
    if (flags.json) {
      const lists = Object.entries({ accepted, rejected, steppedOver }).map(([name, list]) => [
        name,
        list.map(proposalJson),
      ]);
      return printJson({ ...Object.fromEntries(lists), receipts: receipts.map(receiptJson), waiting });
    }
    if (accepted.length + rejected.length + waiting === 0) return print("The inbox is empty.");
    if (!asks) for (const receipt of receipts) print(formatReceipt(receipt));
    if (steppedOver.length > 0)
      tell(`Stepped over ${plural(steppedOver.length, "candidate")}:\n${formatProposals(steppedOver)}`);
    const tally = `${accepted.length} accepted, ${rejected.length} rejected, ${waiting} waiting.`;
    print(flags.dryRun ? `Would be ${tally}` : tally);
  });
};

async function decide(store: Store, { acceptAll: all, accept = [], reject = [], dryRun }: Flags): Promise<Outcome> {
  const { acceptAll, rejectProposals, wholeIds } = await import("../../inbox/review.js");
  // One mistyped id refuses the command before anything is decided.
  const [wanted, unwanted] = [wholeIds(store, accept), wholeIds(store, reject)];
  const chosen = all ? scanInbox(store).slots.map(({ id }) => id) : wanted;
  const only = chosen.filter((id) => !unwanted.includes(id));
  const {
    receipt,
    accepted = [],
    steppedOver,
  } = only.length > 0 ? await acceptAll(store, { only, dryRun, strict: !all }) : {};
  const rejected = unwanted.length > 0 ? await rejectProposals(store, unwanted, { dryRun }) : [];
  return { accepted, rejected, steppedOver, receipts: receipt ? [receipt] : [] };
}

async function ask(store: Store, { dryRun }: Flags): Promise<Outcome> {
  const { length } = scanInbox(store).slots;
  if (length === 0) return { accepted: [], rejected: [], receipts: [] };
  return (await import("../terminal.js")).withTerminal(async (terminal) => {
    if (terminal) return (await import("../review-session.js")).reviewByKeys(store, terminal, dryRun);
    throw new MemoryError("no-terminal", `There is no terminal on which to ask about ${plural(length, "candidate")}.`, {
      hint: "Use --accept-all, or --accept and --reject with the ids that `claude-mem inbox` lists.",
    });
  });
}
