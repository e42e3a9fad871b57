// The lines of a diff that bear on an entry, with secrets masked.
import { posix } from "node:path";
import type { Doubt } from "../../check/doubts/doubt.js";
import { features } from "../../core/similarity.js";
import { MASK, printable } from "../../core/text.js";
import { findSecrets } from "../../secrets/secrets.js";
import { git, gitRecords, readOffline, unlessGitFails } from "../../store/run-git.js";

/** A value in one of these may be a secret without looking like one. */
const HOLDS_SECRETS =
  /(?:^|[._-])(?:env|envrc|secrets?|credentials?)(?:$|[._-])|\.(?:pem|key|p8|p12|pfx|jks|keystore|tfvars|tfstate|vars)(?:$|\.)|^[._](?:npmrc|netrc|pypirc|pgpass|htpasswd)$|^id_(?:rsa|dsa|ecdsa|ed25519)/i;
/** Code that handles such files is not one of them. */
const IS_CODE = /^[^.].*\.(?:[cm]?[jt]sx?|go|rs|java|kt|cs|c|h|cpp|swift|md)$/;

const LINES_CHOSEN = 3;
/** A name that has gone from the code counts as this many words. */
const NAME_WEIGHT = 3;
const CONTEXT_LINES = 3;
const LONGEST_LINE = 200;
const GIT_OPTIONS = { timeout: 10_000 };

export function mayHoldSecrets(file: string): boolean {
  const name = posix.basename(file);
  return (HOLDS_SECRETS.test(name) || /(?:^|\/)\.?(?:envs?|secrets)\//.test(file)) && !IS_CODE.test(name);
}

/** Masks across lines, as in a private key, and keeps each line's sign. */
export async function maskLines(lines: readonly string[]): Promise<string[]> {
  const secrets = await findSecrets(lines.map((line) => line.slice(1)).join("\n"));
  let [start, next] = [0, 0];
  return lines.map((line) => {
    const text = line.slice(1);
    let [masked, from] = ["", 0];
    for (let secret = secrets[next]; secret && secret.start < start + text.length; secret = secrets[++next]) {
      masked += text.slice(from, Math.max(0, secret.start - start)) + MASK;
      from = secret.end - start;
      if (from > text.length) break;
    }
    start += text.length + 1;
    return line.charAt(0) + masked + text.slice(from);
  });
}

/** The whole file from the doubt's baseline to now, each line behind its sign. Empty for a folder, or a large or binary file. */
export async function readDiff(top: string, { file, commit, baseline }: Doubt): Promise<string[]> {
  const from = baseline ?? (commit ? `${commit}^` : "HEAD");
  const range = [...(commit ? [from, "HEAD"] : ["--cached", from]), "--", `:(literal)${file}`];
  const diff = [
    "-c",
    "core.bigFileThreshold=1m",
    "diff",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--no-renames",
  ];
  const read = (): string => {
    const files = gitRecords(top, [...diff, "--name-only", "-z", ...range], GIT_OPTIONS);
    // The scan needs all of the file, since what shows a line to be secret may stand far from it.
    return files.length === 1 && files[0] === file ? git(top, [...diff, "-U1000000", ...range], GIT_OPTIONS) : "";
  };
  const output = unlessGitFails(() => readOffline({}, read));
  const lines = printable(output ?? "").split("\n");
  const header = lines.findIndex((line) => line.startsWith("@@"));
  return header < 0 ? [] : maskLines(lines.slice(header + 1).filter((line) => !line.startsWith("\\")));
}

/** The removed and the added lines that share the rarest words with `text` or hold one of `names`, with their neighbours. */
export function chooseHunks(diff: readonly string[], text: string, names: readonly string[]): string {
  const lower = diff.map((line) => line.slice(0, LONGEST_LINE).toLowerCase());
  const scores = diff.map(() => 0);
  const words = [...features(text)].filter((word) => word.length > 1);
  for (const word of [...words, ...names.flatMap((name) => Array<string>(NAME_WEIGHT).fill(name.toLowerCase()))]) {
    const holders = [...lower.keys()].filter((at) => lower[at]?.includes(word));
    for (const at of holders) scores[at] = (scores[at] ?? 0) + Math.log(1 + diff.length / holders.length);
  }
  const shown = new Set<number>();
  for (const sign of "-+") {
    const changed = [...diff.keys()].filter((at) => diff[at]?.startsWith(sign));
    changed.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
    const best = scores[changed[0] ?? 0] ?? 0;
    const chosen = changed.filter((at) => (scores[at] ?? 0) >= best / 2).slice(0, LINES_CHOSEN);
    for (const at of chosen) for (let near = at - CONTEXT_LINES; near <= at + CONTEXT_LINES; near++) shown.add(near);
  }
  const lines: string[] = [];
  for (const [at, line] of diff.entries()) {
    if (!shown.has(at)) continue;
    if (lines.length > 0 && !shown.has(at - 1)) lines.push("…");
    lines.push(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
  }
  return lines.join("\n");
}
