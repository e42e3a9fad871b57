/** Phrases with a hard word in them that command nothing. */
const NO_RULE =
  /\b(?:must(?: not)? have (?:been|had|\w+ed)|(?:as|not|n['’]t|almost|nearly) always|never mind|(?:was|were|has|have|had|is|are|gets?) (?:never|always) (?:been|worked|seen|happened|reproduced))\b|(?:不是|并非|并不|不|未|非)(?:必须|必須|一定要|总是|始终)|不得[不已]|要不要|不要紧|不准确|绝不是/gi;
const HARD =
  /(?<![\w./-])(?:never|always|must|mustn['’]t|shall|forbidden|prohibited|mandatory|not allowed|under no circumstances|on no account)(?![\w/-]|\.\w)|(?:^|[.!:;,—(] ?|\bplease |\bbut |\band )[\s*_>-]*(?:do not|don['’]t)\b(?! (?:need|have to|know|worry))|必须|必須|禁止|严禁|嚴禁|务必|務必|切勿|请勿|不得|不要|不准|不许|不允许|不可以|[绝决]不|绝对不|永远不|一律|一定要|始终/im;

/** Whether `text` forbids or demands something outright, unlike advice or a report. Code says neither. */
export const isHardRule = (text: string): boolean =>
  HARD.test(text) && HARD.test(text.replace(/(`+)[^`]*\1/g, "_code_").replace(NO_RULE, " _ "));
