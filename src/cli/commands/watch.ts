import { describeError } from "../../core/errors.js";
import { labelOf } from "../../core/store.js";
import { localize } from "../../messages/catalogue.js";
import type { WatchEvent, WatchOptions } from "../../watch/watch.js";
import { countArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";
import { describeCapture, proposalJson } from "../proposals.js";
import { formatReceipt } from "../receipt.js";

export const register: Register = (command) => {
  describe(
    command,
    "Check the memory on every save, and keep a file filled with its block",
    "claude-mem watch --out .claude-mem/local/context.md --drop ~/replies",
  )
    .option("--out <file>", "keep this file filled with the current block")
    .option("--drop <dir>", "move replies that are saved in this folder into the inbox")
    .option("--short", "write the short block")
    .option("--budget <tokens>", "leave out the oldest progress, then issues, to fit", countArgument)
    .option("--no-rules", "leave out the update rule")
    .option("--personal", "write your personal memory too");
  reading(command).action(async (flags: CommonFlags & WatchOptions) => {
    const store = await storeFor(flags);
    const { watch } = await import("../../watch/watch.js");
    await watch(store, flags, (event) => (flags.json ? printJson(eventJson(event)) : print(formatEvent(event))));
    tell(`Watching ${labelOf(store)}${flags.drop ? ` and ${flags.drop}` : ""}; Ctrl-C stops.`);
  });
};

function eventJson(event: WatchEvent): object {
  if ("error" in event) return { ...event, error: describeError(event.error) };
  if (!("capture" in event)) return event;
  const { capture, ...rest } = event;
  return {
    ...rest,
    candidates: capture.captured.map(proposalJson),
    skipped: capture.skipped,
    notices: capture.notices,
  };
}

function formatEvent(event: WatchEvent): string {
  const time = paint.dim(new Date().toTimeString().slice(0, 8));
  if (event.event === "written") return `${time} Wrote ${event.file}`;
  if (event.event === "checked") {
    const lines = event.findings.map(
      ({ file, line, severity, message }) => `${file}:${line}: ${severity}: ${localize(message)}`,
    );
    const isValid = event.findings.every(({ severity }) => severity !== "error");
    return [`${time} The memory ${isValid ? "is valid" : paint.red("has errors")}.`, ...lines].join("\n");
  }
  if (event.event === "dropped" && "error" in event && event.error.code === "no-update")
    return `${time} ${event.file} holds no memory update, and stays where it is.`;
  if ("error" in event) return `${time} ${paint.red("error:")} ${describeError(event.error)}`;
  const { receipt, notices } = event.capture;
  const lines = [...notices.map(paint.yellow), ...(receipt ? [formatReceipt(receipt)] : [])];
  return [`${time} ${event.movedTo}: ${describeCapture(event.capture)}`, ...lines].join("\n");
}
