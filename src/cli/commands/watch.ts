import type { WatchOptions } from "../../context/out-file.js";
import { describeError } from "../../core/errors.js";
import { labelOf } from "../../core/store.js";
import { localize } from "../../messages/catalogue.js";
import { say as cli } from "../../messages/cli.js";
import { say as check } from "../../messages/cli-check.js";
import { say as inject } from "../../messages/cli-inject.js";
import { say } from "../../messages/cli-servers.js";
import type { WatchEvent } from "../../watch/watch.js";
import { countArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeForServer } from "../command.js";
import { formatFinding } from "../findings.js";
import { paint, print, printJson, tell } from "../output.js";
import { describeCapture, proposalJson } from "../proposals.js";
import { formatReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(command, say.watch.help(), "claude-mem watch --out .claude-mem/local/context.md --drop ~/replies")
    .option("--out <file>", say.watch.out())
    .option("--drop <dir>", say.watch.drop())
    .option("--short", say.watch.short())
    .option("--budget <tokens>", inject.budget(), countArgument)
    .option("--no-rules", inject.noRules())
    .option("--personal", say.watch.personal());
  reading(command).action(async (flags: CommonFlags & WatchOptions) => {
    const store = await storeForServer(flags);
    const { watch } = await import("../../watch/watch.js");
    await watch(store, flags, (event) => {
      if (flags.json) printJson(eventJson(event));
      else print(`${paint.dim(new Date().toTimeString().slice(0, 8))} ${formatEvent(event)}`);
    });
    const file = labelOf(store);
    tell(flags.drop ? say.watch.watchingBoth({ file, folder: flags.drop }) : say.watch.watching({ file }));
  });
};

function eventJson(event: WatchEvent): object {
  if ("error" in event) return { ...event, error: describeError(event.error) };
  if (!("capture" in event)) return event;
  const { capture, ...rest } = event;
  const { captured, skipped, notices } = capture;
  return { ...rest, candidates: captured.map(proposalJson), skipped, notices };
}

function formatEvent(event: WatchEvent): string {
  if (event.event === "written") return say.watch.wrote({ file: event.file });
  if (event.event === "checked") {
    const isValid = event.findings.every(({ severity }) => severity !== "error");
    return [isValid ? check.valid() : paint.red(say.watch.invalid()), ...event.findings.map(formatFinding)].join("\n");
  }
  if (event.event === "dropped" && "error" in event && event.error.code === "no-update")
    return say.watch.noUpdate({ file: event.file });
  if ("error" in event)
    return localize(cli.error({ label: paint.red(cli.errorLabel()), text: describeError(event.error) }));
  const { receipt, notices } = event.capture;
  const lines = [...notices.map(paint.yellow), ...(receipt ? [formatReceipt(receipt)] : [])];
  return [`${event.movedTo}: ${describeCapture(event.capture)}`, ...lines].join("\n");
}
