// What models write in place of content, and around it.

export const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));
export const splitAt = (text: string, separator: RegExp): string[] =>
  text.split(separator).flatMap((part) => part.trim() || []);
export const sentencesOf = (text: string): string[] => splitAt(text, /[.!?](?=\s|$)|[。！？\n]/);

const SAYS_UNCHANGED =
  /unchanged|\bnothing (?:changed|new)|\bcarr(?:y|ies|ied) over|\bsee above|^etc$|[不未][變改]|无需|无新增|相同|一致|沿用|赘述|unmodified|untouched|\bsame\b|\bno (?:\w+ )?(?:changes?|updates?)|not changed|as (?:before|above|is|previously)|omitted|truncated|elided|\bsnip|\bditto|不变|未变|未改|[无没]有?(?:变|改|更新|修改)|同[上前]|省略|(?<![策战忽粗侵简])略$|保持原|照旧|如前|原样|変更なし|変更ありません|同じ/i;
/** All that "the rest is unchanged" is made of. A line with any other word is a fact. */
const ELISION_WORDS = setOf(`the a an of this that these those all everything else other others rest remaining remainder
  existing previous previously prior earlier original old above below before section sections file document entry
  entries item items bullet bullets point points line lines content contents note notes list text memory here there
  remain remains stay stays is are was were be has have been kept keep left leave as same unchanged unmodified untouched
  omitted truncated elided snip snipped for brevity no not change changes changed update updates new further more to in
  from and it they etc ditto go goes continue continues preserved retained exactly needed overview convention
  conventions progress known issue issues summary last session nothing version carry carries carried over see time`);
const CJK_ELISION_WORDS =
  /其餘|不變|无需|新增|(?:上一?个?|之前的?|先前的?|原)版本?|上次|本次|不再|赘述|沿用|未作|其余|其他|其它|剩余|余下|以下|以上|上述|此处|这里|本节|该节|本|该|此|章节|部分|内容|条目|记录|各项|原有|已有|现有|之前|先前|原来|原文|保持|维持|保留|不变|未变|变化|变动|变更|改动|修改|更改|更新|省略|照旧|原样|相同|一致|没有|约定|进度|问题|摘要|概况|同上|同前|如前|[从略无未均都与和的暂仍已条项]|残り|以降|なし|ありません|同じ|変更|は/g;

