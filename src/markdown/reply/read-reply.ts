import { attempt, MemoryError } from "../../errors.js";
import { WORKING_SECTIONS } from "../../memory/ageing.js";
import { looseKey } from "../../memory/loose-key.js";
import type { RewrittenSection } from "../../memory/rewrite.js";
import { HEADINGS, SECTIONS } from "../../memory/section.js";
import type { MemoryDocument } from "../document.js";
import { checkLineCount } from "../nesting.js";
import { bareOperations } from "./bare-operations.js";
import { inMemoryFences, splitReply, tidied } from "./fences.js";
import { type Candidate, findCandidates, rankCandidates } from "./find-rewrite.js";
import { quotedIn, type ReplyOperation } from "./operations.js";
import { type Known, readSection } from "./read-section.js";
import type { Region } from "./regions.js";

export type Reply = (
  | { kind: "operations"; operations: ReplyOperation[] }
  | { kind: "rewrite"; sections: RewrittenSection[] }
) & {
  /** Text that addresses the user, and was left out. */
  chatter?: string;
  /** What was changed or passed over in reading the reply. They quote it, so secrets must be masked. */
  notices: string[];
};

export interface ReplyContext {
  document: MemoryDocument;
  /** Text of ours that may come back in a paste, whose operations are only examples. */
  quoted: readonly string[];
  /** Takes a rewrite that lacks sections. */
  partial?: boolean;
}

/** Finds the update in a reply: `memory` fences, else bare operations, else a rewritten file. */
export function readReply(reply: string, { document, quoted, partial = false }: ReplyContext): Reply {
  const { own, echoes } = splitReply(reply);
  const isQuoted = quotedIn([...quoted, document.source]);
  const fenced = inMemoryFences(own, isQuoted);
  const bare = fenced?.length ? [] : own.map((region) => bareOperations(region, isQuoted));
  const operations = fenced?.length ? fenced : tidied(bare.flatMap(({ standing }) => standing));
  const mentions = bare.some(({ mentions }) => mentions > 0)
    ? ["Not applied: the reply also has mentioned operations."]
    : [];
  const candidatesIn = (regions: readonly Region[]): Candidate[] => {
    for (const { lines } of regions) checkLineCount(lines.length);
    const found = regions.flatMap((region) => findCandidates(region, region !== own[0]));
    return rankCandidates(found.sort((a, b) => (a.sections[0]?.offset ?? 0) - (b.sections[0]?.offset ?? 0)));
  };
  if (operations.length > 0) {
    const hasRewrite = attempt(() => candidatesIn(own.slice(0, 1)))?.some(
      ({ sections }) => sections.length >= SECTIONS.length,
    );
    return {
      kind: "operations",
      operations,
      notices: hasRewrite ? ["Not applied: the reply also has a rewritten file."] : mentions,
    };
  }

  const written = candidatesIn(own);
  const isRewrite = written.some(({ sections }) => partial || sections.length > 2);
  const mentioned = isRewrite || fenced ? [] : tidied(bare.flatMap(({ mentioned }) => mentioned()));
  if (mentioned.length > 0 || (fenced && !isRewrite)) return { kind: "operations", operations: mentioned, notices: [] };
  const [latest, ...earlier] = written.length > 0 ? written : candidatesIn(echoes).filter(isOfFullBlock);
  if (!latest) {
    if (echoes.length > 0) return { kind: "operations", operations: [], notices: [] };
    throw new MemoryError("no-update", reply.trim() ? "The reply holds no memory update." : "The reply is empty.", {
      hint: "Give apply a reply with a ```memory block or the rewritten file, as in `pbpaste | claude-mem apply`.",
    });
  }
  // The old file may be quoted after the new one, for comparison.
  const known = knownText(document);
  const read = (candidate: Candidate): Rewrite => readRewrite(candidate, document, known, partial);
  const hasNews = (rewrite?: Rewrite): boolean =>
    Boolean(rewrite?.sections.some(({ entries }) => entries.some(({ text }) => !known.entries.has(looseKey(text)))));
  const last = read(latest);
  const chosen =
    earlier.length === 0 || hasNews(last)
      ? last
      : (earlier.map((candidate) => attempt(() => read(candidate))).find(hasNews) ?? last);
  return { ...chosen, notices: mentions };
}

type Rewrite = Reply & { kind: "rewrite" };

/** The short block lacks these sections by design, and its echo is no rewrite. */
const isOfFullBlock = ({ sections }: Candidate): boolean =>
  sections.some(({ section }) => WORKING_SECTIONS.includes(section));

function readRewrite(candidate: Candidate, document: MemoryDocument, known: Known, partial: boolean): Rewrite {
  const missing = SECTIONS.filter((section) => !candidate.sections.some((text) => text.section === section));
  if (missing.length > 0 && !partial) {
    const names = missing.map((section) => `"${HEADINGS[document.language][section]}"`).join(", ");
    const isCut = candidate.fault?.code === "cut-off";
    // Any answer may have an "Overview" or a "Summary".
    const isProse = candidate.sections.every(({ section }) => section === "overview" || section === "summary");
    throw new MemoryError(
      isProse ? "no-update" : "missing-section",
      `The rewrite lacks ${names}; it ${isCut ? "is" : "may be"} cut off.`,
      {
        hint: isCut
          ? "Copy the whole reply, or ask for it again."
          : "Ask for the whole file, or take just these sections with --partial.",
      },
    );
  }
  if (candidate.fault) throw candidate.fault;
  const read = candidate.sections.map((text) => readSection(text, known));
  const sections = SECTIONS.flatMap((section) => {
    const parts = read.filter((part) => part.section === section);
    return parts.length > 0
      ? { section, entries: parts.flatMap(({ entries }) => entries), elided: parts.some(({ elided }) => elided) }
      : [];
  });
  return {
    kind: "rewrite",
    notices: [],
    sections,
    chatter: read.flatMap(({ chatter }) => chatter ?? []).join(" ") || undefined,
  };
}

function knownText({ entries }: MemoryDocument): Known {
  const texts = entries.map(({ text }) => text);
  const keys = new Set(texts.map(looseKey));
  const lines = texts.filter((text) => text.includes("\n")).flatMap((text) => text.split("\n").map(looseKey));
  return { entries: keys, lines: new Set([...keys, ...lines]), groups: new Set(entries.map(({ group }) => group)) };
}
