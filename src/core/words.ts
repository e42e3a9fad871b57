import { CJK_LETTERS } from "./text.js";

const LETTER = "A-Za-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\uff10-\\uff19\\uff21-\\uff3a\\uff41-\\uff5a";
const WORD = new RegExp(
  `([${CJK_LETTERS}\\u3005]+)|([${LETTER}]+(?:\\+\\+|#(?![${LETTER}]))?)(?:['’](s|t|d|m|ll|re|ve)\\b)?`,
  "g",
);

export interface WordVisitor {
  /** CJK text has no spaces, so it comes as whole runs. */
  cjk(run: string, start: number): void;
  /** `ending` is what follows the apostrophe of a contraction. */
  word(word: string, start: number, ending?: string): void;
}

/** The one tokeniser. Punctuation only ever separates, so paths and identifiers come apart. */
export function visitWords(text: string, visitor: WordVisitor): void {
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    if (match[1]) visitor.cjk(match[1], match.index);
    else visitor.word(match[2] as string, match.index, match[3]);
  }
}
