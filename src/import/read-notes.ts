import { readDate } from "../core/dates.js";
import { partNamed } from "../core/section.js";
import { estimateTokens } from "../core/text.js";
import { type ImportItem, lineCount, PATH_SEPARATOR, plainEntry, RANK, type SourceContent } from "./content.js";
import { type FrontMatter, readFrontMatter } from "./front-matter.js";
import { joinLeadIns, type Passage, type Passages } from "./passages.js";
import { isCommanding, TOPICS, type Topic, topicOf, topicUnder } from "./topics.js";

export interface Origin {
  /** Names the file in its entries' metadata. */
  name: string;
  /** The folder that its rules are for, if not the whole project. */
  scope?: string;
  /** The names of the files that are imported with it. */
  siblings: ReadonlySet<string>;
}

/** A fence or table longer than this is something to look up. */
const LISTING_LINES = { commands: 30, other: 12 };
const ESSENTIAL_TOKENS = 100;
const UNKNOWN: Topic = { section: "overview", rank: RANK.background };

const ABOUT_THE_FILE =
  /^(?:this (?:file|document) (?:provides|gives|contains) (?:\w+ )?(?:guidance|instructions|context) (?:to|for) |[本此该这]个?文[件档]为.{0,60}提供.{0,20}(?:指导|指引|指南)|このファイルは.{0,100}(?:ガイダンス|ガイド|指針)を提供)/i;
const SHOUTED = /\b(?:MUST|NEVER|ALWAYS|CRITICAL|IMPORTANT|MANDATORY|DO NOT)\b/;
const INCLUDE = /^@\S*(?:AGENTS|CLAUDE|GEMINI|claude-mem\/memory)\.md$/;

/** The file that a line of an index, such as Claude's MEMORY.md, points to. */
export const indexTarget = (text: string): string | undefined =>
  /^\[[^\]\n]*\]\((?:\.\/)?([^)/\n]+)\)(?:\s*[—–:：-].*)?$/.exec(text)?.[1];

/** Sorts a free-form file of rules or notes into the five sections. */
export function readNotes({ passages, title, frontMatter, notices }: Passages, origin: Origin): SourceContent {
  const about = readFrontMatter(frontMatter);
  const fileName = origin.name.split("/").at(-1) ?? "";
  const subject =
    title && /\.md$/.test(title) && fileName.endsWith(title) ? undefined : (title ?? about.name ?? about.description);
  const fallback = fileTopic(about, fileName, title);
  const scope = about.scope ?? origin.scope;
  const items: ImportItem[] = [];
  const runs = splitByHeading([...summaryOf(about), ...joinLeadIns(passages)]);
  const hasHeadings = passages.some(({ headings }) => headings.length > 0);
  const goesToArchive = (passage: Passage): boolean => isBoilerplate(passage, origin);
  // The title is said once, in the first heading; a rule that holds for some files only says so in each.
  const titled = runs.find((run) => !run.every(goesToArchive)) ?? runs[0];
  const spent = new Map<Topic, number>();

  for (const run of runs) {
    const { headings } = run[0] as Passage;
    const isOpening = headings.length === 0 && hasHeadings;
    const topic =
      topicUnder(headings) ?? guessTopic(run, isOpening ? (fallback ?? TOPICS.intro) : fallback, hasHeadings);
    const path = [...(subject && (run === titled || about.type) ? [subject] : []), ...headings];
    const named = path.filter((heading) => partNamed(heading) !== topic.section).join(PATH_SEPARATOR);
    const group = (scope ? `${named} (\`${scope}\`)`.trim() : named) || undefined;
    const date = headings.map((heading) => readDate(/^\W*(\S+)/.exec(heading)?.[1] ?? "")).findLast(Boolean) ?? null;
    for (const passage of run) {
      const { entry, line } = passage;
      let rank = rankOf(passage, topic);
      // A few sentences say what the project is and uses; the rest of a long introduction must not crowd out rules.
      if (topic.section === "overview" && rank === RANK.essential && !goesToArchive(passage)) {
        const tokens = spent.get(topic) ?? 0;
        if (tokens > ESSENTIAL_TOKENS && !entry.pinned) rank = RANK.background;
        spent.set(topic, tokens + estimateTokens(entry.text) + 10);
      }
      const placed = { section: topic.section, group, date: entry.date ?? date, source: entry.source ?? origin.name };
      const reason = goesToArchive(passage) ? "aged" : undefined;
      items.push({ entry: { ...entry, ...placed }, rank, groupRank: topic.rank, line, reason });
    }
  }
  if (title && runs.length === 0 && subject) {
    const entry = { ...plainEntry(title), section: "overview", source: origin.name } as const;
    items.push({ entry, rank: RANK.background, line: 1 });
  }
  return { items, notices };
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
    return RANK.essential;
  const isListing = /^\s*(?:```|~~~|\|)/m.test(text);
  const holdsCommands = topic === TOPICS.commands || topic.section === "issues";
  const longest = holdsCommands ? LISTING_LINES.commands : LISTING_LINES.other;
  if (isListing && (lineCount(text) > longest || /mermaid|[├└┌]/.test(text))) return RANK.reference;
  // A rule is a rule, whatever it stands under.
  if (!isListing && topic.rank > RANK.practice && isCommanding(text)) return RANK.practice;
  return topic.rank;
}

/** Words that are kept, in the archive, but that would tell an assistant nothing. */
function isBoilerplate({ kind, entry: { text } }: Passage, { siblings }: Origin): boolean {
  // A heading with nothing under it may be a whole rule.
  if (kind === "empty-heading") return estimateTokens(text) < 6 && !isCommanding(text);
  const isAboutTheFile = ABOUT_THE_FILE.test(text) && !/[.。]\s+\S|。\S|\n/.test(text);
  return kind === "aside" || isAboutTheFile || INCLUDE.test(text) || siblings.has(indexTarget(text) ?? "");
}
