/** What programs say when something is wrong. */
export const FAILURE =
  /(?:error|exception|warning)s?\b|\b(?:err|warn|fail(?:s|ed|ure|ing)?|fatal|panic(?:ked)?|abort(?:ed)?|cannot|\w+n['’]t|unable|not|no|denied|refused|rejected|forbidden|invalid|illegal|bad|un(?:known|expected|defined|supported|resolved|recognized|authorized|available|handled|caught|reachable|satisfied)|missing|mismatch|incompatible|insufficient|duplicate|conflict(?:s|ing)?|violat\w+|exceed\w+|exhausted|expired|time(?:d )?out|too|already|out of|overflow|(?:dead)?locked|deadlock|killed|crash\w*|fault|corrupt\w*|broken|reset|closed|lost|deprecated|must|required)\b|错误|出错|失败|异常|无法|不能|不可|不存在|不足|不匹配|不正确|不合法|不支持|不允许|未找到|找不到|超时|超过|超出|拒绝|无效|非法|缺少|过期|重复|冲突|频繁|已存在/gi;

export const hasFailure = (text: string): boolean => text.search(FAILURE) >= 0;

const FILLERS = new Set(
  `a an the is are was were be been being it its this that these of to in on at by for from with without as and or but
  if when then than so do does did has have had can could may will would should you we they there any all only just
  after before use uses used run runs running new file files line test tests not cannot error errors exception warning fail fails
  failed failure`.split(/\s+/),
);

/** A word that any two messages may share. */
export const isFiller = (word: string): boolean => FILLERS.has(word.toLowerCase());
