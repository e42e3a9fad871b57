import { Option } from "commander";
import { check, type FileFinding } from "../../check/check.js";
import { say } from "../../messages/cli-check.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { formatFinding } from "../findings.js";
import { print, printJson, tell } from "../output.js";
import { formatReceipt } from "../receipt.js";

interface Flags extends CommonFlags {
  fix?: boolean;
  strict?: boolean;
  staged?: boolean;
}

export const register: Register = (command) => {
  describe(command, say.description(), "claude-mem check --fix", "claude-mem check --staged")
    .addOption(new Option("--staged", say.staged()).conflicts(["fix", "global"]))
    .option("--fix", say.fix())
    .option("--strict", say.strict());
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
  if (json) printJson(findings);
  else if (findings.length === 0) tell(say.valid());
  else {
    print(findings.map(formatFinding).join("\n"));
    tell(say.counts({ errors, warnings: findings.length - errors }));
  }
}
