import { CITATIONS } from "./citations.js";
import { normalize } from "./normalize.js";
import { remember } from "./remember.js";
import { printable } from "./text.js";

/** Marks that may be part of a fact. They are ignored in comparing texts, but never taken out of a stored one. */
const POSSIBLE_CITATIONS = [
  /\ue200[^\ue201\n]{0,200}\ue201/,
  /\[(?:cite_start|cite_end|(?:cite|citation|oaicite|web|reference):\s?[\d, -]+)\]/,
  // A numbered mark counts only at the end of a sentence, so that argv[1] stays.
  /(?<=[.。!！?？\u4e00-\u9fff]) ?(?:\[\^?\d\d?\^?\]|【\d\d?】|\[\[\d+\]\]\([^)\n]{0,500}\)|\(\[[^\]\n]{1,80}\]\[\d+\]\)){1,9}(?=[.。]?(?:$|\n|"))/,
].map(({ source }) => source);
const ANY_CITATION = new RegExp(` ?(?:${[...CITATIONS, ...POSSIBLE_CITATIONS].join("|")})`, "g");

export const removeInvisible = (text: string): string =>
  text.replace(/[\u200b\u2060\ufeff]/g, "").replace(/\u00a0/g, " ");

export const decodeEntities = (text: string): string =>
  text.replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&");

/** `normalize`, and also folds what a chat window or terminal loses: markup, escapes, bullets and all spacing. */
export const looseKey = remember((text): string => {
  const unmarked = removeInvisible(printable(text).replace(ANY_CITATION, ""))
    .replace(/<!--(?:(?!<!--|-->).)*-->/g, "")
    .replace(/^[ \t]*(?:```|~~~).*$/gm, "")
    .replace(/^[ \t]*\|[ \t:|-]*$/gm, "")
    .replace(/^[ \t]*(?:[-*+•◦>]|\d{1,3}[.)])[ \t]/gm, "");
  const plain = decodeEntities(unmarked)
    .replace(/[–—]/g, "-")
    .replace(/…/g, "...")
    .replace(/-{2,}/g, "-")
    .replace(/[*_`\\|]/g, "");
  return normalize(plain).replace(/ /g, "") || text;
});
