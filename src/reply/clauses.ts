// A rough reading of a sentence, from its small words alone: what it is about, and where it states a value.

import { CJK_LETTERS, hasCjk } from "../core/text.js";
import { setOf } from "./phrases.js";

export interface Word {
  /** Without case, symbols or ending, and the same for common synonyms. */
  key: string;
  text: string;
  /** Says what the clause is about: it comes before the verb. */
  isSubject: boolean;
  /** The phrase that states a value, as "in UTC" does, if the word is in one. */
  phrase?: Phrase;
  /** Its clause forbids something or reports a fault. */
  isNegative: boolean;
  endsClause: boolean;
}

interface Phrase {
  /** It may only say where a rule applies: "Disable caching in tests". */
  mayBePlace: boolean;
}

const PARTICIPLE = /^(?:[a-z]{2,}(?:ed|ing|en|lt|nt)|read|set|run|put|made|held|split)$/;
const ARTICLES = setOf("a an the our");
const AUXILIARIES = setOf("is are was were be been being");
/** Verbs that are followed by a value, of which a subject has one. */
const VALUE_VERBS = setOf(`is are was were use uses prefer prefers equals : = 是 为 用 设为 定为 设置为 改为`);
const OTHER_VERBS = setOf(`has have had must should can will may needs need requires require supports includes runs
  lives live goes go works listens expires expire takes returns gets get 已 已经 必须 需要 应该 要 会 支持 包含`);
/** A subject can have many things. */
const HAS = setOf("has have supports includes 支持 包含");
const VALUE_PREPOSITIONS = setOf(`in on at to as with by via against from into through under 在 到 于 通过 对接 接入
  走 指向 存`);
const PLACE_PREPOSITIONS = setOf("in on at to under");
/** 正在 is followed by an action, unless a place comes first. */
const CHINESE_PLACE = /^正在.{1,8}(?:[上里中]|环境|网关|集群|服务器)./;
/** What follows one of these is no value. */
const LIMITS = setOf("for of per and or but than 上 里 中 下 和 或 与 来");
const CONDITIONS = setOf("when if unless while until before after during because 如果 若 当 因为 用于 对于 针对");
/** Any number of things can be forbidden or broken at once, so such a clause states no value. */
const FORBIDS_OR_FAILS =
  /^(?:not|no|avoid|without|fail(?:s|ed|ing)?|crash(?:es|ed)?|breaks?|broken|hangs?|leaks?|slow|flaky|bugs?|errors?|fix(?:es|ed)?|add(?:s|ed)?|不|避免|无法|失败|崩溃|报错|出错|修复|新增|时)$/;
/** Unlike the filler words of `features`, these leave "and", "or" and "not", on which a value depends. */
const FILLERS = setOf(`a an the is are was were be been being it its has have do does now currently still always all
  every each please must should that of in on at to as by with for under : = 的 了 地 都 请 要 已 已经 是 为 在 正在 目前 现在
  一律 统一 所有 全部 必须 应该 需要 上 里 中`);

