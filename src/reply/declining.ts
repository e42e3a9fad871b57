// How a model says that the operation beside its words is not one that it asks for.
import { sentencesOf } from "./phrases.js";

const VERB =
  "(?:appl(?:y|ied)|chose[n]?|sav|record|stor|propos|send|sent|submit|emit|includ|add|remov|delet|updat|writ|execut|run|do|mak|us|need|suggest|recommend|persist)(?:e|ed|ted|ing|ting|ning)?";
const NOT =
  "(?:not|never|won't|(?:would|do|did|should|is|are|was|were)n't|no need to|against|off on|refrain(?:ed|ing)? from)(?: (?:be|been|being|to|going|actually|really|want|need|recommend|suggest|plan|intend|for))*";
const REJECTED =
  "(?:against|avoid|no need for|reject(?:ed|ing)?|declined?|declining|discard(?:ed|ing)?|abandoned|skip(?:ped|ping)?|ruled out|(?:left|leaving|leave)(?: \\w+){0,2} out|withdrawn?|withdrew|(?:held|holding) (?:back|off(?: on)?)|considered|thought about|tempted|ignore|disregard|(?:be|was) (?:wrong|a mistake|a bad idea))";
/** Words that can only mean the operation itself. In "decided not to add Redis", the model is telling a fact. */
const ITSELF =
  "it|this|that|these|those|them|either|the|an?|following|next|above|below|ones?|op(?:eration)?s?|changes?|updates?|removal|deletion|block|lines?|edits?|proposals?|option|alternatives?|for|now|here|today|to|in|memory|after|all|on|purpose|deliberately";
/** What may come before the refusal. After "you", "we" or "the build", it is about the project. */
const LEAD = `^(?:(?:${ITSELF}|i|i'm|i've|i'd|i'll|here's|am|is|are|was|were|been|have|has|had|do|did|will|would|should|must|what|which|please|also|then|end|rather|better|chose|opted|decided|advise|recommend|hold|holding|\\w+ly) )*`;
const END = `(?: (?:${ITSELF}|entry|entries))*(?:$| (?:because|since|as|until|unless|without)\\b)`;
const ZH_VERB = "(?:执行|应用|采用|采纳|保存|记录|提交|写入|添加|加入?|删[除掉]?|移除|更新|提议|发送|使用|这[么样]做)";
const ZH_NOT = "(?:[不别勿未]|无需|没有?(?:必要)?)(?:建议|推荐|打算|准备|应该|需要|[会要应再予必用去被])*";
const ZH_ITSELF =
  "[这那该此它的了个条些项们是有]|以下|下面|下列|如下|上面|以上|上述|操作|内容|修改|改动|更新|条目|记忆|方案|做法";
const ZH_LEAD = `^(?:${ZH_ITSELF}|[我请先暂也就还已经被将并时千万]|最[终后]|决定|目前|现在|建议|因此)*`;

const DECLINES = new RegExp(
  [
    `${LEAD}(?:${NOT}(?: ${VERB})|won't|didn't|decided not to|${REJECTED})${END}`,
    `${ZH_LEAD}(?:${ZH_NOT}${ZH_VERB}|不建议|不推荐|不需要|放弃|否决|撤回|作废|忽略|跳过|考虑过)(?:${ZH_ITSELF})*$`,
    "^(?:for example|for instance|eg|(?:as an |an |bad |wrong )?example(?: only)?)$|(?:is|'s|just|only) an (?:example|illustration)\\b",
    "\\b(?:format|syntax) (?:is|looks like)(?: this| as follows)?$|^an? .*\\b(?:operation|block) (?:looks|would look) like",
    "^(?:you|one) (?:would|could) (?:write|send)\\b|^if (?:you|we|i) had\\b|^only if you\\b|\\bi would have (?:sent|written|proposed)",
    "^(?:例如|比如|举例|举个例子|(?:错误|格式)?示[例范](?:如下)?)$|(?:[只仅]是|仅为|仅作)(?:一?个)?(?:示例|例子|演示)|格式(?:如下|是|为)$",
    "^我?(?:原本|本来)(?:想|打算)(?:删除|提交|执行|添加)?$",
  ].join("|"),
);
/** Enough for an operation outside a `memory` block, which the model has not marked as meant. */
const HESITATES = new RegExp(
  [
    `\\bi(?:'m| \\w+){0,2} ${NOT} (?!us|run|need)${VERB}\\b|\\bi(?: \\w+)? (?:could(?! not|n't)|might|considered \\w+ing|thought about|almost|nearly|was going to|would have)\\b`,
    "\\bi(?:'ve)?(?: \\w+)? decided against \\w+ing\\b|^if you (?:ever |really )?(?:want|wanted|like|prefer|decide|change)|\\blooks? like$|^(?:you|earlier you) (?:wrote|sent|pasted)",
    `(?:我|^)[暂先也就还决定]*${ZH_NOT}(?!使用)${ZH_VERB}|[本原]来?(?:想|打算|可以)|考虑过|^如果你?(?:想|要|以后|将来|确实)`,
  ].join("|"),
);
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
const POINTS_UP = /\babove\b|decided against (?:it|th)|以上|上面|上述/;

/** A line in lower case, without its markup or the operations in it, and with one kind of apostrophe. */
const plain = (line: string): string =>
  line
    .toLowerCase()
    .replace(/\{.*(?:\}|$)|^.*\}/gs, " ")
    .replaceAll("’", "'")
    .replaceAll("e.g.", "eg")
    .replace(/[*_#`>]|\/\/|\p{Extended_Pictographic}|\ufe0f/gu, "")
    .trim();
const isLabel = (line: string): boolean => /^\s*(?:#|\*\*)|[:：][*_]{0,2}$/.test(line);

/** The last clause that takes a side decides, as in "I won't remove it, and record this instead". */
function declines(sentence: string, inBlock: boolean): boolean {
  const clauses = sentence.split(/[,;:，；：()（）—]| - |\b(?:but|so|and)\b|但是?|所以/).map((clause) => clause.trim());
  for (const clause of clauses.reverse()) {
    if (DECLINES.test(clause) || (!inBlock && HESITATES.test(clause))) return true;
    if (ASKS.test(clause) && !GIVES_REASON.test(clause)) return false;
  }
  return false;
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
export function declinesPrevious(line: string, inBlock: boolean): boolean {
  const text = plain(line.slice(0, 400));
  const sentence = sentencesOf(text)[0] ?? "";
  if (POINTS_UP.test(sentence)) return declines(sentence, true);
  const isAboutNext = !/[.!?。！？)）]$/.test(text) || POINTS_DOWN.test(sentence);
  const isAboutWork = /\b(?:run|use)\b|执行过|使用/.test(sentence);
  return !inBlock && !isAboutNext && !isAboutWork && declines(sentence, true);
}

/** Whether `line` announces an update, as "Memory update:" does. */
export function announcesUpdate(line: string): boolean {
  const sentence = sentencesOf(plain(line.slice(-400))).at(-1) ?? "";
  const doubts = /\b(?:not|never|would|could|if|example|like|earlier|old)\b|n't|[不没别未]|如果|例|之前/.test(sentence);
  return isLabel(line) && !doubts && NAMES_AN_UPDATE.test(sentence);
}
