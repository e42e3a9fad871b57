import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { BIN_NAME } from "../assistant.js";
import { type Finding, fine, warning } from "./finding.js";

const SHORT_NAME = "claude-mem";

const MAX_WRAPPER_BYTES = 16 * 1024;

/** Tells by where it leads, since running an unknown program could do anything. */
function isOurs(path: string): boolean {
  const real = realpathSync.native(path);
  if (existsSync(join(real, "../../templates/en/agent_rule.md"))) return true;
  // On Windows and with pnpm it is a script that names its package.
  if (statSync(real).size <= MAX_WRAPPER_BYTES) return readFileSync(real, "utf8").includes(BIN_NAME);
  // A version manager links every name to its own program.
  const twin = which.sync(BIN_NAME, { nothrow: true });
  return twin !== null && realpathSync.native(twin) === real;
}

/** Whether our two names on the PATH lead to us. */
export function checkPrograms(): Finding[] {
  const [own, short] = [BIN_NAME, SHORT_NAME].map((name) => which.sync(name, { nothrow: true }));
  const findings = [
    own
      ? fine("path", `Hooks run ${own}.`)
      : warning("path", `\`${BIN_NAME}\` is not on the PATH.`, "Install this package globally, as its README says."),
  ];
  if (!short || isOurs(short)) return findings;
  return findings.concat(
    warning(
      "name-clash",
      `\`${SHORT_NAME}\` on the PATH is another tool: ${short}.`,
      `Type \`${BIN_NAME}\` wherever the docs say \`${SHORT_NAME}\`. The hooks already do.`,
    ),
  );
}
