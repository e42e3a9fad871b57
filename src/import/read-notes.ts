import { readDate } from "../core/dates.js";
import { isHardRule } from "../core/hard-rule.js";
import { formatLabel } from "../core/label.js";
import { withoutExclusions } from "../core/paths.js";
import { partNamed } from "../core/section.js";
import { estimateTokens } from "../core/text.js";
import { isInclude } from "../format/includes.js";
import {
  type ImportItem,
  isNumbered,
  lineCount,
  PATH_SEPARATOR,
  plainEntry,
  RANK,
  type Rank,
  type SourceContent,
} from "./content.js";
import { type FrontMatter, readFrontMatter } from "./front-matter.js";
import { joinLeadIns, type Passage, type Passages } from "./passages.js";
import { readScope } from "./scope.js";
import { isCommanding, TOPICS, type Topic, topicOf, topicUnder } from "./topics.js";

export interface SourceContext {
  /** Names the file in its entries' metadata. */
  name: string;
  /** The folder that its rules are for, if not the whole project. */
  folder?: string;
  /** The names of the files that are imported with it. */
  siblings: ReadonlySet<string>;
}

/** A fence or table longer than this is something to look up. */
const LISTING_LINES = { commands: 30, other: 12 };
const ESSENTIAL_TOKENS = 100;
const SHORT_RULE_TOKENS = 50;
const UNKNOWN: Topic = { section: "overview", rank: RANK.background };

const ABOUT_THE_FILE =
  /^(?:this (?:file|document) (?:provides|gives|contains) (?:\w+ )?(?:guidance|instructions|context) (?:to|for) |[本此该这]个?文[件档]为.{0,60}提供.{0,20}(?:指导|指引|指南)|このファイルは.{0,100}(?:ガイダンス|ガイド|指針)を提供)/i;
const SHOUTED = /\b(?:MUST|NEVER|ALWAYS|CRITICAL|IMPORTANT|MANDATORY|DO NOT)\b/;
const SEE = /^(?:see|read|请?参[见考阅])[:：]? ?/i;
const OTHER_INSTRUCTIONS = /^@\S*(?:AGENTS|CLAUDE|GEMINI|claude-mem\/memory)\.md[.。]?$/i;

/** The file that a line of an index, such as Claude's MEMORY.md, points to. */
export const indexTarget = (text: string): string | undefined =>
  /^\[[^\]\n]*\]\((?:\.\/)?([^)/\n]+)\)(?:\s*[—–:：-].*)?$/.exec(text)?.[1];

