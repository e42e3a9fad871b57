// How a model says that the operation beside its words is not one that it asks for.

const VERB =
  "(?:appl(?:y|ied)|sav|record|stor|propos|send|sent|submit|emit|includ|add|remov|delet|updat|writ|execut|run|do|mak|us|suggest|recommend|persist)(?:e|ed|ted|ing|ting|ning)?";
const NOT =
  "(?:^not|^never|won't|(?:will|would|do|did|should|must|am|'m|is|are|was|were|rather|better) not|(?:would|do|did|should)n't|not to|no need to|against|off on|refrain(?:ed|ing)? from)(?: (?:be|been|being|to|going|actually|really|want|need|recommend|suggest|plan|intend|for))*";
const REJECTED =
  "(?:(?:decided|advise|recommend|opted) against|decided not to|reject(?:ed|ing)?|declined?|declining|discard(?:ed|ing)?|skip(?:ped|ping)?|ruled out|(?:left|leaving|leave)(?: \\w+){0,2} out|withdrawn?|withdrew|(?:held|holding) (?:back|off)|considered|thought about|was tempted|ignore|disregard)";
/** Words that can only mean the operation itself. In "decided not to add Redis", the model is telling a fact. */
const ITSELF =
  "(?: (?:it|this|that|these|those|them|either|the|following|next|above|below|ones?|op(?:eration)?s?|changes?|updates?|entry|entries|removal|deletion|block|lines?|edits?|ideas?|proposals?|options?|alternatives?|for|now|here|today|to|in|memory|after|all|on|purpose|deliberately))*(?:$| (?:because|since|as|until|unless|without)\\b)";
const ZH_VERB = "(?:执行|应用|采用|采纳|保存|记录|提交|写入|添加|加入|删除|移除|更新|提议|发送|使用|这[么样]做)";
const ZH_NOT =
  "(?:[不别勿]|无需|没有?必要|没有?(?=采)|未(?=采|执行|应用))(?:建议|推荐|打算|准备|应该|需要|[会要应再予必用去被])*";
const ZH_ITSELF =
  "(?:[这那该此它的了个条些项们]|以下|下面|下列|如下|上面|以上|上述|操作|内容|修改|改动|更新|条目|记忆|方案|做法|是|有)*$";

const DECLINES = new RegExp(
  [
    `\\b(?:${NOT} ${VERB}|${REJECTED})${ITSELF}`,
    `(?:${ZH_NOT}${ZH_VERB}|不建议|不推荐|放弃|否决|撤回|作废|忽略|跳过|考虑过)${ZH_ITSELF}`,
    "^(?:for example|for instance|eg|(?:as an |an |bad |wrong )?example(?: only)?)$|(?:is|'s|just|only) an (?:example|illustration)\\b",
    "\\b(?:format|syntax) (?:is|looks like)(?: this| as follows)?$|^an? .*\\b(?:operation|block) (?:looks|would look) like",
    "^(?:例如|比如|举例|举个例子|(?:错误|格式)?示例(?:如下)?)$|(?:[只仅]是|仅为|仅作)(?:一?个)?(?:示例|例子|演示)|格式(?:如下|是|为)$",
  ].join("|"),
);
/** Enough for an operation outside a `memory` block, which the model has not marked as meant. */
const HESITATES = new RegExp(
  [
    `\\bi(?: \\w+){0,2} ?${NOT} ${VERB}\\b|\\bi(?: \\w+)? (?:could|might|considered|thought about|almost|nearly|was going to|would have)\\b`,
    "\\bi(?:'ve)?(?: \\w+)? decided against \\w+ing\\b|^if you (?:ever |really )?(?:want|wanted|like|prefer|decide|change)|\\blooks? like$|^(?:you|earlier you) (?:wrote|sent|pasted)",
    `(?:我|^)[暂先也就还决定]*${ZH_NOT}${ZH_VERB}|[本原]来?(?:想|打算|可以)|考虑过|^如果你?(?:想|以后|将来|确实)`,
  ].join("|"),
);
const ASKS =
  /^(?:instead|only)\b|\binstead$|\bhere(?: is|'s| are) (?:the|my|your)\b|(?:\bi(?:'ll| will| am|'m)?|^)(?: only| just)? ?(?:sav|record|add|propos|appl|not)(?:e|y|ing)\b|\bmemory (?:update|block|operation)s?$|改为|而是|[只仅](?:记录|保存|更新|添加)|(?:更新|记录)如下$|记忆更新$/;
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
const sentencesOf = (text: string): string[] => text.split(/[.!?](?: |$)|[。！？]/).filter((part) => part.trim());

/** The last clause that takes a side decides, as in "I won't remove it, and record this instead". */
function declines(sentence: string, inBlock: boolean): boolean {
  const clauses = sentence.split(/[,;:，；：()（）—]| - |\b(?:but|so|and)\b|但是?|所以/).map((clause) => clause.trim());
  for (const clause of clauses.reverse()) {
    if (DECLINES.test(clause) || (!inBlock && HESITATES.test(clause))) return true;
    if (ASKS.test(clause)) return false;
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
  const text = plain(line.slice(-400));
  const sentence = sentencesOf(text).at(-1) ?? "";
  const doubts = /\b(?:not|never|would|could|if|example|like|earlier|old)\b|n't|[不没别未]|如果|例|之前/.test(sentence);
  return (
    isLabel(line) &&
    !doubts &&
    /\b(?:memory|updates?|operations?|add|remove|sav(?:e|ing)|record(?:ing)?|summary)\b|记忆|更新|记录|操作|保存|新增/.test(
      sentence,
    )
  );
}
