import { localDay } from "../core/dates.js";
import { idShortener } from "../core/entry.js";
import { plural } from "../core/text.js";
import type { Capture, Pending } from "../inbox/inbox.js";
import { localize } from "../messages/catalogue.js";
import { paint } from "./output.js";

const COLOURS = { add: "green", update: "yellow", summary: "yellow", remove: "red" } as const;
const INDENT = " ".repeat(10);

/** The whole text, since the user is about to vouch for it. */
function formatProposal({ operation, source, time, current, problem }: Pending, id: string): string {
  const place = "section" in operation ? operation.section : "id" in operation ? operation.id : "";
  const tags = "tags" in operation ? (operation.tags ?? []).map((tag) => `#${tag}`) : [];
  const details = [...tags, "pinned" in operation && "pinned", `from ${source}`, localDay(new Date(time))];
  const lines = [
    `${paint[COLOURS[operation.op]](`${operation.op} ${place}`.trim())}  ${paint.dim(details.filter(Boolean).join(" "))}`,
    "text" in operation && operation.text,
    current && (operation.op === "remove" ? current.text : paint.dim(`was: ${current.text}`)),
    problem && paint.yellow(`No longer applies: ${localize(problem)}`),
  ];
  return `  ${paint.cyan(id)}  ${lines.filter(Boolean).join("\n").replaceAll("\n", `\n${INDENT}`)}`;
}

export function formatProposals(candidates: readonly Pending[]): string {
  const shorten = idShortener(candidates);
  return candidates.map((candidate) => formatProposal(candidate, shorten(candidate.id))).join("\n");
}

/** An operation that `apply` would take. `id` is the entry's, so the candidate's own is `candidate`. */
export const proposalJson = ({ id, operation, source, time, problem }: Pending): object => ({
  ...operation,
  source,
  candidate: id,
  time,
  problem,
});

const CAUSES: Record<keyof Capture["skipped"], string> = {
  duplicate: "already known",
  rejected: "rejected before",
  secret: "holding a secret",
  personal: "from your personal memory",
  empty: "empty",
};

/** What became of a capture, in a line. */
export function describeCapture({ captured, skipped, receipt }: Capture): string {
  const leftOut = Object.entries(CAUSES).flatMap(([cause, words]) => {
    const count = skipped[cause as keyof typeof CAUSES];
    return count > 0 ? `${count} ${words}` : [];
  });
  const next = captured.length === 0 ? "" : receipt ? " (autoApply is on)" : " for `claude-mem review`";
  return `${plural(captured.length, "candidate")}${next}${leftOut.length > 0 ? `; left out ${leftOut.join(", ")}` : ""}.`;
}
