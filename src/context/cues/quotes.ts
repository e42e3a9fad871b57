// Finds where an entry may quote an error. Whether an output prints it is for match-quotes.ts to say.
import { CJK_LETTERS } from "../../core/text.js";
import { hashPair, splitWords } from "./words.js";

export interface QuoteWord {
  hash: number;
  /** A CJK character is about half a word. */
  weight: number;
  /** It stands directly after the word before it, with nothing that varies between them. */
  isJoined: boolean;
  /** An identifier or a status, which tells this error from others in the same wording. */
  isName: boolean;
  isFailure: boolean;
  /** It names an error by itself, as `ERR_REQUIRE_ESM` and `TS2345` do. */
  isCode: boolean;
}

export interface Quote {
  words: QuoteWord[];
  /** Its start and end are known. A bare quote is somewhere in a clause. */
  isDelimited: boolean;
  /** The words before or after it call it a message, as "fails with" does. */
  isIntroduced: boolean;
}

/** What programs say when something is wrong. */
export const FAILURE =
  /(?:error|exception|warning)s?\b|\berr\b|\b(?:warn|fail(?:s|ed|ure|ing)?|fatal|panic(?:ked)?|abort(?:ed)?|cannot|can't|couldn't|doesn't|unable|not|no|denied|refused|rejected|forbidden|invalid|illegal|bad|un(?:known|expected|defined|supported|resolved|recognized|authorized|available|handled|caught|reachable|satisfied)|missing|mismatch|incompatible|duplicate|conflict(?:s|ing)?|violat\w+|exceed\w+|exhausted|expired|time(?:d )?out|too|already|out of|overflow|(?:dead)?locked|deadlock|killed|crash\w*|fault|corrupt\w*|broken|reset|closed|lost|deprecated|must|required)\b|错误|失败|异常|无法|不能|不存在|不足|不匹配|不正确|不合法|不支持|不允许|未找到|找不到|超时|超过|超出|拒绝|无效|非法|缺少|过期|重复|冲突|频繁|已存在/gi;
const ERROR_CODE =
  /^(?:E[A-Z]{4,}|ERR_\w+|[A-Z]\w*_(?:ERROR|FAILED)|[A-Z]{1,5}\d{3,5}|[A-Z]\w+(?:Error|Exception)|SIG[A-Z]{3,4}|OOMKilled)$/;
/** Any program meets these, so alone they say nothing of the cause. */
const COMMON_CODE =
  /^(?:(?:Type|Value|Key|Index|Name|Attribute|Syntax|Reference|Range|Runtime|Assertion|Import|ModuleNotFound|FileNotFound|OS|IO|NullPointer|Illegal\w+|Validation|Timeout)(?:Error|Exception)|ENOENT|EEXIST|EINVAL|ELIFECYCLE|SIGINT|SIGTERM|(?:SHA|AES|RFC|ISO|ES|RS|HS)\d+)$/;
const IDENTIFIER = /[a-z][A-Z]|\w_\w|[a-z]\d/;
const INTRODUCTION =
  /(?:\b(?:fail\w*|die[sd]?|crash\w*|exit\w*|stop\w*|abort\w*|hang\w*|reject\w*) (?:\w+ ){0,3}with|\b(?:error|warning|message|print|say|log|throw|raise|report|show|give|see|get|answer|complain)(?:s|ed|ing)?|报错?|提示|抛出?|出现|显示|打印|返回|输出|遇到|看到)[\s:：]*$/i;
const EXPLANATION =
  /^\s*(?:means|errors?\b|warnings?\b|happens|appears|comes from|is harmless|说明|表示|是因为|的?报错|错误)/i;

const DELIMITED =
  /```.*\n([\s\S]*?)```|``(.+?)``|`([^`]+)`|"([^"\n]+)"|“([^”]+)”|「([^」]+)」|『([^』]+)』|‘(.+?)’(?!\w)|(?<!\w)'(\S.*?)'(?!\w)/g;
/** Differs from one run to the next, or stands for what does: a path, an address, a number or a placeholder. */
const VARIABLE =
  /<[\w -]{1,30}>|\{\w{0,30}\}|%[a-z]\b|\$\w+|\b(?:[XYN]|[xX]{3,})\b|(?<![\w.@/\\~:-])(?:[\w.@~:-]*[/\\][\w.@/\\~:-]*\.\w+|(?:\w+:|~)?[/\\][\w.@/\\~:-]+|[\w.-]+:\d[\d:]*|[\w.-]+\.[a-z]{1,4}\b(?![.(]))|(?<!(?:code|status|error|errno|http|signal|exit)[ :=]{1,2})\b(?:v?\d\w*|(?=[a-f]*\d)[a-f\d]{7,}\b)/gi;
const CJK = new RegExp(`[${CJK_LETTERS}]`);
const LATIN_RUN = /[ -~]{5,}/g;
const CLAUSE = /(?:[^\n;.。；，！？]|\.(?=\S))+/g;

/** A longer entry is a document, whose start says what it is about. */
const MAX_TEXT = 4000;
/** A bare quote is known by a run of this many words. */
export const MIN_BARE_RUN = 4;

export const hasFailure = (text: string): boolean => text.search(FAILURE) >= 0;
export const weigh = (words: readonly QuoteWord[]): number => words.reduce((sum, { weight }) => sum + weight, 0);

function readWords(text: string): QuoteWord[] {
  const mark = (pattern: RegExp): Uint8Array => {
    const marks = new Uint8Array(text.length);
    for (const { 0: found, index } of text.matchAll(pattern)) marks.fill(1, index, index + found.length);
    return marks;
  };
  const [variable, failure, quoted] = [mark(VARIABLE), mark(FAILURE), mark(DELIMITED)];
  const { hashes, starts, ends } = splitWords(text);
  return hashes.flatMap((hash, at) => {
    const [start, end] = [starts[at] as number, ends[at] as number];
    if (variable[start]) return [];
    const word = text.slice(start, end);
    const isFailure = failure[end - 1] === 1 || ERROR_CODE.test(word);
    const isJoined = at > 0 && !variable[starts[at - 1] as number] && !/\.\.\.|…/.test(text.slice(ends[at - 1], start));
    const isName = !isFailure && (quoted[start] === 1 || IDENTIFIER.test(word) || /^\d/.test(word));
    const isCode = ERROR_CODE.test(word) && !COMMON_CODE.test(word);
    return { hash, weight: CJK.test(word) ? 0.6 : 1, isJoined, isName, isFailure, isCode };
  });
}

export function findQuotes(whole: string): Quote[] {
  const text = whole.slice(0, MAX_TEXT);
  const quotes: Quote[] = [];
  /** Whether it could be a message. A command or a name in backticks is not. */
  function addDelimited(quoted: string, start: number, end: number): boolean {
    const isIntroduced =
      INTRODUCTION.test(text.slice(Math.max(0, start - 60), start)) || EXPLANATION.test(text.slice(end, end + 20));
    if (!isIntroduced && !hasFailure(quoted) && !/[A-Z]\d{3}|[A-Z]{4}/.test(quoted)) return false;
    const words = readWords(quoted);
    const isMessage = weigh(words) >= 2 && (isIntroduced || words.some(({ isFailure }) => isFailure));
    if (isMessage) quotes.push({ words, isDelimited: true, isIntroduced });
    return isMessage;
  }

  const unquoted = text.replace(DELIMITED, (found: string, ...parts: unknown[]) => {
    const [inside, start] = [parts.find((part) => typeof part === "string") as string, parts.at(-2) as number];
    const lines = found.startsWith("```") ? inside.split("\n") : [inside];
    const added = lines.filter((line) => addDelimited(line, start, start + found.length));
    return added.length > 0 ? "\n".repeat(found.length) : found;
  });
  // In Chinese text, a change of script does what quotation marks do.
  const rest = !CJK.test(unquoted)
    ? unquoted
    : unquoted.replace(LATIN_RUN, (run: string, start: number) =>
        addDelimited(run, start, start + run.length) ? `\n${run}\n` : run,
      );
  for (const clause of rest.match(CLAUSE) ?? []) {
    if (!hasFailure(clause) && !/[A-Z]\d{3}|[A-Z]{4}/.test(clause)) continue;
    const words = readWords(clause);
    if (words.some(({ isFailure }) => isFailure)) quotes.push({ words, isDelimited: false, isIntroduced: false });
  }
  return quotes;
}

const listPairs = (words: readonly QuoteWord[]): number[] =>
  words.flatMap(({ hash, isJoined }, at) =>
    isJoined && at > 0 ? hashPair((words[at - 1] as QuoteWord).hash, hash) : [],
  );

/** The keys of an entry's quotes, and how many of them any output that prints one must have. */
export function listQuoteCues(text: string): { keys: number[]; need: number } {
  const keys: number[] = [];
  for (const { words, isDelimited } of findQuotes(text)) {
    const isNearFailure = (_: QuoteWord, at: number): boolean =>
      words.slice(Math.max(0, at - MIN_BARE_RUN + 1), at + MIN_BARE_RUN).some(({ isFailure }) => isFailure);
    const pairs = listPairs(isDelimited ? words : words.filter(isNearFailure));
    // A key that is enough by itself is listed as often as is needed.
    const times = isDelimited ? Math.ceil(NEED / Math.ceil(pairs.length / 2)) : 1;
    for (const pair of pairs) keys.push(...Array<number>(times).fill(pair));
    for (const { hash, isCode } of words) if (isCode) keys.push(...Array<number>(NEED).fill(hash));
  }
  return { keys, need: NEED };
}
const NEED = MIN_BARE_RUN - 1;
