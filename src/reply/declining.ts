// How a model says that the operation beside its words is not one that it asks for.
import { sentencesOf, splitAt } from "./phrases.js";

/** What is done with an operation, or what makes it fit for that. */
const ACT =
  /\b(?:(?:appl[yi]|sav|record|stor|remember|persist|propos|submit|emit|includ|add|remov|delet|updat|writ|execut|run|mak|us|need|suggest|recommend|keep|put|log|send|act|belong|confirm|decid)(?:e|[egt]?ed|[gnt]?ing)?|not(?:ed?|ing)|sent|chosen?|written|doing|do (?:it|this|that)|go into|ready|final|meant|worth)\b|执行|应用|采[用纳]|保[存留]|记(?!忆)|提[交议]|写|添?加|删除?|移除|更新|发送|使用|这[么样]做|存|建议|推荐|需要|确[定认]|(?<!决)定|生效/g;
/** Denies an act or puts it off. */
const NEGATION =
  /\b(?:not|never|\w*(?<!ca)n't|no (?:need|point|reason)|refrain\w*|too (?:early|soon)|was (?:going|about|planning)|almost|nearly|wait (?:to|on))\b|[不别勿未没]|无需|原本|本来|本(?=想|打算)|差点|(?:[以稍之]后|回头|下次)再/g;
/** Needs no act beside it. */
const REFUSAL =
  /\b(?:against|avoid|no need for|(?:reject|declin|discard|abandon|skip|postpon|park|defer|retract|cancel|ignor|disregard)\w*|(?:rul|leav|lef)\w+(?: \w+){0,2} out|withdr[ae]wn?|h[oe]ld(?:ing)?(?: \w+){0,2} (?:back|off)|on hold|considered|thought (?:about|better)|tempted|(?:scratch|strike|scrap|forget) (?:that|it|the)|never ?mind|tak\w+ (?:it|that) back|(?:be|was) (?:wrong|a mistake|a bad idea)|premature|hypothetical\w*|illustrati\w+|(?<!ed (?:an|the|this) )example(?! (?:is|was|has) )|for instance|(?:only|just) a draft|(?:draft|reference) only)\b|放弃|否决|撤[回销]|收回|作废|取消|忽略|跳过|考虑过|算了|搁置|暂缓|[缓放等]一[缓放等]|当我没说|(?<![新加除]了?)(?:错误|格式)?示[例范意](?!已)|例子|演示|[只仅][是为供](?:草稿|参考)/g;
/** Words for the operation, the model and the time. A clause with any other, such as "Redis", is about the project. */
const SMALL_WORDS =
  /\b(?:i(?:'m|'ve|'d|'ll)?|(?:it|that|here|there|let)(?:'s)?|this|these|those|them|either|the|an?|any|my|following|next|above|below|last|previous|ones?|op(?:eration)?s?|changes?|removal|deletion|blocks?|lines?|edits?|entry|entries|proposals?|suggestion|option|alternatives?|draft|memory|am|is|are|was|were|be|been|being|have|has|had|do|does|did|will|would|should|must|going|go|want|plan|intend|think|rather|better|opted|advise|what|which|please|also|then|just|still|quite|yet|now|today|time|all|end|after|purpose|down|for|to|in|into|on|of|from|as|at|\w+ly)\b|[以如][下上]|[上下][面列述]|刚才|操作|内容|修改|改动|条目|记忆|方案|做法|代码块|最[终后]|决定|目前|现在|因此|打算|准备|值得|觉得|适合|千万|其实|[这那该此它的了个条些项段次们是有我请先暂且也就还已经被将并时会要应再予必用去想把吧里一只仅供为作来急着都录入进住下掉]/g;
const IS_NOT_SAVED_YET =
  /(?:ha(?:ve|s)|is(?=.* yet))(?:n't| not)(?: yet| been)* (?:sav|record|stor|add)ed|还[没未]有?[记保写]/;
const DECLINES =
  /\b(?:i|we)(?: won't| shouldn't|(?:'m| will| am| should) not)(?: going to)? (?:sav|record|remember|appl)\w* (?:this|these|the following)|^(?:eg|(?:bad|wrong) example|例如|比如|举例|举个例子)$|(?:is|'s|just|only) an (?:example|illustration)\b|\b(?:format|syntax) (?:is|looks like)(?: this| as follows)?$|^an? .*\b(?:operation|block) looks like|\b(?:would|might) look\b|格式(?:如下|是|为)$|^(?:you|one) (?:would|could) (?:write|send)\b|^only if you\b|\bwould have (?:sent|written|proposed|saved|recorded|added)/;
/** Makes the whole sentence depend on something that has not happened. */
const SUPPOSES =
  /\b(?:if|should|once)\b.*\b(?:would|could|might|i'd)\b(?! like)|\bif (?:you|we|i) (?:ever|had|were|later)\b|^(?:suppose|imagine|假[如设])|(?:如果|若|要是|^等).*(?:以后|将来|日后|哪天|当[时初]|再[记存写加保应])|\b(?:sav|record|appl)\w* (?:this|it) later\b/;
/** Leaves the choice to the reader, as "If this is wrong, don't apply it" does. */
const OFFERS = /\b(?:if|otherwise)\b|如果|^[如若](?!下)|的话|否则/;
/** Enough for an operation outside a `memory` block, which the model has not marked as meant. */
const HESITATES =
  /\bi(?:'m| \w+){0,2} (?:(?:not|never|\w+n't)(?: going to| be)? (?:appl|sav|record|stor|propos|send|add|remov|delet|updat|writ)|could(?! not|n't)|might|(?:considered|decided against) \w+ing|thought about|almost|nearly|was going to|would have)|^if you (?:really )?(?:want|like|prefer|decide|change)|\blooks? like$|^(?:earlier )?you (?:wrote|sent|pasted)|(?:我|^)[暂先也就还决定]*[不别没未](?:建议|打算|准备|[会要再])*(?:执行|应用|保存|记录|提交|写入|添加|删|移除|更新)|[本原]来?(?:想|打算|可以)|考虑过|^如果你?(?:想|要|确实)/;
const QUOTES =
  /(?<!(?:update|更新) ?)(?:\b(?:contain|show|print|read|say|emit|return|output)(?:s|ed)(?: this| these| the following)?(?: \w+)?|\b(?:has|found) (?:this|these)(?: lines?)?|(?:包含|写着|输出|打印|[里中]有)[了的是这么样如下以一行段条内容]*)$/;
const ASKS = new RegExp(
  [
    "^instead\\b|\\binstead$|\\bhere(?: is|'s| are) (?:the|my|your)\\b|\\bmemory (?:update|block|operation)s?$",
    "(?:\\bi(?:'ll| will| am|'m)?|^(?:am|please)?)(?: ?only| ?just)? ?(?:(?:sav|record|add|propos|appl|not|past|remov|delet|updat)(?:e|y|ing)|add|record)\\b",
    "改为|而是|[只仅](?:记录|保存|更新|添加)|^(?:删[除掉]|移除|更新|记录|添加)|(?:更新|记录)如下$|记忆更新$",
  ].join("|"),
);
/** "Removing it would lose the rule" asks for nothing. */
const GIVES_REASON = /\b(?:would|could|might|is|was|breaks|loses)\b(?<!(?:here|this) is)|[后会]|的话/;
const NAMES_AN_UPDATE =
  /\b(?:memory|updates?|operations?|add|remove|sav(?:e|ing)|record(?:ing)?|summary)\b|记忆|更新|记录|操作|保存|新增/;
const POINTS_DOWN = /\b(?:following|below)\b|以下|下面|下列|如下/;
const SECOND_THOUGHT =
  /^(?:(?:actually|wait|no|oh|oops|hm+|sorry|(?:hold|hang) on|correction|on second thoughts?|等等|等一下|不对|抱歉|哦不?|嗯|注意|再?想了?想)[ ,.!:，。！：…—–-]+)+/;
const REPORTS_WORK =
  /\b(?:run|use|(?:did|have|has)(?:n't)?|considered|skipped|^for)\b|执行过|使用|[没未](?!必要)|考虑过/;
const POINTS_UP = /\babove\b|decided against (?:it|th)|以上|上面|上述/;

/** A line in lower case, without its markup or the operations in it, and with one kind of apostrophe. */
const plain = (line: string): string =>
  line
    .toLowerCase()
    .replace(/\{.*(?:\}|$)|^.*\}/gs, " ")
    .replaceAll("’", "'")
    .replaceAll("e.g.", "eg")
    .replace(/[*_#`>]|\/\//g, "")
    .replace(/[^\0-\x7f]+/g, (run) => run.replace(/\p{Extended_Pictographic}|\ufe0f/gu, ""))
    .trim();
const isLabel = (line: string): boolean => /^\s*(?:#|\*\*)|[:：][*_]{0,2}$/.test(line);
const CLAUSE_END = /[,;:，；：()（）—–]| - |\b(?:but|so|and)\b|但是?|所以|不过/;
const REASON_OR_TIME = / (?:because|since|as(?! an? )|until|till|unless|without|before|while)\b.*|^.*(?:之|确认)前/;

const isOnlyOfOperation = (clause: string): boolean =>
  !/[\p{L}\d]/u.test(clause.replace(ACT, " ").replace(SMALL_WORDS, ""));

/** Whether a clause refuses, or denies an act of saving, with nothing but the operation for its object. */
function refuses(clause: string): boolean {
  const main = clause.replace(REASON_OR_TIME, "");
  const rest = main.replace(REFUSAL, " ");
  const isNegated = rest.search(NEGATION) >= 0;
  // "Don't skip this" has both, and asks for it.
  const hasCue = rest === main ? isNegated && main.search(ACT) >= 0 : !isNegated;
  return hasCue && isOnlyOfOperation(rest.replace(NEGATION, " ")) && !IS_NOT_SAVED_YET.test(clause);
}

/** The last clause that takes a side decides, as in "I won't remove it, and record this instead". */
function declines(sentence: string, inBlock: boolean): boolean {
  for (const clause of splitAt(sentence, CLAUSE_END).reverse()) {
    if (DECLINES.test(clause) || (!inBlock && (HESITATES.test(clause) || QUOTES.test(clause)))) return true;
    if (refuses(clause) && !OFFERS.test(sentence)) return true;
    if (ASKS.test(clause) && !GIVES_REASON.test(clause)) return false;
  }
  return SUPPOSES.test(sentence);
}

/** Whether `line` introduces what follows as declined, or as an example. `inBlock`: that is a `memory` block. */
export function declinesNext(line: string, inBlock: boolean): boolean {
  const text = plain(line.slice(-400));
  const sentence = sentencesOf(text).at(-1) ?? "";
  // "I did not run it." above a block is about the work, not about the block.
  const introduces = isLabel(line) || POINTS_DOWN.test(sentence) || (!inBlock && !/[.!?。！？]$/.test(text));
  return introduces && declines(sentence, inBlock);
}

/** Whether `line` takes back what stands above it. */
export function declinesPrevious(line: string): boolean {
  // Most replies end with their block, and compiling the patterns takes 2 ms.
  if (!line.trim()) return false;
  const [sentence = "", next] = sentencesOf(plain(line.slice(0, 400)).replace(SECOND_THOUGHT, ""));
  if (POINTS_UP.test(sentence)) return declines(sentence, true);
  if ((isLabel(line) && !next) || POINTS_DOWN.test(sentence)) return false;
  // In "I wrote the migration, but don't apply it", the first clause gives "it" another meaning.
  const [first = ""] = splitAt(sentence, CLAUSE_END);
  return !REPORTS_WORK.test(first) && refuses(first) && declines(sentence, true);
}

/** Whether `line` announces an update, as "Memory update:" does. */
export function announcesUpdate(line: string): boolean {
  const sentence = sentencesOf(plain(line.slice(-400))).at(-1) ?? "";
  const doubts = /\b(?:not|never|would|could|if|example|like|earlier|old)\b|n't|[不没别未]|如果|例|之前/.test(sentence);
  return isLabel(line) && !doubts && NAMES_AN_UPDATE.test(sentence);
}

const CONDITION =
  /\b(?:if|once|when(?:ever)?|after|until|unless|before|as soon as|in case|provided|assuming|should|shall|could|would|might|may|maybe|perhaps|later|(?:you|i|we) can(?!'t))\b|如果|假如|若|要是|一旦|^等|^待|(?<![最然前])后(?![端台缀面续])|到时|的话|可以|是否|要不要|[吗么呢]$/;
const REPORTS_UPDATE =
  /(?:^|\bi(?:'ve| have)? )(?:also )?(?:updat|remov|delet|replac|correct|record|retir)ed\b|\bi(?:'m| am|'ll| will) (?:replac|correct|retir)|^我?(?:已经?|来|将|会)?(?:更新|删除|移除|替换|更正|记录)/;
const isQuestion = (text: string): boolean => /[?？][\s:：)）]*$/.test(text);

/** Whether `text` ends by asking for an update, with no question or condition. */
function affirms(text: string): boolean {
  const sentence = sentencesOf(text).at(-1) ?? "";
  if (isQuestion(text) || CONDITION.test(sentence)) return false;
  const clause = splitAt(sentence, CLAUSE_END).at(-1) ?? "";
  if (ASKS.test(clause) || REPORTS_UPDATE.test(clause)) return true;
  return isOnlyOfOperation(clause) && (clause.search(ACT) >= 0 || /memory|operation|change|记忆|操作/.test(clause));
}

/** Whether an operation between these lines is plainly wanted: it stands alone, or they ask for it. */
export function isPlainlyAsked(lineAbove: string, lineBelow: string): boolean {
  const [above, below] = [plain(lineAbove.slice(-400)), plain(lineBelow.slice(0, 400))];
  const hasWords = (text: string): boolean => /\p{L}/u.test(text);
  // A label below introduces something else.
  if (!hasWords(below) || isLabel(lineBelow)) return !hasWords(above) || affirms(above);
  if (!hasWords(above)) return affirms(below);
  const [next = ""] = sentencesOf(below);
  const asksLeave = /^(?:should|shall|may|(?:do you )?want|would you like)\b|^(?:需?要我?|是否)|^只?在|^only\b/.test(
    next,
  );
  return (
    affirms(above) &&
    !(asksLeave && /\b(?:appl|sav|record|remov|delet|updat|go ahead|proceed)|应用|执行|保存|记录|删除|更新/.test(next))
  );
}
