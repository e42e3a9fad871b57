// Selecting a reply on a chat page gives each code block its language and buttons in place of a fence.
import { isBlank } from "../format/lines.js";
import { declinesNext } from "./declining.js";

const LANGUAGE = "memory|json[lc5]?|(?:plain ?)?text|code(?: snippet)?|代码段?";
const BUTTON =
  "copy(?: code)?|copied!?|edit|download|run|wrap|collapse|[复複][制製](?:代[码碼]|程式碼)?|编辑|下载|运行|收起";
/** Some pages put all of it on one line, or on the block's first. */
const HEADER = new RegExp(`^(?=\\S)(${LANGUAGE})?(?: ?(?:${BUTTON})){0,4}(?=$|\\[?\\{)`, "i");
const OPENS_JSON = /^\s*(?:\[? ?\{ ?["“]|\[?\{$|\[$)/;

/** Blanks the header above JSON, so that the model's own words introduce it. `memory` stays unless they decline it. */
export function removeBlockHeaders(lines: readonly string[]): string[] {
  const result = [...lines];
  const rows = [...lines.keys()].filter((row) => !isBlank(lines[row] as string));
  let isAboveJson = false;
  for (let at = rows.length - 1; at >= 0; at--) {
    const row = rows[at] as number;
    const line = lines[row] as string;
    const [header = "", language = ""] = HEADER.exec(line) ?? [];
    const rest = line.slice(header.length);
    const isHeader: boolean = header !== "" && (rest ? OPENS_JSON.test(rest) : isAboveJson);
    const isLabel = isHeader && /memory/i.test(language) && !declinesNext(lines[rows[at - 1] ?? -1] ?? "", true);
    if (isHeader) result[row] = isLabel ? `memory: ${rest}`.trimEnd() : rest;
    // A block has one language, which comes first.
    isAboveJson = isHeader ? !language : OPENS_JSON.test(line);
  }
  return result;
}
