import { Option } from "commander";
import { PROVIDERS } from "../../assistants/assistants.js";
import { extract as sayOfExtract } from "../../messages/cli-assistants.js";
import { say } from "../../messages/cli-tidy.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { print, printJson, tell } from "../output.js";
import { describeCapture, formatProposals, proposalJson } from "../proposals.js";

interface Flags extends CommonFlags {
  prompt?: boolean;
  with?: string;
  model?: string;
}

export const register: Register = (command) => {
  describe(command, say.help(), "claude-mem tidy", "claude-mem tidy --prompt | pbcopy")
    .option("--prompt", sayOfExtract.prompt())
    .addOption(new Option("--with <provider>", say.with()).choices(PROVIDERS))
    .option("--model <name>", sayOfExtract.model());
  writing(command).action(async (flags: Flags) => {
    const store = await storeFor(flags);
    const { prompt, ...counts } = await (await import("../../assistants/tidy/request.js")).buildRequest(store);
    const { asked, left, waiting } = counts;
    if (waiting > 0) tell(say.waiting({ count: waiting }));
    else if (!prompt) tell(say.nothing());

    if (flags.prompt) {
      if (flags.json) printJson({ prompt, ...counts });
      else if (prompt) print(prompt);
      if (prompt) tell(sayOfExtract.paste());
    } else {
      const { tidy } = await import("../../assistants/tidy/tidy.js");
      const onAsk = (name: string): void =>
        tell(say.asking({ provider: name === "api" ? sayOfExtract.api() : name, count: asked.length }));
      const capture = prompt ? await tidy(store, prompt, asked, { ...flags, onAsk }) : undefined;
      const { captured = [], skipped, notices = [] } = capture ?? {};
      for (const notice of notices) tell(notice);
      if (flags.json) printJson({ ...counts, candidates: captured.map(proposalJson), skipped, notices });
      else if (capture) {
        if (captured.length > 0) print(formatProposals(captured));
        const outcome = describeCapture(capture);
        tell(flags.dryRun ? sayOfExtract.wouldBe({ outcome }) : outcome);
      }
    }
    if (left > 0) tell(say.left({ count: left }));
  });
};
