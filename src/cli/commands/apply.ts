import type { Entry } from "../../core/entry.js";
import { MemoryError } from "../../core/errors.js";
import { countEntries, excerpt } from "../../core/text.js";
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
  describe(
    command,
    "Save the memory update in a model's reply",
    "pbpaste | claude-mem apply",
    "claude-mem apply reply.md --yes --prune",
  )
    .argument("[file]", "the reply (default: standard input)")
    .option("-y, --yes", "apply without a preview")
    .option("--prune", "archive the entries that a rewritten file omits")
    .option("--partial", "take a rewritten file that has only some sections")
    .option("--clipboard", "read the reply from the clipboard");
  writing(command).action(async (file: string | undefined, flags: Flags) => {
    if (file && flags.clipboard) command.error("error: give a file or --clipboard, not both");
    const store = await storeFor(flags);
    if (!file && !flags.clipboard && isTerminal(0)) tell("Paste the reply, then press Ctrl-D on an empty line.");
    const reply = flags.clipboard ? await (await import("../clipboard.js")).paste() : readInput(file);
    const apply: Apply = (options) => applyReply(store, reply, { ...flags, ...options });
    if (flags.yes || flags.dryRun) return printReceipt(await apply(), flags);
    const { withTerminal } = await import("../terminal.js");
    printReceipt(await withTerminal((terminal) => (terminal ? previewAndApply(terminal, apply) : apply())), flags);
  });
};

const declined = (): MemoryError =>
  new MemoryError("declined", "Nothing was applied.", { hint: "Run it again when the reply is right." });

async function previewAndApply(terminal: Terminal, apply: Apply, split: string[] = []): Promise<ApplyReceipt> {
  const preview = await apply({ dryRun: true, split });
  if (!preview.changed && preview.prunable.length === 0) return { ...preview, dryRun: false };
  terminal.show(formatReceipt(preview));
  const answer = preview.changed ? await askToApply(terminal, preview) : "y";
  if (answer === "s") return previewAndApply(terminal, apply, await askWhichToKeep(terminal, preview.paired, split));
  if (answer !== "y") throw declined();
  if (preview.prunable.length === 0) return apply({ split });
  const prune = await terminal.confirm(
    `Archive the ${countEntries(preview.prunable.length)} that the rewrite dropped?`,
    false,
  );
  if (prune === undefined) throw declined();
  return apply({ prune, split });
}

async function askToApply(terminal: Terminal, { paired }: ApplyReceipt): Promise<"y" | "n" | "s" | undefined> {
  const question = "Apply these changes?";
  if (paired.length === 0) return (await terminal.confirm(question, true)) ? "y" : "n";
  return terminal.choose(
    question,
    { y: "Yes", n: "No", s: "Split an update: add the new entry and keep the old" },
    "y",
  );
}

async function askWhichToKeep(
  terminal: Terminal,
  paired: readonly Entry[],
  split: readonly string[],
): Promise<string[]> {
  const ids: string[] = [];
  for (const { id, text } of paired) {
    const keeps = await terminal.confirm(
      `Keep this entry too? ${excerpt(text)}`,
      paired.length === 1 || split.includes(id),
    );
    if (keeps === undefined) throw declined();
    if (keeps) ids.push(id);
  }
  return ids;
}