/** Unlike with `visitWords`, any other symbol stays in its word, so that a line with code in it is a fact. */
const SEPARATORS = /[\s\d.,:;!()[\]<>…—–*_'’"/（）【】，。：；、-]+/;

/** A short line that is all in brackets. Whatever its language, it is a remark on the text and no fact. */
export const isAside = (text: string): boolean =>
  /^[*_`]*[[(（【][^[\]()（）【】`:：]{2,100}[\])）】][*_`]*[.。]?$/.test(text) && !/^\[[0-9a-f]{6,12}\]$/.test(text);

/** Whether a line stands for text that the model left out. "The API is unchanged since v2" is a fact, not this. */
export function isElision(line: string): boolean {
  if (line.length > 200) return false;
  const body = line
    .trim()
    .replace(/^(?:[-*+•]|\d+\.|\/\/)\s+/, "")
    .replace(/^<!--(.*)-->$/, "<$1>")
    .replace(/^[*_`]+|[*_`]+$/g, "");
  if (body.length > 120) return false;
  if (/^[[(（【]?\s*(?:\.{3,}|…+|⋯+|⋮|。{3,})\s*[\])）】]?$/.test(body)) return true;
  const isSetOff = isAside(body) || /^<?\s*(?:\.{3}(?![a-z])|…)/.test(body) || /^<(?![\w/-]+>)[^<>]*>$/.test(body);
  const words = body.toLowerCase().replace(CJK_ELISION_WORDS, " ").split(SEPARATORS).filter(Boolean);
  const isAllFiller = words.every((word) => ELISION_WORDS.has(word) || (isSetOff && word === "code"));
  const bare = body.replace(/[.…()[\]（）【】]/g, "").trim();
  return SAYS_UNCHANGED.test(bare) ? isSetOff || isAllFiller : isSetOff && isAllFiller;
}

/** Splits "Conventions (unchanged)" into its two parts. */
export function trailingElision(text: string): { rest: string; elided: boolean } {
  const [tail, inside = ""] = /[[(（]([^[\]()（）\n]{1,60})[\])）][*_.。]*$/.exec(text) ?? [];
  if (!tail || !SAYS_UNCHANGED.test(inside) || !isElision(inside)) return { rest: text, elided: false };
  return { rest: text.slice(0, -tail.length).replace(/[*_]$/, "").trimEnd(), elided: true };
}

/** Stands in for an empty section. */
export const isPlaceholder = (text: string): boolean =>
  /^[*_([（]*(?:(?:none|nothing|no)(?: (?:yet|so|far|known|open|current|currently|at|this|the|time|moment|for|now|to|report|entries|items|issues|recorded))*|n\/a|tbd|empty|(?:目前)?暂?[无没]有?(?:已知|内容|记录|问题|项目记忆)*|空)[.。]?[*_)\]）]*[.。]?$/i.test(
    text,
  );

const NEGATION = /\b(?:no|none|nothing|not|never|nil|without)\b|[无没未不]/;
const NEWS =
  /\b(?:nothing|none|anything|much|new|news|report|updates?|changes?|progress|issues?|problems?|conventions?|decisions?|entries|items|notes?|additions?|additional|further|developments?|applicable|activity|pitfalls|bugs|blockers)\b|新|变|进展|问题|内容|约定|[要得可需]记|补充|汇报|报告|改动|事项|什么|决定|适用|涉及/;
/** Likewise for "nothing new to report", which has other verbs and nouns. */
const REPORTING_WORDS = setOf(`no none nothing not nil new news further additional other else more major notable
  noteworthy significant substantial relevant important particular special much really anything any to of in on for from
  at during since as so far yet now this that the a an there here it i we s ve is are was were has have had been be
  being did report reported reporting add added note noted notes record recorded recording mention mentioning update
  updated updates change changed changes save saving remember remembering share say see worth needed needs need required
  necessary found find identified discovered encountered encounter observed noticed came come up arose emerged surfaced
  raised made make established agreed decided introduced discussed happened occurred known open outstanding progress
  issue issues problem problems pitfalls bugs blockers convention conventions decision decisions entry entries item
  items addition additions development developments information info findings activity summary overview memory section
  session conversation chat discussion turn round time today last previous current currently present moment point stage
  applicable or and all quiet front area week good still thing things fact facts learned context capture captured flag
  log highlight comes mind ran run into work completed done`);
const CJK_REPORTING_WORDS =
  /[本这此][一]?[次轮节回]|上次|此处|这里|今天|今日|目前|当前|暂时|现在|截至|至今|期间|以来|对话|会话|讨论|交流|章节|部分|方面|没有|发现|出现|遇到|产生|形成|达成|取得|发生|新增|增加|添加|任何|什么|其[他它]|更多|额外|特别|明显|重要|重大|实质性?|值得|需要|可以|可供|已知|相关|问题|进展|进度|内容|约定|决定|决策|变化|变更|变动|改动|更新|修改|记录|记忆|补充|汇报|报告|说明|事项|条目|信息|情况|摘要|适用|踩坑|一提|一切正常|结论|东西|涉及|本周|[无没未暂尚并也还均都新的可需中里啥有见或和与及了坑自这记]|不(?=需|适用)|(?<!不)要/g;

/** Whether a line only says that there is nothing to report. "No tests cover refunds" names something, so it is a fact. */
export function saysNothingNew(line: string): boolean {
  if (line.length > 160) return false;
  const text = line
    .toLowerCase()
    .replace(/_|\bn\/a\b/g, "")
    .replace(/\bdo(?:n['’]t| not) have\b/g, "have no")
    .replace(/n['’]t\b/g, " not");
  // In "Changes are not recorded", the negation comes after its subject, and the sentence is a fact.
  const negation = text.search(NEGATION);
  if (negation < 0 || !NEWS.test(text.slice(negation))) return false;
  const words = text.replace(CJK_REPORTING_WORDS, " ").split(/[\s.,:;!()[\]…—–*_'’（）【】，。：；、！-]+/);
  return words.every((word) => !word || REPORTING_WORDS.has(word));
}

const EMPTY_REPORT =
  /^(?!.*\b(?:(?:is|are) \w+ed|log)\b).*(?:\b(?:new|further|to (?:report|add|note|record|save|remember|update)|\w*worthy?|(?:this|last) session)\b|新|变化|[要得可需]记|补充|汇报)/i;
/** Stricter, for a text that a model asked to store: "Nothing is saved" and "No known issues" may be facts. */
export const isEmptyReport = (text: string): boolean =>
  /^(?:none|n\/a|no (?:updates?|changes?)|暂?无)[.。]?$/i.test(text) ||
  (saysNothingNew(text) && EMPTY_REPORT.test(text));

/** What a chat window says when a reply ran out of room. */
export const saysItStopped = (text: string): boolean =>
  /continue generating|max(?:imum)? (?:output )?(?:length|tokens)|(?:response|output|message) (?:was |is )?(?:truncated|interrupted|cut off)|继续生成|已停止|长度(?:上限|限制)/i.test(
    text.slice(0, 200),
  );

/** Addresses the user, as the end of a reply does. */
export const isChatter = (line: string): boolean =>
  /^(?:let me know|(?:please )?(?:tell me|feel free)|would you like|do you want|want me to|shall i|should i|if you(?:'d|’d| would| need| want)|i hope|hope (?:this|that)|anything else|is there anything|happy to|i(?:'ve|’ve| have)? (?:added|updated|kept|removed|left)|如需|如有|如果[你您还有需]|若[需有]|希望[这对能]|还有什么|还需要|需要我|请告诉我|以上[是就为]|我已)/i.test(
    line,
  );
