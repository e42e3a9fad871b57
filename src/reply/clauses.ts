// A rough reading of a sentence, from its small words alone: what it is about, and where it states a value.

import { CJK_LETTERS, hasCjk } from "../core/text.js";
import { setOf } from "./phrases.js";

export interface Word {
  /** Without case, symbols or ending, and the same for common synonyms. */
  key: string;
  text: string;
  /** Says what the clause is about: it comes before the verb. */
  isSubject: boolean;
  /** The phrase that states a value, as "in UTC" does, if the word is in one. `link` opens it. */
  phrase?: { link: string };
  /** Its clause can be true beside others of its shape. */
  isOneOfMany: boolean;
  endsClause: boolean;
}

const PARTICIPLE = /^(?:[a-z]{2,}(?:ed|ing|en|lt|nt)|read|set|run|put|made|held|split)$/;
const ARTICLES = setOf("a an the our");
const AUXILIARIES = setOf("is are was were be been being");
/** Verbs that are followed by a value, of which a subject has one. */
const VALUE_VERBS = setOf(`is are was were use uses prefer prefers equals : = 是 为 用 设为 定为 设置为 改为`);
const OTHER_VERBS = setOf(`has have had must should can will may needs need requires require supports includes runs
  lives live goes go works listens expires expire takes returns gets get 已 已经 必须 需要 应该 要 会 支持 包含`);
const VALUE_PREPOSITIONS = setOf(`in on at to as with by via against from into through under 在 到 于 通过 对接 接入
  走 指向 存`);
const PLACE_PREPOSITIONS = setOf("in on at to into under 在 正在 到");
/** 正在 is followed by an action, unless a place comes first. */
const CHINESE_PLACE = /^正在.{1,8}(?:[上里中]|环境|网关|集群|服务器)./;
/** What follows one of these is no value. */
const LIMITS = setOf("for of per and or but than 上 里 中 下 和 或 与 来");
const CONDITIONS = setOf("when if unless while until before after during because 如果 若 当 因为 用于 对于 针对");
/** Any number of things can be forbidden, broken, done, had or supported at once, so such a clause states no value. */
const ONE_OF_MANY =
  /\b(?:not|no|avoid|without|fail(?:s|ed|ing)?|crash(?:es|ed)?|breaks?|broken|hangs?|leaks?|slow|flaky|bugs?|errors?|fix(?:es|ed)?|add(?:s|ed)?|ha(?:s|ve)(?! \S+e[dn]\b)|supports?|includes|can|may|works(?! against)|compatible|integrates)\b(?![^ ])|^(?:we |i )?[a-z]{2,}[^e ]ed (?!\S+ (?:is|are) )|(?:^| )(?:不|时)(?: |$)|避免|无法|问题|失败|崩溃|[报出] ?错|修复|新增|支持|包含|可以|兼容|接入|是 [^ ]+ 的$|[已了](?! 在|.{0,20}为)|(?:\b[io]n|在) (?:linux|windows|macos|ios|android|safari|chrome|firefox|edge)\b/i;
/** "We use Redis" does not say for what, so the next thing used is no replacement. */
const USES_MANY =
  /\buses? (?!.{0,80}\b(?:for|to|as)\b)|^(?:我们|项目|团队|系统|应用|服务|仓库|平台|网站|[前后]端) 用 [!-~ ]+$/;
/** These put a thing in one place. After other verbs a place says where something holds: "masked in logs". */
const PLACES =
  /\b(?:stored?|lives?|located|hosted|deploy\w*|runs?|running|listens?|points?|set|defaults?|go(?:es)?|talks?|connects?|writ\w+|cached|tested|defined|served|pinned)\b|存|放|部署|托管|运行|跑|测试(?!.{0,20}在)|联 ?调|发|写/;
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
  `(设置为|[设定改]为|正在|用于|对接|接入|指向|时区|超时|沙箱|进行中|开发中|测试中|第${NUMERAL}+|(?:周|星期)[一二三四五六日天]|(?<![统唯])${NUMERAL}+(?=[次秒天条个倍年人]|分钟|小时))`,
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
  const clause = lower.join(" ");
  const [isOneOfMany, isPlaced] = [ONE_OF_MANY.test(clause), PLACES.test(clause)];
  const words: Word[] = [];
  let phrase: Word["phrase"];
  /** Only the first phrase after the verb is its value: in "uses Redis in production", the second says where. */
  let takesValue = !isOneOfMany && !USES_MANY.test(clause);
  let followsAuxiliary = false;
  lower.forEach((word, at) => {
    const isAction = followsAuxiliary && PARTICIPLE.test(word);
    const isLink = VALUE_VERBS.has(word) || isPreposition(lower, at);
    if (CONDITIONS.has(word)) takesValue = false;
    if (isLink || isAction || LIMITS.has(word) || CONDITIONS.has(word) || OTHER_VERBS.has(word)) phrase = undefined;
    const [key, text] = [keyOf(word.toLowerCase()), tokens[at] ?? ""];
    if (key && !FILLERS.has(word)) {
      words.push({ key, text, isSubject: at < verb, phrase, isOneOfMany, endsClause: false });
      if (phrase) takesValue = false;
    }
    followsAuxiliary = AUXILIARIES.has(word) || (followsAuxiliary && !isLink && FILLERS.has(word));
    // With no verb that we know, "Calls to Stripe retry" has its subject after the preposition.
    const isInSubject = verb >= 0 ? at < verb : words.length === 0 || (words.length === 1 && isNoun(lower, at - 1));
    if (isLink && takesValue && !isInSubject && (isPlaced || !PLACE_PREPOSITIONS.has(word))) phrase = { link: word };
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
