import { CJK_LETTERS } from "./text.js";

const SPACE_THAT_MEANS_NOTHING = new RegExp(` (?=[${CJK_LETTERS},;:!?()])|(?<=[${CJK_LETTERS},;:!?()]) `, "g");

/** Folds what typing varies: case, spacing, quotes, full-width forms, nested bullets, a final full stop. Ids rest on it. */
export function normalize(text: string): string {
  return plainForms(text)
    .toLowerCase()
    .replace(/"/g, "'")
    .replace(/\n[ \t]*[*+•] /g, "\n- ")
    .replace(/\s+/g, " ")
    .replace(SPACE_THAT_MEANS_NOTHING, "")
    .trim()
    .replace(/(?<=[^\s.])\.$/, "");
}

function plainForms(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text;
  return text
    .normalize("NFC")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[‘’“”„「」『』]/g, "'")
    .replace(/。/g, ".")
    .replace(/、/g, ",");
}
