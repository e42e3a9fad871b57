import { entryJson } from "../../core/entry.js";
import { splitLines } from "../../format/lines.js";
import { DEFAULT_LIMIT, type Hit, type SearchOptions, searchEach } from "../../search/search.js";
import { countArgument, dayOrAgeArgument, sectionArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { readInput } from "../input.js";
import { paint, print, printEntriesJson, showProgress, tell } from "../output.js";

interface Flags extends CommonFlags, SearchOptions {
  explain?: boolean;
  batch?: boolean;
  relevant?: boolean;
}

export const register: Register = (command) => {
  describe(
    command,
    "Find entries in the memory, the archive and your personal memory",
    'claude-mem search "payment callback"',
    "claude-mem search 退款 --since 3m --explain",
  )
    .argument("[query...]", "plain words; punctuation is never syntax")
    .option("-n, --limit <count>", "how many results", countArgument, DEFAULT_LIMIT)
    .option("--section <section>", "only this section", sectionArgument)
    .option("--tag <tag>", "only entries with this tag")
    .option("--since <date>", "only entries from this date on, or within an age such as 14d", dayOrAgeArgument)
    .option("--until <date>", "only entries up to this date", dayOrAgeArgument)
    .option("--all", "include replaced and removed entries")
    .option("--relevant", "only what a prompt would recall, which is often nothing")
    .option("--no-personal", "leave out your personal memory")
    .option("--explain", "show the parts of each score")
    .option("--batch", "read a query a line from standard input, and print a JSON array a line");
  reading(command).action(async (words: string[], flags: Flags) => {
    if (words.length === 0 && !flags.batch) command.error("error: give a query, or --batch");
    const queries = flags.batch ? splitLines(readInput()) : [words.join(" ")];
    for (const { hits, notices } of await searchEach(await storeFor(flags), queries, {
      ...flags,
      gated: flags.relevant,
      onProgress: showProgress,
    })) {
      for (const notice of notices) tell(notice);
      if (flags.json || flags.batch) printEntriesJson(hits.map((hit) => hitJson(hit, flags)));
      else if (hits.length === 0)
        tell(`Nothing matches.${flags.all ? "" : " --all also looks at replaced and removed entries."}`);
      else print(hits.map((hit) => formatHit(hit, flags)).join("\n"));
    }
  });
};

const hitJson = ({ entry, score, place, file, line, explanation }: Hit, { explain }: Flags): object => ({
  ...entryJson(entry),
  score,
  place,
  file,
  line,
  ...(explain && { explanation }),
});

const LINES_SHOWN = 6;

function formatHit(
  { entry, place, file, line, shortId, matches, score, explanation }: Hit,
  { explain }: Flags,
): string {
  const { text, section, date, group } = entry;
  const pieces = matches.map(
    ([start, end], index) =>
      text.slice(matches[index - 1]?.[1] ?? 0, start) + paint.bold(paint.yellow(text.slice(start, end))),
  );
  const lines = (pieces.join("") + text.slice(matches.at(-1)?.[1] ?? 0)).split("\n");
  const first = Math.max(
    0,
    Math.min(text.slice(0, matches[0]?.[0] ?? 0).split("\n").length - 2, lines.length - LINES_SHOWN),
  );
  const shown = [
    ...(first > 0 ? ["…"] : []),
    ...lines.slice(first, first + LINES_SHOWN),
    ...(first + LINES_SHOWN < lines.length ? ["…"] : []),
  ];
  const retired = "reason" in entry && entry.reason !== "aged" ? paint.red(`[${entry.reason}] `) : "";
  const { words, neighbours, meaning, recency, priority, terms } = explanation;
  const sum = `words ${words.toFixed(2)} + neighbours ${neighbours.toFixed(2)}${meaning ? ` + meaning ${meaning.toFixed(2)}` : ""}`;
  const details = [
    [place, section, group, date, `${file}:${line}`].filter(Boolean).join(" · "),
    ...(explain
      ? [
          `score ${score.toFixed(2)} = (${sum}) × (1 + recency ${recency.toFixed(3)} + priority ${priority.toFixed(3)})`,
          `matched: ${terms.join(", ")}`,
        ]
      : []),
  ];
  return `${paint.cyan(shortId)}  ${retired}${[...shown, ...details.map(paint.dim)].join("\n        ")}`;
}
