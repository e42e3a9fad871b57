import { WORDING } from "../context-block.js";
import { cutOff } from "./clean.js";

/** A stretch of a reply, with the number of lines above it. */
export interface Region {
  lines: string[];
  offset: number;
}

export interface Regions {
  /** The reply with the tagged stretches blanked. */
  outside: string[];
  /** What stands between `<memory>` tags. An echo opens as our own block does. */
  tagged: (Region & { isEcho: boolean })[];
}

const OPENING = /^\s*(?:<(memory|update_rule)(?:\s[^<>]*)?>(?! [a-z\u4e00-\u9fff])|\[(memory)\]$)/i;

/** Sets apart the tagged stretches of a reply, which are often our own output coming back. */
export function splitRegions(lines: readonly string[]): Regions {
  const regions: Regions = { outside: [...lines], tagged: [] };
  for (let row = 0; row < lines.length; row++) {
    const opening = OPENING.exec(lines[row] as string);
    if (!opening) continue;
    const tag = (opening[1] ?? opening[2] ?? "").toLowerCase();
    const closing = new RegExp(`(?:</${tag}>|(?<!\\\\)\\[/${tag}\\])$`, "i");
    let end = row;
    while (end < lines.length && !closing.test(lines[end] as string)) end++;
    if (end === lines.length) throw cutOff(`before </${tag}>`, row + 1);
    const inside = lines
      .slice(row, end + 1)
      .join("\n")
      .slice(opening[0].length)
      .replace(closing, "")
      .split("\n");
    const isEcho = inside
      .slice(0, 4)
      .some((line) => Object.values(WORDING).some(({ opening }) => line.trim().startsWith(opening.slice(0, 20))));
    if (tag === "memory") regions.tagged.push({ lines: inside, offset: row, isEcho });
    regions.outside.fill("", row, end + 1);
    row = end;
  }
  return regions;
}
