// The words by which a sentence is known to speak of one person, in English and Chinese.

const either = (english: string, chinese: string, flags = "i"): RegExp =>
  new RegExp(
    `\\b(?:${english.trim().split(/\s+/).join("|").replaceAll("_", " ")})\\b|${chinese.trim().split(/\s+/).join("|")}`,
    flags,
  );

/** "Users" and "a user" are a product's, and "we" is the team. */
export const PERSON = either(
  `i(?![/.]\\w) me my myself he she him his her they their
  (?<!\\b(?:an?|each|every|any|per|end|new)\\s)(?:user|developer|maintainer|author|owner|human)(?![-/])`,
  "我(?!们) (?<!其)[他她](?!们) 本人 (?<!每个|每位|所有|部分|新|的)(?:用户|使用者|开发者|维护者|作者|负责人)",
  "gi",
);

/** What a product's user may do, or what happens if they do, is a fact about the product. */
export const SUPPOSITION = either(
  "if when whenever unless whether can may",
  "如果 假如 若 当(?!前) 是否 可以 可(?=[在按通选])",
);

/** Follows a person who is the subject of a sentence about how they are. */
export const STATE = /^(?: (?:am|is|are|was|has|have|had)\b|['’](?:m|re|ve)\b|目前|最近|正?在|[对有患是])/i;

/** Words that a retelling adds, drops or swaps without changing the fact, beyond the stop words of search. */
export const FILLER = either(
  `note[ds]? fyi says? said mention(?:s|ed)? told tells? shared? disclosed confirmed remember reminder currently now still
  recently really very usually always actually personally please us(?:e|es|ed|ing) prefer(?:s|red|ence)? likes? loves?
  wants? favou?rite diagnosed suffers? severe(?:ly)? mild(?:ly)? got years?_old`,
  `注意 备注 另外 提到 提及 表示 告知 透露 自己 目前 现在 正在 最近 一直 总是 通常 平时 严重 非常 比较 使用 喜欢 偏好 偏爱 习惯 倾向于? 希望
  患有 确诊 已经 [的了是在有对很也都还就和与说请用该这位个得着过会要更]`,
  "gi",
);

/** A choice of tool or style, which a project is likely to share. */
export const CHOICE =
  /^\W*(?:(?:always|never|do not|don't|please) )?(?:use|prefer|run|avoid|write)\b|^(?:总是|一律|不要|请)?(?:使用|用(?!户)|优先|避免)/i;

export const PREFERENCE = either("uses? prefers? likes? loves? wants? always never", "用(?!户) 喜欢 偏好 习惯 希望");

/** Private matters. Two sentences on one of these are about the same thing, whatever their words or language. */
export const PRIVATE_MATTERS = [
  either("allerg\\w+ intoleran\\w+ co?eliac", "过敏 不耐受"),
  either("adhd attention_deficit", "多动症 注意力?缺陷"),
  either("autis\\w+ asperger\\w*", "自闭症 孤独症"),
  either("dyslexi\\w+", "阅读障碍"),
  either("colou?r.?blind\\w*", "色盲 色弱"),
  either("deaf hard_of_hearing", "失聪 听障 听力障碍"),
  either("depress(?:ed|ion) anxiety bipolar therapy therapist burn.?out insomnia", "抑郁 焦虑 双相 心理咨询 失眠"),
  either("diabet\\w+ insulin", "糖尿病 胰岛素"),
  either("cancer chemo\\w* tumou?r", "癌 化疗 肿瘤"),
  either("asthma\\w* epilep\\w+ migraines? hiv hypertension", "哮喘 癫痫 偏头痛 艾滋 乙肝 高血压"),
  either("medication surgery hospital\\w* sick_leave", "吃药 服药 手术 住院 病假"),
  either("pregnan\\w+ [mp]aternity ivf", "怀孕 备孕 产假"),
  either("divorc\\w+", "离婚"),
  either("wife husband spouse girlfriend boyfriend married", "妻子 老婆 丈夫 老公 女朋友 男朋友 已婚"),
  either("daughters? sons? kids? child(?:ren)? toddler", "女儿 儿子 孩子"),
  either("gay lesbian bisexual transgender queer", "同性恋 双性恋 跨性别"),
  either("muslim christian jewish buddhist hindu catholic atheist", "穆斯林 基督徒 信佛 佛教徒"),
  either("vegan vegetarian", "素食 吃素"),
  either(
    "interviewing job.(?:hunt|search|interview|offer)\\w* (?:new|another)_job resign(?:s|ed|ing)?",
    "面试 跳槽 找工作 求职 离职 辞职",
  ),
  either("salary mortgage in_debt bankrupt\\w*", "工资 薪水 [年月]薪 房贷 欠债"),
];
