import { WORKING_SECTIONS } from "../core/ageing.js";
import { attempt, explain, MemoryError } from "../core/errors.js";
import { looseKey } from "../core/loose-key.js";
import { HEADINGS, SECTIONS, type Section } from "../core/section.js";
import type { MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply-rewrite.js";
import { readBareOperations } from "./bare-operations.js";
import { BULLET } from "./fences.js";
import { findVersions, type RewriteVersion, rankVersions } from "./find-rewrite.js";
import { findKnown, type Known, knownText } from "./known.js";
import { readMemoryBlocks } from "./memory-blocks.js";
import { limitNotices } from "./notices.js";
import type { ReadOperations } from "./operations.js";
import { quotedIn } from "./quotations.js";
import { type RewrittenSection, readSection, showsIds } from "./read-section.js";
import { type Region, splitReply } from "./split-reply.js";

export interface Rewrite {
  kind: "rewrite";
  /** What was changed or passed over in reading the reply. They quote it, so secrets must be masked. */
  notices: Message[];
  sections: RewrittenSection[];
  /** Text that addresses the user, and was left out. */
  chatter?: string;
  /** It rewrites the short block, which had only these entries. */
  shortIds?: ReadonlySet<string>;
}

export type Reply = Rewrite | ({ kind: "operations" } & ReadOperations);

interface ReplyContext {
  document: MemoryDocument;
  /** Text of ours that may come back in a paste, whose operations are only examples. */
  quoted: readonly string[];
  /** Takes a rewrite that lacks sections. */
  partial?: boolean;
  /** The entries of the latest block, if that was a short one. */
  readShortIds?(): ReadonlySet<string> | undefined;
}

/** Finds the update in a reply: `memory` fences, else bare operations, else a rewritten file. */
export function readReply(reply: string, context: ReplyContext): Reply {
  const { document, quoted, partial = false } = context;
  const { own, echoes } = splitReply(reply);
  const isQuoted = quotedIn([...quoted, document.source]);
  // A reply that is too long for a rewrite may still hold operations.
  const found = attempt(() => versionsIn(own));
  const whole = found?.filter(isWhole) ?? [];
  const entryLines = linesInEntries(whole);
  const blocks = readMemoryBlocks(own, isQuoted, entryLines);
  const bare = readBareOperations(own, isQuoted, entryLines, blocks.hasBlock);
  const operations = [...blocks.operations, ...bare.operations];
  const notices = [...blocks.notices, ...bare.notices];
  if (operations.length > 0 && whole.length > 0) notices.push(say.alsoRewritten());
  const asOperations: Reply = { kind: "operations", operations, notices: limitNotices(notices) };
  if (operations.length > 0) return asOperations;

  // Any answer may have an "Overview" or a "Progress", so beside an empty block only a whole file is a rewrite.
  const mayBeRewrite = found?.some(({ sections }) => partial || sections.length > (blocks.hasBlock ? 4 : 2));
  if (!mayBeRewrite && (blocks.hasBlock || notices.length > 0)) return asOperations;
  const written = found ?? versionsIn(own);
  const versions =
    written.length > 0
      ? written
      : versionsIn(echoes).filter((echo) => isOfFullBlock(echo) || isOfShortBlock(echo, context));
  if (versions.length > 0) {
    const rewrite = chooseRewrite(versions, context);
    return { ...rewrite, notices: limitNotices([...rewrite.notices, ...notices]) };
  }
  if (echoes.length > 0) return asOperations;
  throw new MemoryError("no-update", explain(reply.trim() ? say.noUpdate() : say.emptyReply(), say.giveUpdate()));
}

function versionsIn(regions: readonly Region[]): RewriteVersion[] {
  const found = regions.flatMap(findVersions);
  return rankVersions(found.sort((a, b) => (a.sections[0]?.offset ?? 0) - (b.sections[0]?.offset ?? 0)));
}

const listMissing = ({ sections }: RewriteVersion): Section[] =>
  SECTIONS.filter((section) => !sections.some((text) => text.section === section));

const isWhole = (version: RewriteVersion): boolean => listMissing(version).length === 0;

/** The numbers of the lines that belong to entries. An operation there is an entry's text. */
function linesInEntries(versions: readonly RewriteVersion[]): Set<number> {
  const numbers = new Set<number>();
  for (const { lines, offset, isOpenEnded } of versions.flatMap(({ sections }) => sections)) {
    // Below the last section, whatever is not in its list is the reply's closing words.
    const closing = isOpenEnded ? lines.findIndex((line) => /^(?![-*+] )\S/.test(line)) : -1;
    for (let row = 0; row < (closing < 0 ? lines.length : closing); row++) numbers.add(offset + row + 1);
  }
  return numbers;
}

/** The latest version, unless that is the old file, quoted for comparison, or another document with such headings. */
function chooseRewrite(versions: readonly RewriteVersion[], context: ReplyContext): Rewrite {
  const { document, partial } = context;
  const [latest, ...earlier] = versions as [RewriteVersion, ...RewriteVersion[]];
  const known = knownText(document);
  const read = (version: RewriteVersion): Rewrite => readRewrite(version, known, context);
  const hasNews = (rewrite?: Rewrite): boolean =>
    Boolean(rewrite?.sections.some(({ entries }) => entries.some(({ text }) => !known.entries.has(looseKey(text)))));
  const isOtherDocument =
    !partial && !isWhole(latest) && latest.refusal?.code !== "cut-off" && !latest.sections.at(-1)?.isOpenEnded;
  const last = isOtherDocument ? undefined : read(latest);
  if (last && (earlier.length === 0 || hasNews(last))) return last;
  return earlier.map((version) => attempt(() => read(version))).find(hasNews) ?? last ?? read(latest);
}

/** The short block lacks these sections by design. */
const isOfFullBlock = ({ sections }: RewriteVersion): boolean =>
  sections.some(({ section }) => WORKING_SECTIONS.includes(section));

const repeatsEntry = ({ sections }: RewriteVersion, known: Known): boolean =>
  sections.some(({ lines }) => lines.some((line) => findKnown(line.replace(BULLET, ""), known)));

/** The ids of the short block, if that came last and `version` lacks only sections which it lacked too. */
function findShortIds(version: RewriteVersion, context: ReplyContext): ReadonlySet<string> | undefined {
  const missing = listMissing(version);
  const ids = !isOfFullBlock(version) ? context.readShortIds?.() : undefined;
  const lacksShown = context.document.entries.some(({ id, section }) => ids?.has(id) && missing.includes(section));
  return lacksShown ? undefined : ids;
}

function isOfShortBlock(version: RewriteVersion, context: ReplyContext): boolean {
  return (
    !version.refusal &&
    findShortIds(version, context) !== undefined &&
    repeatsEntry(version, knownText(context.document))
  );
}

function readRewrite(version: RewriteVersion, known: Known, context: ReplyContext): Rewrite {
  const { document, partial } = context;
  const missing = listMissing(version);
  const shortIds = findShortIds(version, context);
  // Without one of the block's entries, it may be any document with such headings.
  if (missing.length > 0 && !partial && !(shortIds && repeatsEntry(version, known))) {
    const names = missing.map((section) => `"${HEADINGS[document.language][section]}"`);
    const ifIntact = shortIds ? say.mayBeOther : say.mayBeCutOff;
    const lacks = version.refusal?.code === "cut-off" ? say.isCutOff : ifIntact;
    // Any answer may have an "Overview" or a "Summary".
    const isProse = version.sections.every(({ section }) => section === "overview" || section === "summary");
    throw new MemoryError(isProse ? "no-update" : "missing-section", lacks({ sections: names }));
  }
  if (version.refusal) throw version.refusal;
  const hasIds = version.sections.some((text) => showsIds(text, known));
  const read = version.sections.map((text) => readSection(text, known, hasIds));
  const sections = SECTIONS.flatMap((section) => {
    const parts = read.filter((part) => part.section === section);
    const entries = parts.flatMap((part) => part.entries);
    return parts.length > 0 ? { section, entries, elided: parts.some(({ elided }) => elided) } : [];
  });
  const chatter = read.flatMap((part) => part.chatter ?? []).join(" ") || undefined;
  return { kind: "rewrite", notices: read.flatMap(({ notices }) => notices), sections, chatter, shortIds };
}
