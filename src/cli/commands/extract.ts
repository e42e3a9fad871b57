import { Option } from "commander";
import { PROVIDERS } from "../../assistants/assistants.js";
import type { Unsent } from "../../assistants/extract/unsent.js";
import type { Store } from "../../core/store.js";
import { extract as say } from "../../messages/cli-assistants.js";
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
  describe(command, say.help(), "claude-mem extract", "claude-mem extract notes.txt --prompt | pbcopy")
    .argument("[file]", say.file())
    .option("--prompt", say.prompt())
    .addOption(new Option("--with <provider>", say.with()).choices(PROVIDERS))
    .option("--model <name>", say.model())
    .option("--all", say.all());
  writing(command).action(async (given: string | undefined, flags: Flags) => {
    const store = await storeFor(flags);
    const unsent = await (await import("../../assistants/extract/unsent.js")).readUnsent(store, given, flags);
    const { file, parts, notices } = unsent;
    for (const notice of notices) tell(notice);
    if (parts.length === 0) tell(say.nothingNew({ file }));
    if (flags.prompt) return printRequests(store, unsent, flags);
    const { extract } = await import("../../assistants/extract/extract.js");
    const capture = await extract(store, unsent, {
      ...flags,
      onAsk(provider, number) {
        const values = { provider: provider === "api" ? say.api() : provider, file, number, count: parts.length };
        tell(parts.length > 1 ? say.askingPart(values) : say.asking(values));
      },
    });
    const { captured = [], skipped, receipt, notices: onAnswers = [] } = capture ?? {};
    for (const notice of onAnswers) tell(notice);
    if (flags.json) {
      const outcome = { candidates: captured.map(proposalJson), skipped, receipt: receipt && receiptJson(receipt) };
      return printJson({ file, ...outcome, notices: [...notices, ...onAnswers] });
    }
    if (captured.length > 0) print(receipt ? formatReceipt(receipt) : formatProposals(captured));
    if (capture) tell(flags.dryRun ? say.wouldBe({ outcome: describeCapture(capture) }) : describeCapture(capture));
  });
};

async function printRequests(store: Store, { file, parts, notices }: Unsent, { json }: Flags): Promise<void> {
  const { buildRequest } = await import("../../assistants/extract/request.js");
  const count = parts.length;
  const prompts: string[] = [];
  for (const [index, { text }] of parts.entries())
    prompts.push(await buildRequest(store, text, { number: index + 1, count, proposed: [] }));
  const title = (number: number): string => (count > 1 ? `===== ${say.request({ number, count })} =====\n` : "");
  const titled = prompts.map((prompt, index) => title(index + 1) + prompt);
  if (json) return printJson({ file, prompt: titled.join("") || null, prompts, notices });
  for (const prompt of titled) print(prompt);
  if (count > 0) tell(count === 1 ? say.paste() : say.pasteEach({ count }));
}
