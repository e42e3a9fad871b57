import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { say } from "../../messages/doctor.js";
import { BIN_NAME } from "../assistant.js";
import { type Finding, success, warning } from "./finding.js";

const MAX_WRAPPER_BYTES = 16 * 1024;

/** Tells by where it leads, since running an unknown program could do anything. */
function isOurs(path: string): boolean {
  const real = realpathSync.native(path);
  if (existsSync(join(real, "../../templates/en/agent_rule.md"))) return true;
  // On Windows and with pnpm it is a script that names its package.
  if (statSync(real).size <= MAX_WRAPPER_BYTES) return readFileSync(real, "utf8").includes(BIN_NAME);
  // A version manager links every name to its own program.
  const own = which.sync(BIN_NAME, { nothrow: true });
  return own !== null && realpathSync.native(own) === real;
}

/** Whether our two names on the PATH lead to us. */
export function checkPrograms(): Finding[] {
  const [own, short] = [BIN_NAME, "claude-mem"].map((name) => which.sync(name, { nothrow: true }));
  const findings = [own ? success("path", say.hooksRun({ path: own })) : warning("path", say.notOnPath())];
  if (short && !isOurs(short)) findings.push(warning("name-clash", say.nameClash({ path: short })));
  return findings;
}
