// Documents are full of sample logins, so only what is a secret by its own shape is an error there.
import { printable } from "../core/text.js";
import { say } from "../messages/check.js";
import { describeSecret } from "../secrets/kinds.js";
import { findSecrets } from "../secrets/secrets.js";
import { findTokens } from "../secrets/tokens.js";
import type { Report } from "./findings.js";

/** The rest of an address, after its password, whose host is this machine, a container or a name kept for examples. */
const SAMPLE_HOST =
  /^@(?:tcp\()?(?:[\w-]+|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal|(?:[\w-]+\.)*(?:example\.(?:com|org|net)|localhost|example|test|invalid))(?!\.?[\w-])/i;

export async function inspectFileSecrets(report: Report, text: string): Promise<void> {
  const source = printable(text);
  const tokens = findTokens(source);
  const others = (await findSecrets(source)).filter(({ end }) => !SAMPLE_HOST.test(source.slice(end, end + 300)));
  const reported = new Set<number>();
  for (const secret of [...tokens, ...others]) {
    const line = source.slice(0, secret.start).split("\n").length;
    if (reported.has(line)) continue;
    reported.add(line);
    const values = { kind: describeSecret(secret.kind) };
    if (tokens.includes(secret)) report(line, "secret", say.secret(values));
    else report(line, "possible-secret", say.possibleSecret(values));
  }
}
