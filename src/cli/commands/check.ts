import { Option } from "commander";
import { check, type FileFinding } from "../../check/check.js";
import { plural } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";
import { formatReceipt } from "../receipt.js";

interface Flags extends CommonFlags {
  fix?: boolean;
  strict?: boolean;
  staged?: boolean;
}

export const register: Register = (command) => {
  describe(
    command,
    "Check the memory's structure, secrets, links and paths",
    "claude-mem check --fix",
    "claude-mem check --staged",
  )
    .addOption(
      new Option("--staged", "check what the next commit holds, as the pre-commit hook does").conflicts([
        "fix",
        "global",
      ]),
    )
    .option("--fix", "repair what is unambiguous, dropping no text")
    .option("--strict", "fail on warnings too");
  writing(command).action(async (flags: Flags) => {
    if (flags.staged) return reportStaged(flags);
    const store = await storeFor(flags);
    const receipt = flags.fix ? await (await import("../../check/fix.js")).fix(store, flags) : undefined;
    if (receipt) (flags.json ? tell : print)(formatReceipt(receipt));
    report(await check(store), flags);
  });
};

async function reportStaged(flags: Flags): Promise<void> {
  const { touchesMemory, findings } = await (await import("../../check/check-staged.js")).checkStaged(process.cwd());
  // This runs on every commit, so it speaks only when it has something to say.
  if (findings.length > 0 || flags.json) report(findings, { ...flags, strict: flags.strict && touchesMemory });
}

function report(findings: readonly FileFinding[], { json, strict }: Flags): void {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  if ((strict ? findings.length : errors) > 0) process.exitCode = 1;
  if (json) {
    printJson(findings);
    return;
  }
  const label = { error: paint.red("error:"), warning: paint.yellow("warning:") };
  if (findings.length > 0)
    print(
      findings
        .map(({ file, line, severity, message }) => `${file}:${line}: ${label[severity]} ${localize(message)}`)
        .join("\n"),
    );
  tell(
    findings.length > 0
      ? `${plural(errors, "error")}, ${plural(findings.length - errors, "warning")}`
      : "The memory is valid.",
  );
}