const SYNONYMS: [RegExp, string][] = [
  [
    /\b(?:never|cannot|(?:do|does|must|should|is|are|ca|wo)n['’]t|no longer)\b|不要|不得|不能|不许|不准|不再|禁止|严禁|切勿|^别/gi,
    "not",
  ],
  [/\bby hand\b|手工|手动/gi, "manually"],
  [/\b(?:kept|saved)\b/gi, "stored"],
  [/\b(?:keep|save)\b/gi, "store"],
  [/使用|采用|改用/g, "用"],
  [/(?:存储|保存|存放)(?=[在到于为 ，；。]|$)/g, "存"],
  [/执行/g, "运行"],
];

const NUMERAL = "[一二两三四五六七八九十百千半]";
/** Chinese words that the segmenter would cut, or join to a neighbour. */
const WHOLE_WORDS = new RegExp(
  `(设置为|[设定改]为|正在|用于|对接|接入|指向|时区|超时|进行中|开发中|测试中|第${NUMERAL}+|(?:周|星期)[一二三四五六日天]|(?<![统唯])${NUMERAL}+(?=[次秒天条个倍年人]|分钟|小时))`,
);
// Unlike `visitWords`, this keeps paths and versions whole, and punctuation too. The segmenter is quadratic in
// Node 20, so it gets Chinese in short runs.
const TOKEN = new RegExp(
  `[${CJK_LETTERS}]{1,200}|[,;，；。、！？()（）\\n]|[.!?](?=\\s|$)|:(?=\\s)|[：=]|(?:[^\\s,;，；。、！？()（）：=.:!?${CJK_LETTERS}]|[.:!?](?=[^\\s${CJK_LETTERS}]))+`,
  "g",
);
const CLAUSE_END = /^[,;，；。！？()（）\n.!?]$/;

let segmenter: Intl.Segmenter | undefined;

function splitChinese(run: string): string[] {
  return run.split(WHOLE_WORDS).flatMap((part, index) => {
    if (index % 2 === 1) return [part];
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    const words = Array.from(segmenter.segment(part), ({ segment }) => segment);
    // The segmenter joins a preposition to what comes before it, as in 已在.
    return words.flatMap((word) => word.split(/(?<=^[已存放都的])(?=[在到是用]$)/));
  });
}

/** The words of `text` that carry meaning, in order. */
export function readWords(text: string): Word[] {
  const plain = SYNONYMS.reduce((result, [pattern, word]) => result.replace(pattern, ` ${word} `), text);
  const clauses: string[][] = [[]];
  for (const [token] of plain.replace(/(?<![.:：。\n])\n(?! *(?:[-*+|]|\d+\.))/g, " ").matchAll(TOKEN)) {
    if (CLAUSE_END.test(token)) clauses.push([]);
    else clauses.at(-1)?.push(...(hasCjk(token) && token !== "：" ? splitChinese(token) : [token.replace("：", ":")]));
  }
  return clauses.flatMap(readClause);
}

const keyOf = (word: string): string =>
  word.replace(/[^\p{L}\p{N}+#]|(?<![\p{L}+])[+#]/gu, "").replace(/(?<=[a-z]{3})(?:ing|ed|e?s|e)$/, "");

function readClause(tokens: readonly string[]): Word[] {
  const lower = tokens.map((token, at) => {
    const word = token.replace(/[*`]/g, "");
    // A capital keeps a name from being read as a small word: "written in Go", "the live site".
    if (ARTICLES.has(tokens[at - 1]?.toLowerCase() ?? "") && OTHER_VERBS.has(word)) return word.toUpperCase();
    return at > 0 && /^[A-Z][a-z]/.test(word) ? word : word.toLowerCase();
  });
  const verb = lower.findIndex((word) => VALUE_VERBS.has(word) || OTHER_VERBS.has(word));
  const isCommand = verb < 0 && !ARTICLES.has(lower[0] ?? "") && lower[0] !== "set";
  const isNegative = lower.some((word) => FORBIDS_OR_FAILS.test(word));
  const words: Word[] = [];
  let phrase: Phrase | undefined;
  /** Only the first phrase after the verb is its value: in "uses Redis in production", the second says where. */
  let takesValue = !isNegative;
  let followsAuxiliary = false;
  lower.forEach((word, at) => {
    const isAction = followsAuxiliary && PARTICIPLE.test(word);
    const isLink = VALUE_VERBS.has(word) || isPreposition(lower, at);
    if (CONDITIONS.has(word) || (HAS.has(word) && !PARTICIPLE.test(lower[at + 1] ?? ""))) takesValue = false;
    if (isLink || isAction || LIMITS.has(word) || CONDITIONS.has(word) || OTHER_VERBS.has(word)) phrase = undefined;
    const key = keyOf(word.toLowerCase());
    if (key && !FILLERS.has(word)) {
      words.push({ key, text: tokens[at] ?? "", isSubject: at < verb, phrase, isNegative, endsClause: false });
      if (phrase) takesValue = false;
    }
    followsAuxiliary = AUXILIARIES.has(word) || (followsAuxiliary && !isLink && FILLERS.has(word));
    // With no verb that we know, "Calls to Stripe retry" has its subject after the preposition.
    const isInSubject = verb >= 0 ? at < verb : words.length === 0 || (words.length === 1 && isNoun(lower, at - 1));
    if (isLink && takesValue && !isInSubject) phrase = { mayBePlace: isCommand && PLACE_PREPOSITIONS.has(word) };
  });
  const last = words.at(-1);
  if (last) last.endsClause = true;
  return words;
}

function isPreposition(words: readonly string[], at: number): boolean {
  if (words[at] === "正在") return CHINESE_PLACE.test(words.slice(at, at + 12).join(""));
  return VALUE_PREPOSITIONS.has(words[at] ?? "") && at < words.length - 1;
}

const isNoun = (words: readonly string[], at: number): boolean => at > 0 || /[^s]s$/.test(words[at] ?? "");
