import { MemoryError } from "../core/errors.js";
import type { Finding } from "../format/finding.js";
import { type Explanation, type Message, mapMessage } from "../messages/catalogue.js";
import { say } from "../messages/check.js";
import type { SecretKind } from "../secrets/kinds.js";
import { findMasks } from "../store/masks.js";

const NOTES = ["code-changed", "possible-secret", "shallow-clone"] as const;
/** Findings with any other code are errors. */
const WARNINGS = [
  "bad-date",
  "contradiction",
  "duplicate",
  "ignored-file",
  "ignored-setting",
  "length",
  "long-entry",
  "retired",
  "rival",
  "stale-name",
  "stale-path",
  "unindexed",
] as const;
type FindingCode = Finding["code"] | "broken-link" | "purged" | "secret" | (typeof NOTES | typeof WARNINGS)[number];

/** A secret, and the ids of the entries that hold it. */
type HeldSecret = { kind: SecretKind; ids: string[] };

/** Adds a finding to those of the file that is being inspected. */
export type Report = (line: number, code: FindingCode, message: Message, secret?: HeldSecret) => void;

export const toOneLine = ({ cause, hint }: Explanation): Message => say.oneLine({ cause, hint });

/** A finding as `check` gives it: in a file, on one line, and perhaps only a warning or a note. */
export interface FileFinding extends Pick<Finding, "line"> {
  file: string;
  severity: "error" | "warning" | "note";
  code: FindingCode;
  message: Message;
  /** For `nameSecretCopies`, and no part of the output. */
  secret?: HeldSecret;
}

function severityOf(code: FindingCode): FileFinding["severity"] {
  if (NOTES.some((note) => note === code)) return "note";
  return WARNINGS.some((warning) => warning === code) ? "warning" : "error";
}

/** What `look` reports about `file`, in order of lines. A refusal to read the file is a finding too. */
export async function collectFindings(file: string, look: (report: Report) => unknown): Promise<FileFinding[]> {
  const findings: FileFinding[] = [];
  try {
    await look((line, code, message, secret) => {
      findings.push({ file, line, severity: severityOf(code), code, message, secret });
    });
  } catch (error) {
    return [refusalAsFinding(file, error)];
  }
  // A message may quote a link or a path from the file.
  const masked = new Map(await findMasks(findings.flatMap(({ message }) => [message.en, message.zh])));
  for (const finding of findings) finding.message = mapMessage(finding.message, (text) => masked.get(text) ?? text);
  return findings.sort((a, b) => a.line - b.line);
}

export function refusalAsFinding(file: string, error: unknown): FileFinding {
  if (!(error instanceof MemoryError)) throw error;
  const { code, explanation, details } = error;
  const message = toOneLine(explanation);
  return { file: details.file ?? file, line: details.line ?? 1, severity: "error", code, message };
}
