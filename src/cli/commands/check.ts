import { plural } from "../../memory/text.js";
import { check, type Finding } from "../../operations/check.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";
import { formatReceipt } from "../receipt.js";

interface Flags extends CommonFlags {
  fix?: boolean;
  strict?: boolean;
}

export const register: Register = (command) => {
  describe(command, "Check the memory's structure, secrets and links", "claude-mem check --fix")
    .option("--fix", "repair what is unambiguous, dropping no text")
    .option("--strict", "fail on warnings too");
  writing(command).action(async (flags: Flags) => {
    const store = await storeFor(flags);
    const receipt = flags.fix ? await (await import("../../operations/fix.js")).fix(store, flags) : undefined;
    if (receipt) (flags.json ? tell : print)(formatReceipt(receipt));
    report(await check(store), flags);
  });
};

function report(findings: readonly Finding[], { json, strict }: Flags): void {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  if ((strict ? findings.length : errors) > 0) process.exitCode = 1;
  if (json) {
    printJson(findings);
    return;
  }
  const label = { error: paint.red("error:"), warning: paint.yellow("warning:") };
  if (findings.length > 0)
    print(
      findings.map(({ file, line, severity, message }) => `${file}:${line}: ${label[severity]} ${message}`).join("\n"),
    );
  tell(
    findings.length > 0
      ? `${plural(errors, "error")}, ${plural(findings.length - errors, "warning")}`
      : "The memory is valid.",
  );
}
