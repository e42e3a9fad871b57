import { Option } from "commander";
import type { Reading } from "../../assistants/extract/news.js";
import type { Store } from "../../core/store.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { print, printJson, tell } from "../output.js";
import { describeCapture, formatProposals, proposalJson } from "../proposals.js";
import { formatReceipt, receiptJson } from "../receipt.js";

interface Flags extends CommonFlags {
  prompt?: boolean;
  with?: string;
  model?: string;
  all?: boolean;
}

export const register: Register = (command) => {
  describe(
    command,
    "Have a model pick a chat's lasting facts, for review\nIt sends the conversation, with secrets masked, and the memory; --dry-run does too.",
    "claude-mem extract",
    "claude-mem extract notes.txt --prompt | pbcopy",
  )
    .argument("[file]", "a transcript or plain text, or - for standard input (default: this project's latest)")
    .option("--prompt", "print the request for pasting anywhere, and call no model")
    .addOption(
      new Option("--with <provider>", "who answers (default: the chat's own assistant)").choices([
        "claude",
        "codex",
        "gemini",
        "api",
      ]),
    )
    .option("--model <name>", "the provider's model")
    .option("--all", "read from the start, not only what is new since the last run");
  writing(command).action(async (given: string | undefined, flags: Flags) => {
    const store = await storeFor(flags);
    const reading = await (await import("../../assistants/extract/news.js")).readNews(store, given, flags);
    const { file, parts, notices } = reading;
    for (const notice of notices) tell(notice);
    if (parts.length === 0) tell(`Nothing is new in ${file} since the last run; --all reads it again.`);
    if (flags.prompt) return printRequests(store, reading, flags);
    const { extract } = await import("../../assistants/extract/extract.js");
    const capture = await extract(store, reading, {
      ...flags,
      onAsk(provider, number) {
        const progress = parts.length > 1 ? ` (request ${number} of ${parts.length})` : "";
        tell(`Asking ${provider === "api" ? "the Anthropic API" : provider} about ${file}${progress}`);
      },
    });
    const { captured = [], skipped, receipt, notices: onAnswers = [] } = capture ?? {};
    for (const notice of onAnswers) tell(notice);
    if (flags.json) {
      const candidates = captured.map(proposalJson);
      return printJson({
        file,
        candidates,
        skipped,
        receipt: receipt && receiptJson(receipt),
        notices: [...notices, ...onAnswers],
      });
    }
    if (captured.length > 0) print(receipt ? formatReceipt(receipt) : formatProposals(captured));
    if (capture) tell(`${flags.dryRun ? "Would be " : ""}${describeCapture(capture)}`);
  });
};

async function printRequests(store: Store, { file, parts, notices }: Reading, { json }: Flags): Promise<void> {
  const { buildRequest } = await import("../../assistants/extract/request.js");
  const count = parts.length;
  const prompts: string[] = [];
  for (const [index, { text }] of parts.entries())
    prompts.push(await buildRequest(store, text, { number: index + 1, count, proposed: [] }));
  const titled =
    count > 1 ? prompts.map((prompt, index) => `===== Request ${index + 1} of ${count} =====\n${prompt}`) : prompts;
  if (json) return printJson({ file, prompt: titled.join("") || null, prompts, notices });
  for (const prompt of titled) print(prompt);
  if (count === 1) tell("Paste it into any chat, and give the answer to `claude-mem apply`.");
  if (count > 1) tell(`It takes ${count} requests. Paste each in turn, and give each answer to \`claude-mem apply\`.`);
}
