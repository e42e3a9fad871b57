import { Option } from "commander";
import { describeError } from "../../errors.js";
import { noteFailure } from "../../integrations/extract/last-failure.js";
import { candidateJson, describeCapture, formatCandidates } from "../candidates.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { print, printJson, tell } from "../output.js";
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
    const { extract, readNews } = await import("../../integrations/extract/extract.js");
    const reading = await readNews(store, given, flags);
    const { file, request, notices } = reading;
    for (const notice of notices) tell(notice);
    if (!request) tell(`Nothing is new in ${file} since the last run; --all reads it again.`);
    if (flags.prompt) {
      if (flags.json) return printJson({ file, prompt: request ?? null, notices });
      if (!request) return;
      print(request);
      return tell("Paste it into any chat, and give the answer to `claude-mem apply`.");
    }
    const capture = await extract(store, reading, {
      ...flags,
      onAsk: (provider) => tell(`Asking ${provider === "api" ? "the Anthropic API" : provider} about ${file}`),
    }).catch((error: unknown) => {
      noteFailure(store, describeError(error));
      throw error;
    });
    if (capture && !flags.dryRun) noteFailure(store, "");
    const { captured = [], skipped, receipt } = capture ?? {};
    if (flags.json) {
      const candidates = captured.map(candidateJson);
      return printJson({ file, candidates, skipped, receipt: receipt && receiptJson(receipt), notices });
    }
    if (captured.length > 0) print(receipt ? formatReceipt(receipt) : formatCandidates(captured));
    if (capture) tell(`${flags.dryRun ? "Would be " : ""}${describeCapture(capture)}`);
  });
};
