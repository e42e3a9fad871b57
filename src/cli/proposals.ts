import { listClearedPaths } from "../core/cleared-paths.js";
import { localDay } from "../core/dates.js";
import { idShortener } from "../core/entry.js";
import type { Capture } from "../inbox/capture.js";
import type { ListedProposal } from "../inbox/waiting.js";
import { words } from "../messages/cli-inbox.js";
import { paint } from "./output.js";

const COLOURS = { add: "green", update: "yellow", summary: "yellow", remove: "red", confirm: "cyan" } as const;
const INDENT = " ".repeat(10);

/** The whole text, since the user is about to vouch for it. */
function formatProposal(proposal: ListedProposal, shorten: (id: string) => string): string {
  const { id, operation, source, time, current, problem, branch, isElsewhere, rivals } = proposal;
  const place = "section" in operation ? operation.section : "id" in operation ? operation.id : "";
  const tags = "tags" in operation ? (operation.tags ?? []).map((tag) => `#${tag}`) : [];
  const paths = "paths" in operation ? (operation.paths ?? []) : [];
  const lostPaths = listClearedPaths(operation, current);
  const details = [
    ...tags,
    ...paths,
    "pinned" in operation && words.pinned(),
    words.from({ source }),
    branch && (isElsewhere ? words.onOtherBranch : words.onBranch)({ branch }),
    localDay(new Date(time)),
  ];
  const lines = [
    `${paint[COLOURS[operation.op]](`${words.verbs[operation.op]()} ${place}`.trim())}  ${paint.dim(details.filter(Boolean).join(" "))}`,
    "text" in operation && operation.text,
    current && ("text" in operation && operation.text ? paint.dim(words.was({ text: current.text })) : current.text),
    lostPaths.length > 0 && paint.yellow(words.clearsPaths({ paths: lostPaths })),
    rivals && paint.yellow(words.rivals({ ids: rivals.map(shorten) })),
    problem && paint.yellow(words.noLongerApplies({ cause: problem })),
  ];
  return `  ${paint.cyan(shorten(id))}  ${lines.filter(Boolean).join("\n").replaceAll("\n", `\n${INDENT}`)}`;
}

export function formatProposals(proposals: readonly ListedProposal[]): string {
  const shorten = idShortener(proposals);
  return proposals.map((proposal) => formatProposal(proposal, shorten)).join("\n");
}

/** An operation that `apply` would take. `id` is the entry's, so the proposal's own is `candidate`. */
export const proposalJson = ({
  id,
  operation,
  source,
  time,
  problem,
  origins,
  branch = origins?.[0]?.branch || undefined,
  isElsewhere,
  rivals,
}: ListedProposal): object => ({
  ...operation,
  source,
  candidate: id,
  time,
  branch,
  otherBranch: isElsewhere || undefined,
  rivals,
  problem,
});

/** What became of a capture, in a line. */
export function describeCapture(capture: Capture): string {
  const counts = Object.entries(capture.skipped) as [keyof Capture["skipped"], number][];
  const skipped = counts.flatMap(([cause, count]) => (count > 0 ? words.skipped[cause]({ count }) : []));
  const count = capture.captured.length;
  const withNextStep = capture.receipt ? words.capturedAndApplied : words.capturedForReview;
  const captured = count > 0 ? withNextStep({ count }) : words.captured({ count });
  return skipped.length > 0 ? words.outcomeWithSkipped({ captured, skipped }) : words.outcome({ captured });
}
