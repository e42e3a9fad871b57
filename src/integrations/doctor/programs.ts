import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { BIN_NAME } from "../hosts/host.js";
import { type Finding, fine, warning } from "./finding.js";

const SHORT_NAME = "claude-mem";

/** Tells by where it lies, since running an unknown program could do anything. */
function isOurs(path: string): boolean {
  const real = realpathSync.native(path);
  if (/[\\/]node_modules[\\/]claude-mem[\\/]/.test(real)) return false;
  if (/[\\/]bin[\\/]claude-mem\.js$/.test(real) && existsSync(join(real, "../../templates/en/agent_rule.md")))
    return true;
  // Windows and version managers install wrappers, not links; ours come as a pair.
  const twin = which.sync(BIN_NAME, { path: dirname(path), nothrow: true });
  return twin !== null && !/[\\/]bin[\\/]claude-mem\.js$/.test(realpathSync.native(twin));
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
