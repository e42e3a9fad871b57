// Entries are typed as notes, not as Markdown, so a mark counts only where it cannot be part of a range, glob or name.
import { Lexer, type Token, Tokenizer, type Tokens } from "marked";

/** Inline parsing is quadratic on some texts. */
const LONGEST_RENDERED = 10_000;

/** Each is tried on the text from the mark on, and looks behind it. Chinese has no spaces around bold text. */
const STRONG =
  /(?:(?<![\w/.*])|(?=\*+[^\0-\x7f]))(\*{2,3})(?![\s*/])(.+?)(?<![\s*/])\1(?:(?![\w/*]|\.\w)|(?<=[^\0-\x7f]\1))/sy;
const ITALIC = /(?<![\p{L}\p{N}_/.*])([*_])(?=[\p{L}\p{N}[])([^*_]+)(?<![\s/])\1(?![\p{L}\p{N}_/*]|\.\w)/uy;

class NoteTokenizer extends Tokenizer {
  /** `masked` is the whole paragraph, with its code and links blanked out. */
  override emStrong(source: string, masked: string): Tokens.Em | Tokens.Strong | undefined {
    for (const pattern of [STRONG, ITALIC]) {
      pattern.lastIndex = masked.length - source.length;
      const [whole, mark] = pattern.exec(masked) ?? [];
      if (!whole || !mark) continue;
      const [type, width] = pattern === STRONG ? (["strong", 2] as const) : (["em", 1] as const);
      const raw = source.slice(0, whole.length);
      const text = raw.slice(width, -width);
      return { type, raw, text, tokens: this.lexer.inlineTokens(text) };
    }
    return undefined;
  }

  override del(source: string, masked: string, before = ""): Tokens.Del | undefined {
    const isRange = /\d/.test(before);
    return source.startsWith("~~") && !isRange ? super.del(source, masked, before) : undefined;
  }
}

/** Nothing for a text that has to be shown plain. */
export function lex(text: string): Token[] | undefined {
  if (text.length > LONGEST_RENDERED) return undefined;
  try {
    return Lexer.lex(text, { gfm: true, breaks: true, tokenizer: new NoteTokenizer() });
  } catch {
    // Nested too deep for the stack.
    return undefined;
  }
}