/** Sorts a free-form file of rules or notes into the five sections. */
export function readNotes({ passages, title, frontMatter, notices }: Passages, origin: SourceContext): SourceContent {
  const about = readFrontMatter(frontMatter);
  const fileName = origin.name.split("/").at(-1) ?? "";
  const subject =
    title && /\.md$/.test(title) && fileName.endsWith(title) ? undefined : (title ?? about.name ?? about.description);
  const fallback = fileTopic(about, fileName, title);
  const { paths, isOnRequest } = readScope(origin.name, origin.folder ?? "", about);
  // A block labels an entry with its globs and folders, but not with single files.
  const files = paths.length > 0 && !formatLabel({ date: null, paths }) ? ` (\`${paths.join(", ")}\`)` : "";
  const isScoped = withoutExclusions(paths).length > 0;
  const items: ImportItem[] = [];
  const runs = splitByHeading([...summaryOf(about), ...joinLeadIns(passages)]);
  const hasHeadings = passages.some(({ headings }) => headings.length > 0);
  const goesToArchive = (passage: Passage): boolean => isBoilerplate(passage, origin);
  // The title is said once, in the first heading.
  const titled = runs.find((run) => !run.every(goesToArchive)) ?? runs[0];
  const rankPassage = makeRanker(isScoped, goesToArchive);

  for (const run of runs) {
    const { headings } = run[0] as Passage;
    const isOpening = headings.length === 0 && hasHeadings;
    const topic =
      topicUnder(headings) ?? guessTopic(run, isOpening ? (fallback ?? TOPICS.intro) : fallback, hasHeadings);
    const path = [...(subject && (run === titled || about.type) ? [subject] : []), ...headings];
    const named = path.filter((heading) => partNamed(heading) !== topic.section).join(PATH_SEPARATOR);
    const group = `${named}${files}`.trim() || undefined;
    const hard = findHardRules(run.filter((passage) => !goesToArchive(passage)));
    const date = headings.map((heading) => readDate(/^\W*(\S+)/.exec(heading)?.[1] ?? "")).findLast(Boolean) ?? null;
    for (const passage of run) {
      const { entry, line } = passage;
      const section = hard.has(passage) ? "conventions" : topic.section;
      const placed = { section, group, date: entry.date ?? date, source: entry.source ?? origin.name };
      items.push({
        entry: { ...entry, ...placed, paths: entry.paths.length > 0 ? entry.paths : paths },
        rank: rankPassage(passage, topic, hard.has(passage)),
        groupRank: isScoped ? RANK.history : topic.rank,
        line,
        reason: chooseReason(passage, origin, isOnRequest),
        isOnRequest,
      });
    }
  }
  if (title && runs.length === 0 && subject) {
    const entry = { ...plainEntry(title), section: "overview", source: origin.name, paths } as const;
    items.push({ entry, rank: RANK.background, line: 1, reason: isOnRequest ? "aged" : undefined, isOnRequest });
  }
  return { items, notices };
}

/** Ranks the passages of one file, which it must be given in their order. */
function makeRanker(
  isScoped: boolean,
  goesToArchive: (passage: Passage) => boolean,
): (passage: Passage, topic: Topic, isHard: boolean) => Rank {
  const spent = new Map<Topic, number>();
  return (passage, topic, isHard) => {
    const { text, pinned } = passage.entry;
    let rank = isHard && !pinned ? RANK.hard : rankOf(passage, topic);
    if (isScoped && !pinned) rank = rankScoped(text, rank);
    if (topic.section !== "overview" || rank !== RANK.essential || goesToArchive(passage)) return rank;
    // A few sentences say what the project is and uses; the rest of a long introduction must not crowd out rules.
    const tokens = spent.get(topic) ?? 0;
    spent.set(topic, tokens + estimateTokens(text) + 10);
    return tokens > ESSENTIAL_TOKENS && !pinned ? RANK.background : rank;
  };
}

/** Why a passage goes to the archive even if there is room. Only what has aged is recalled from there. */
function chooseReason(passage: Passage, origin: SourceContext, isOnRequest: boolean): ImportItem["reason"] {
  if (passage.kind === "front-matter" || isAboutTheFile(passage.entry.text)) return "removed";
  return isOnRequest || isBoilerplate(passage, origin) ? "aged" : undefined;
}

/** The passages under one heading that are hard rules, or that belong with one. */
function findHardRules(run: readonly Passage[]): Set<Passage> {
  const leadIn = run[0]?.headings.at(-1) ?? "";
  const isListOfRules = /[:：][*_]{0,2}$/.test(leadIn) && isHardRule(leadIn);
  const isHard = ({ kind, entry: { text } }: Passage): boolean =>
    isListOfRules || (kind !== "code" && lineCount(text) <= LISTING_LINES.commands && isHardRule(text));
  // Numbered steps stay in one section.
  const hasHardStep = run.some((passage) => isNumbered(passage.entry) && isHard(passage));
  return new Set(run.filter((passage) => isHard(passage) || (hasHardStep && isNumbered(passage.entry))));
}

/** In Claude's auto memory, the description is the fact in one line. */
const summaryOf = ({ type, description }: FrontMatter): Passage[] =>
  type && description ? [{ entry: plainEntry(description), headings: [], line: 1, kind: "summary" }] : [];

