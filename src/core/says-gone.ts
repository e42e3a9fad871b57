/** Stands for another name or path, so that a list of them shares one verb. */
const OTHER = /`[^`]*`|--[\w-]+|\w*(?:[a-z][A-Z]|\w[_./]\w)[\w./-]*(?:\(\))?/g;
const AND = `(?:,? ?(?:and|or|nor|和|与|及|以及|或|或者) ?|[,、/] ?)`;
const KIND =
  "(?:flag|option|helper|function|method|class|variable|var|env|environment|script|target|file|folder|directory|module|setting|hook|command|parameter|field|constant)s?";
const KIND_ZH =
  "(?:这个|这些)?(?:函数|方法|参数|选项|环境变量|变量|脚本|文件|目录|命令|字段|配置项?|模块|接口|常量|开关|类)?";

const REMOVED = "removed|deleted|dropped|retired|deprecated|renamed|replaced|superseded|banned|forbidden|prohibited";
const REMOVED_ZH = "删除|删掉|删|移除|去掉|废弃|废除|弃用|停用|淘汰|下线";

const BEFORE = new RegExp(
  String.raw`(?:\b(?:${REMOVED}|replaces|supersedes|rid of|formerly|previously|used to be|no longer|no more|no|` +
    `instead of|rather than|in place of|avoid|stop(?:ped)?|never|not|don['’]t|old|former(?: \\w+)?|legacy|` +
    `(?:moved|migrated|switched|changed|renamed)(?: away)? (?:from|off))` +
    `(?: (?:the|any|a|an|old|legacy|unused|called|named|us(?:e|es|ing)|call|calling|import|add|set|pass|run|reads?|needs?|supports?|have|has|back|bring|re-?introduce|re-?add|${KIND})){0,4}:?` +
    `|(?:${REMOVED_ZH}|禁止|严禁|不要|不准|不得|不能|(?<![分区识级类特个性])别|勿|不再|不用|避免|而不是|而非|取代|替代|代替|没有|旧的?|原来的|原先的|原名)` +
    `(?:了|再|使用|用|调用|引入|添加|设置|运行|支持|需要|读取|有|旧的){0,3}${KIND_ZH}) ?(?:§ ?${AND})*$`,
  "i",
);
const AFTER = new RegExp(
  `^ ?(?:${AND}§ ?)*(?:(?:, etc\\.)?\\) )?(?:(?:${KIND} ){0,2}\\(?(?:(?:was|were|is|are|has|have|had|been|being|got|now|long|since|both|all) ){0,4}` +
    `(?:${REMOVED}|gone|obsolete|unused|phased out|became|no longer (?:exists?|used|supported|available|read|needed|works?)|(?:does not|doesn['’]t) exist|(?:must|should) (?:not|never) be used)\\b` +
    `|is now (?:called |named )?§|(?:→|->) ?§` +
    `|${KIND_ZH}(?:现在|现|都|均|早|已经?|被){0,4}(?:${REMOVED_ZH}|改名|更名|重命名|不再(?:使用|存在|支持)|不存在|禁止使用|不要再用|没有了|` +
    `(?:改为|改成|改用|换成|替换为|替换成) ?§|由? ?§ ?(?:取代|替代|代替)))`,
  "i",
);

/** The text itself says that the thing at this place is gone, renamed or banned, as in "Removed legacy.js". */
export function saysItIsGone(text: string, { start, end }: { start: number; end: number }): boolean {
  const simplify = (part: string): string => part.replace(OTHER, "§").replaceAll("*", "").replace(/\s+/g, " ");
  const before = text.slice(Math.max(0, start - 160), start).replace(/(?<![\w)])`?(?:\.\/)?$/, "");
  const after = text.slice(end, end + 160).replace(/^(?:\(\)|\/)?`?/, "");
  return BEFORE.test(simplify(before)) || AFTER.test(simplify(after));
}

const CHANGE_WORD =
  /\b(?:was|were|had|did|been)(?:n['’]t)?\b|\b(?:used to|no longer|now|formerly|previously|originally|earlier|old|legacy|instead|replaces|supersedes|gone|split|took|made|broke|ran|went|became|got|threw|kept|held|left|lost|gave|wrote|rewrote|hung)\b|→|->/i;
/** A verb in the past, but not "is cached" or "the shared client". */
const PAST_VERB =
  /(?<!\b(?:is|are|be|gets?|stays?|the|an?|its|each|every)(?: (?:not|never|always|only|\w+ly))? |[\w-])[a-z]+[a-df-z]ed\b/i;
const CHANGE_WORD_ZH =
  /(?<![为除])了|曾|原[来先本名]|以前|之前|此前|过去|旧|已|现在|不再|改[为成用名]|换[成为用掉]|[替取]代|替换|重命名|更名|重构|[删去]掉|移除|废弃|弃用|拆[成分为]|并入|迁[移到]|太|所以|因此|于是|导致/;

/** The text may tell of a change or of what was before, as in "`loadUser` was slow". It errs on the side of yes. */
export function tellsOfChange(text: string): boolean {
  const prose = text.replace(OTHER, "§");
  return CHANGE_WORD.test(prose) || PAST_VERB.test(prose) || CHANGE_WORD_ZH.test(prose);
}

/** Only at either end of a heading: "Handling deleted users" is about today's code. */
const PAST_WORD = `(?:${REMOVED}|obsolete|deprecations|no longer (?:used|supported|exists?))`;
const PAST = new RegExp(
  String.raw`^\W*${PAST_WORD}\b|\b${PAST_WORD}(?: in v?[\d.]+)?\W*$|` +
    String.raw`\b(?:change ?log|release notes|breaking changes|(?:migrating|upgrading) from|(?:migration|upgrade) guide)\b|` +
    String.raw`^\W*(?:(?:do not|don['’]t|never) use|before|old|v?\d+\.\d+\.\d+\b.*)\W*$|` +
    `已(?:${REMOVED_ZH})|废弃|弃用|禁止使用|不再(?:使用|支持)|更新日志|变更记录|迁移指南|升级指南`,
  "i",
);

/** A heading, or the line that leads into a list, says that what follows is gone or banned. */
export const tellsOfThePast = (text: string): boolean => PAST.test(text);
