import { normalize } from "./normalize.js";
import { printable } from "./text.js";

const CITATION = new RegExp(
  [
    /:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?/,
    /\ue200[^\ue201\n]{0,200}\ue201/,
    /(?:file)?cite(?:turn\d+[a-z]+\d+)+/,
    /【[^】†\n]{0,60}†[^】\n]{0,100}】/,
    /\[(?:cite_start|cite_end|(?:cite|citation|oaicite|web|reference):\s?[\d, -]+)\]/,
    // A numbered mark counts only at the end of a sentence, so that argv[1] stays.
    /(?<=[.。!！?？\u4e00-\u9fff]) ?(?:\[\^?\d\d?\^?\]|【\d\d?】|\[\[\d+\]\]\([^)\n]{0,500}\)|\(\[[^\]\n]{1,80}\]\[\d+\]\)){1,9}(?=[.。]?(?:$|\n|"))/,
    /\[oai_citation[^\]\n]{0,200}\]\([^)\n]{0,500}\)/,
  ]
    .map(({ source }) => ` ?${source}`)
    .join("|"),
  "g",
);

/** `text` without citation marks and invisible characters. */
const withoutDebris = (text: string): string =>
  text
    .replace(CITATION, "")
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/\u00a0/g, " ");

/** Also folds what a chat window or terminal loses: markup, escapes, bullets and all spacing. */
export function looseKey(text: string): string {
  const unmarked = withoutDebris(printable(text))
    .replace(/<!--(?:(?!<!--|-->).)*-->/g, "")
    .replace(/^[ \t]*(?:```|~~~).*$/gm, "")
    .replace(/^[ \t]*\|[ \t:|-]*$/gm, "")
    .replace(/^[ \t]*(?:[-*+•◦>]|\d{1,3}[.)])[ \t]/gm, "")
    .replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&")
    .replace(/[–—]/g, "-")
    .replace(/…/g, "...")
    .replace(/-{2,}/g, "-")
    .replace(/[*_`\\|]/g, "");
  return normalize(unmarked).replace(/ /g, "") || text;
}
