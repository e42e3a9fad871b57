// Finds where an entry may quote an error. Whether an output prints it is for match-output.ts to say.

import type { Entry } from "../../core/entry.js";
import { CJK_LETTERS } from "../../core/text.js";
import { FAILURE, hasFailure, isFiller } from "./failure-words.js";
import { MIN_BARE_RUN, type Quote, type QuoteWord, weigh } from "./quote-words.js";
import { QUOTE_CUES_NEEDED } from "./table.js";
import { hashPair, splitWords } from "./words.js";

const INTRODUCTION =
  /(?:\b(?:fail|die|crash|exit|stop|abort|hang|reject|end)\w* (?:\w+ ){0,3}with|\b(?:error|warning|message|print|say|log|throw|raise|report|show|give|see|get|answer|complain)(?:s|ed|ing)?|报错?|提示|抛出?|出现|显示|打印|返回|输出|遇到|看到)[\s:：]*$/i;
const EXPLANATION = /^\s*(?:means|errors?\b|warnings?\b|happens|appears|comes from|说明|表示|是因为|的?报错|错误)/i;
/** A command, a call or a type, which a failing script prints as well. A call with a sentence after it is a message. */
const CODE =
  /^[\w.:]+$|^[a-z][\w-]*(?: [\w./:-]+)* --?\w|^[\w.]+\((?![^()]*\):? (?!(?:for|if|as|in|and|or) )(?:\S+ )?[a-z']+ [a-z]+\b)/;

const DELIMITED =
  /```.*\n([\s\S]*?)```|``(.+?)``|(?<!\w)`([^`' ]+)'|`([^`]+)`|"([^"\n]+)"|“([^“”]+)”|「([^「」]+)」|『([^『』]+)』|‘([^‘\n]+?)’(?!\w)|(?<!\w)'(\S.{0,300}?)'(?!\w)/g;

/** What differs from one run to the next, or stands for it. */
const VARIABLE = new RegExp(
  [
    /<[\w -]{1,30}>|\{[\w.!]{0,30}\}|%[+#]?[a-z]\b|\$\w+|\b(?:[XYN]|x{3,})\b/, // a placeholder
    /(?<![\w.@/\\~:-])(?:[\w.@~:-]*[/\\][\w.@/\\~:-]*\.\w+|(?:\w+:|~)?[/\\][\w.@/\\~:-]+)/, // a path
    /(?<![\w.-])[\w.-]+(?::\d[\d:]*|\.[a-z]{1,4}\b(?![.(]))/, // a host and port, or a file's name
    /(?<!(?:code|status|error|errno|http|signal|exit)[ :=]{1,2})\b(?:v?\d\w*|(?=[a-f]*\d)[a-f\d]{7,}\b)/, // a number
    /\([^()'"`]*\d[^()'"`]*\)$/, // a closing detail
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const CJK = new RegExp(`[${CJK_LETTERS}]`);
const LATIN_RUN = /[ -~]{5,}/g;
const CLAUSE = /(?:[^\n;.。；！？]|\.(?=\S))+/g;

/** A longer entry is a document, whose start says what it is about. */
export const MAX_TEXT = 4000;
/** And a longer message is known by its start. */
const MAX_WORDS = 80;
/** One more than a run, since a number in a run breaks a pair. */
const BARE_WINDOW = MIN_BARE_RUN + 1;

function readWords(text: string): QuoteWord[] {
  const mark = (pattern: RegExp): Uint8Array => {
    const marks = new Uint8Array(text.length);
    for (const { 0: found, index } of text.matchAll(pattern)) marks.fill(1, index, index + found.length);
    return marks;
  };
  const [variable, failure, quoted] = [mark(VARIABLE), mark(FAILURE), mark(DELIMITED)];
  const { hashes, starts, ends } = splitWords(text);
  return [...hashes.subarray(0, MAX_WORDS)].flatMap((hash, at) => {
    const [start, end] = [starts[at] as number, ends[at] as number];
    if (variable[start]) return [];
    const word = text.slice(start, end);
    let kind: QuoteWord["kind"] = isFiller(word) ? "filler" : "plain";
    if (failure[end - 1]) kind = "failure";
    else if (quoted[start] || /[a-z][A-Z]|\w_\w|\d/.test(word)) kind = "name";
    const isJoined = at > 0 && !variable[starts[at - 1] as number] && !/\.\.\.|…/.test(text.slice(ends[at - 1], start));
    return { hash, weight: CJK.test(word) || /(?:Error|Exception)$/.test(word) ? 0.6 : 1, isJoined, kind };
  });
}

export function findQuotes({ text: whole, section }: Entry): Quote[] {
  const text = whole.slice(0, MAX_TEXT);
  const quotes: Quote[] = [];
  /** Adds it if it could be a message, and says whether it did. */
  function addDelimited(quoted: string, start: number, end: number): boolean {
    if (CODE.test(quoted.trim())) return false;
    const isError =
      hasFailure(quoted) ||
      INTRODUCTION.test(text.slice(Math.max(0, start - 60), start)) ||
      EXPLANATION.test(text.slice(end, end + 20));
    // A command begins in lower case, where a sentence does not. But what opens a known issue is its symptom.
    if (!isError && (section !== "issues" || (start > 0 && /^\s*[a-z./]/.test(quoted)))) return false;
    const words = readWords(quoted);
    const isMessage =
      weigh(words) >= (isError ? 2 : 3) && words.some(({ kind }) => kind === "plain" || kind === "name");
    if (isMessage) quotes.push({ words, isDelimited: true, isError });
    return isMessage;
  }

  let rest = text.replace(DELIMITED, (found: string, ...parts: unknown[]) => {
    const [inside, start] = [parts.find((part) => typeof part === "string") as string, parts.at(-2) as number];
    const lines = found.startsWith("```") ? inside.split("\n") : [inside];
    const added = lines.filter((line) => addDelimited(line, start, start + found.length));
    return added.length > 0 ? "\n".repeat(found.length) : found;
  });
  // In Chinese text, a change of script does what quotation marks do.
  if (CJK.test(rest))
    rest = rest.replace(LATIN_RUN, (run: string, start: number) =>
      addDelimited(run, start, start + run.length) ? `\n${run}\n` : run,
    );
  for (const clause of rest.match(CLAUSE) ?? [])
    if (hasFailure(clause)) quotes.push({ words: readWords(clause), isDelimited: false, isError: false });
  return quotes;
}

/** Pairs of words from an entry's quotes. An output that prints a quote has `QUOTE_CUES_NEEDED` of them in a row. */
export function listQuoteCues(quotes: readonly Quote[]): number[] {
  return quotes.flatMap(({ words, isDelimited }) => {
    const isTelling = (_: QuoteWord, first: number): boolean => {
      const kinds = words.slice(first, first + BARE_WINDOW).map(({ kind }) => kind);
      return kinds.includes("failure") && (kinds.includes("plain") || kinds.includes("name"));
    };
    // Of a bare quote, only the runs of words that could tell an error.
    const runs = words.map(isTelling);
    const isWanted = (at: number): boolean =>
      isDelimited || runs.slice(Math.max(0, at - BARE_WINDOW + 1), at).includes(true);
    const pairs = words.flatMap(({ hash, isJoined }, at) =>
      isJoined && isWanted(at) ? hashPair((words[at - 1] as QuoteWord).hash, hash) : [],
    );
    // A short quote has too few pairs, so each is listed more than once.
    const times = isDelimited ? Math.ceil(QUOTE_CUES_NEEDED / Math.ceil(pairs.length * 0.6)) : 1;
    return pairs.flatMap((pair) => Array<number>(times).fill(pair));
  });
}
