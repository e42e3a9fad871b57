import { entryJson } from "../../core/entry.js";
import { parseSection } from "../../core/section.js";
import { splitLines } from "../../format/lines.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli-search.js";
import { say as sayOfCore } from "../../messages/core.js";
import { DEFAULT_LIMIT, type Hit, type SearchOptions, searchEach } from "../../search/search.js";
import { countArgument, dayOrAgeArgument } from "../arguments.js";
import { type CommonFlags, collect, describe, type Register, reading, storeFor } from "../command.js";
import { readInput } from "../input.js";
import { paint, print, printEntriesJson, showProgress, tell } from "../output.js";
import { resolvePaths } from "../paths.js";

interface Flags extends CommonFlags, SearchOptions {
  explain?: boolean;
  batch?: boolean;
  relevant?: boolean;
  path?: string[];
}

export const register: Register = (command) => {
  const examples = [
    'claude-mem search "payment callback"',
    "claude-mem search 退款 --since 3m --explain",
    "claude-mem search --path src/billing/",
  ];
  describe(command, say.description(), ...examples)
    .argument("[query...]", say.query())
    .option("-n, --limit <count>", say.limit(), countArgument, DEFAULT_LIMIT)
    .option("--path <path>", say.path(), collect)
    .option("--section <section>", say.section(), parseSection)
    .option("--tag <tag>", say.tag())
    .option("--since <date>", say.since(), dayOrAgeArgument)
    .option("--until <date>", say.until(), dayOrAgeArgument)
    .option("--all", say.all())
    .option("--relevant", say.relevant())
    .option("--no-personal", say.noPersonal())
    .option("--explain", say.explain())
    .option("--batch", say.batch());
  reading(command).action(async (words: string[], flags: Flags) => {
    if (words.length === 0 && !flags.batch && !flags.path) command.error(say.noQuery());
    const queries = flags.batch ? splitLines(readInput()) : [words.join(" ")];
    const paths = flags.path && resolvePaths(flags.path);
    const options = { ...flags, paths, gated: flags.relevant, onProgress: showProgress, isLast: true };
    for (const { hits, notices } of await searchEach(await storeFor(flags), queries, options)) {
      for (const notice of notices) tell(notice);
      if (flags.json || flags.batch) printEntriesJson(hits.map((hit) => hitJson(hit, flags)));
      else if (hits.length === 0) tell(flags.all ? say.none() : say.noneCurrent());
      else print(hits.map((hit) => formatHit(hit, flags)).join("\n"));
    }
  });
};

function hitJson({ entry, score, place, file, line, explanation }: Hit, { explain }: Flags): object {
  return { ...entryJson(entry), score, place, file, line, ...(explain && { explanation }) };
}

function formatHit(hit: Hit, { explain }: Flags): string {
  const { entry, place, file, line, shortId } = hit;
  const reason = "reason" in entry && entry.reason !== "aged" && localize(sayOfCore.reasons[entry.reason]());
  const where = [say[place](), entry.section, entry.group, entry.date, `${file}:${line}`].filter(Boolean).join(" · ");
  const details = [where, ...formatPaths(entry.paths), ...(explain ? explainScore(hit) : [])].map(paint.dim);
  const lines = [...highlightMatches(hit), ...details].join("\n        ");
  return `${paint.cyan(shortId)}  ${reason ? paint.red(`[${reason}] `) : ""}${lines}`;
}

const PATHS_SHOWN = 5;

function formatPaths(paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  return [[...paths.slice(0, PATHS_SHOWN), ...(paths.length > PATHS_SHOWN ? ["…"] : [])].join(", ")];
}

const LINES_SHOWN = 6;

/** The lines from just before the first match. */
function highlightMatches({ entry: { text }, matches }: Hit): string[] {
  const pieces = matches.map(
    ([start, end], at) =>
      text.slice(matches[at - 1]?.[1] ?? 0, start) + paint.bold(paint.yellow(text.slice(start, end))),
  );
  const lines = (pieces.join("") + text.slice(matches.at(-1)?.[1] ?? 0)).split("\n");
  const beforeMatch = text.slice(0, matches[0]?.[0] ?? 0).split("\n").length - 2;
  const first = Math.max(0, Math.min(beforeMatch, lines.length - LINES_SHOWN));
  const end = first + LINES_SHOWN;
  return [...(first > 0 ? ["…"] : []), ...lines.slice(first, end), ...(end < lines.length ? ["…"] : [])];
}

function explainScore({ score, explanation }: Hit): string[] {
  const { words, neighbours, meaning, files, recency, priority, terms } = explanation;
  const sum = { score: score.toFixed(2), words: words.toFixed(2), neighbours: neighbours.toFixed(2) };
  const factors = { recency: recency.toFixed(3), priority: priority.toFixed(3) };
  const addends = {
    meaning: meaning ? say.meaning({ meaning: meaning.toFixed(2) }) : "",
    files: files ? say.files({ files: files.toFixed(2) }) : "",
  };
  return [say.score({ ...sum, ...factors, ...addends }), ...(terms.length > 0 ? [say.matched({ terms })] : [])];
}
