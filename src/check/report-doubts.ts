import { type PlacedEntry, shortId } from "../core/entry.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/check.js";
import type { Doubt, Doubts } from "./doubts/doubt.js";
import { withoutRepeats } from "./doubts/doubts.js";
import type { Report } from "./findings.js";

/** What has happened to the code, and in which commit. */
export function describeEvidence({ code, name, to, commit, subject }: Doubt): Message {
  const words = commit ? say.committed : say.staged;
  const values = { name, commit: commit?.slice(0, 7) ?? "", subject: JSON.stringify(subject) };
  return to ? words.renamed({ ...values, to }) : words[code](values);
}

/** The line of a file on which a doubt about the text that starts at the zero-based `first` is reported. */
const lineOf = (first: number, text: string, { start = 0 }: Doubt): number =>
  first + text.slice(0, start).split("\n").length;

export function reportDoubts(report: Report, entries: readonly PlacedEntry[], doubts: Doubts): void {
  for (const entry of entries) {
    for (const doubt of withoutRepeats(doubts.get(entry.id) ?? [])) {
      const id = shortId(entry.id);
      const command = `echo '{"op":"confirm","id":"${id}"}' | claude-mem apply`;
      const step = doubt.code === "code-changed" ? say.doubt.verify({ id, command }) : say.doubt.update({ id });
      const message = say.oneLine({ cause: describeEvidence(doubt), hint: doubt.to ? say.doubt.fix() : step });
      report(lineOf(entry.span.start, entry.text, doubt), doubt.code, message);
    }
  }
}
