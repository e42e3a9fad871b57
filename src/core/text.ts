/** Han, kana and Hangul, as the inside of a character class. */
export const CJK_LETTERS = "\\u3040-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff";

const CJK_RUN = new RegExp(`[${CJK_LETTERS}\\u3000-\\u303f\\uff00-\\uffef]+`, "g");
const TERMINAL_CONTROL =
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** `text` without anything that a terminal would obey. */
export const printable = (text: string): string => text.replace(TERMINAL_CONTROL, "");

/** One UTF-16 unit as a JSON escape. */
export const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const hasCjk = (text: string): boolean => text.search(CJK_RUN) >= 0;

/** One token for each CJK character or four others. */
export function estimateTokens(text: string): number {
  const others = text.replace(CJK_RUN, "").length;
  return text.length - others + Math.ceil(others / 4);
}

/** Over about 50 Chinese characters or 30 words, or the like in a mix. */
export function isLong(text: string): boolean {
  const cjk = text.length - text.replace(CJK_RUN, "").length;
  const words = text.replace(CJK_RUN, " ").match(/[\w\u00c0-\u1fff]\S*/g)?.length ?? 0;
  return cjk / 50 + words / 30 > 1;
}

/** The start of what someone gave, in quotes, for a message. */
export const quote = (text: string): string => JSON.stringify(text.slice(0, 40));

/** The start of `text` on one line. */
export function excerpt(text: string, length = 100): string {
  const characters = Array.from(
    text
      .slice(0, length * 4)
      .replace(/\s+/g, " ")
      .trim(),
  );
  const isWhole = characters.length <= length && text.length <= length * 4;
  return isWhole ? characters.join("") : `${characters.slice(0, length - 1).join("")}…`;
}

/** Stands for a secret in text that is shown or sent. */
export const MASK = "[secret]";

/** A file's name for a suggested command, in quotes only if it needs them. */
export const shellArgument = (name: string): string => (/^[\w./-]+$/.test(name) ? name : shellQuoted(name));

/** `given` on one line, as one word of a shell command. */
export function shellQuoted(given: string): string {
  const text = given.replace(/\s+/g, " ");
  return /["$`\\!%]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** A pattern that matches `text` as it stands. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