function splitByHeading(passages: readonly Passage[]): Passage[][] {
  const runs: Passage[][] = [];
  for (const passage of passages) {
    const run = runs.at(-1);
    if (run && run[0]?.headings.join("\n") === passage.headings.join("\n")) run.push(passage);
    else runs.push([passage]);
  }
  return runs;
}

function fileTopic({ type, description }: FrontMatter, fileName: string, title?: string): Topic | undefined {
  if (type === "feedback" || type === "user") return TOPICS.rules;
  if (type === "reference") return TOPICS.reference;
  // These names say that the file is for an assistant, not what is in it.
  const withoutGenericWords = (name = ""): string =>
    name.replace(/\.\w+$|(?:(?:agent|copilot|ai|repository|project)[- ])?(?:instructions|guidelines|rules)/gi, "");
  const named = topicOf(withoutGenericWords(fileName)) ?? topicOf(withoutGenericWords(title));
  if (type !== "project") return named === TOPICS.intro || named === TOPICS.habits ? undefined : named;
  const hinted = [named, topicOf(description ?? "")];
  return [TOPICS.issues, TOPICS.plans].find((topic) => hinted.includes(topic)) ?? TOPICS.current;
}

/** Where no heading tells, the wording does. A file without headings is a list of rules. */
function guessTopic(run: readonly Passage[], fallback: Topic | undefined, hasHeadings: boolean): Topic {
  const sentences = run.filter(({ kind }) => kind === "item" || kind === "prose");
  const commanding = sentences.filter(({ entry }) => isCommanding(entry.text)).length;
  const isRules = commanding > 0 && commanding * 3 >= sentences.length;
  // Not everything in a file about the work in hand is that work.
  if (fallback === TOPICS.current && run[0]?.headings.length) return TOPICS.plans;
  if (fallback && fallback !== TOPICS.intro && !(isRules && fallback.section === "overview")) return fallback;
  return isRules || !hasHeadings ? TOPICS.rules : (fallback ?? UNKNOWN);
}

function rankOf({ kind, entry: { text, pinned } }: Passage, topic: Topic): Topic["rank"] {
  if (pinned || kind === "summary") return RANK.essential;
  if (topic === TOPICS.history) return topic.rank;
  if (topic.section === "conventions" && SHOUTED.test(text) && lineCount(text) <= LISTING_LINES.commands)
    return RANK.critical;
  const isListing = /^\s*(?:```|~~~|\|)/m.test(text);
  const holdsCommands = topic === TOPICS.commands || topic.section === "issues";
  const longest = holdsCommands ? LISTING_LINES.commands : LISTING_LINES.other;
  if (isListing && (lineCount(text) > longest || /mermaid|[├└┌]/.test(text))) return RANK.reference;
  // A rule is a rule, whatever it stands under.
  if (!isListing && topic.rank > RANK.practice && isCommanding(text)) return RANK.practice;
  return topic.rank;
}

/** What is for some files only is recalled with them, so only a short hard rule comes before the project's own text. */
function rankScoped(text: string, rank: Rank): Rank {
  if (rank === RANK.hard && estimateTokens(text) <= SHORT_RULE_TOKENS) return RANK.scopedHard;
  return rank <= RANK.practice ? RANK.scoped : (Math.max(rank, RANK.reference) as Rank);
}

/** Words that are kept, in the archive, but that would tell an assistant nothing. */
function isBoilerplate({ kind, entry: { text } }: Passage, { siblings }: SourceContext): boolean {
  // A heading with nothing under it may be a whole rule.
  if (kind === "empty-heading") return estimateTokens(text) < 6 && !isCommanding(text);
  return kind === "aside" || kind === "front-matter" || isAboutTheFile(text) || siblings.has(indexTarget(text) ?? "");
}

function isAboutTheFile(text: string): boolean {
  const words = text.replace(SEE, "").split(/\s+/);
  if (words.every((word) => isInclude(word) || OTHER_INSTRUCTIONS.test(word))) return true;
  return ABOUT_THE_FILE.test(text) && !/[.。]\s+\S|。\S|\n/.test(text);
}
