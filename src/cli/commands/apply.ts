import { MemoryError } from "../../core/errors.js";
import { excerpt } from "../../core/text.js";
import { say, words } from "../../messages/cli-reply.js";
import { type ApplyOptions, type ApplyReceipt, applyReply } from "../../reply/apply.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { readInput } from "../input.js";
import { isTerminal, tell } from "../output.js";
import { formatReceipt, printReceipt } from "../receipt.js";
import type { Terminal } from "../terminal.js";

interface Flags extends CommonFlags, ApplyOptions {
  yes?: boolean;
  clipboard?: boolean;
}

type Apply = (options?: ApplyOptions) => Promise<ApplyReceipt>;

export const register: Register = (command) => {
  describe(command, words.help.apply(), "pbpaste | claude-mem apply", "claude-mem apply reply.md --yes --prune")
    .argument("[file]", words.help.file())
    .option("-y, --yes", words.help.yes())
    .option("--prune", words.help.prune())
    .option("--partial", words.help.partial())
    .option("--clipboard", words.help.clipboard());
  writing(command).action(async (file: string | undefined, flags: Flags) => {
    if (file && flags.clipboard) command.error(words.twoSources());
    const store = await storeFor(flags);
    if (!file && !flags.clipboard && isTerminal(0)) tell(words.paste());
    const reply = flags.clipboard ? await (await import("../clipboard.js")).paste() : readInput(file);
    const apply: Apply = (options) => applyReply(store, reply, { ...flags, ...options });
    if (flags.yes || flags.dryRun) return printReceipt(await apply(), flags);
    const { withTerminal } = await import("../terminal.js");
    printReceipt(await withTerminal((terminal) => (terminal ? previewAndApply(terminal, apply) : apply())), flags);
  });
};

const declined = (): MemoryError => new MemoryError("declined", say.declined());

async function previewAndApply(terminal: Terminal, apply: Apply, split: string[] = []): Promise<ApplyReceipt> {
  const preview = await apply({ dryRun: true, split });
  if (!preview.changed && preview.prunable.length === 0) return { ...preview, dryRun: false };
  terminal.show(formatReceipt(preview));
  const answer = preview.changed ? await askToApply(terminal, preview) : "y";
  if (answer === "s") return previewAndApply(terminal, apply, await askWhichToKeep(terminal, preview, split));
  if (answer !== "y") throw declined();
  if (preview.prunable.length === 0) return apply({ split });
  const prune = await terminal.confirm(words.askPrune({ count: preview.prunable.length }), false);
  if (prune === undefined) throw declined();
  return apply({ prune, split });
}

async function askToApply(terminal: Terminal, { paired }: ApplyReceipt): Promise<"y" | "n" | "s" | undefined> {
  if (paired.length === 0) return (await terminal.confirm(words.askApply(), true)) ? "y" : "n";
  return terminal.choose(words.askApply(), { y: words.yes(), n: words.no(), s: words.split() }, "y");
}

async function askWhichToKeep(terminal: Terminal, { paired }: ApplyReceipt, split: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const { id, text } of paired) {
    const initial = paired.length === 1 || split.includes(id);
    const keeps = await terminal.confirm(words.askKeep({ text: excerpt(text) }), initial);
    if (keeps === undefined) throw declined();
    if (keeps) ids.push(id);
  }
  return ids;
}
