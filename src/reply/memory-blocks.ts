import { attempt } from "../core/errors.js";
import { isBlank, linesOf } from "../format/lines.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";
import { cutOff } from "./cut-off.js";
import { declinesNext, declinesPrevious } from "./declining.js";
import type { Fenced } from "./fences.js";
import { type FoundObject, findObjects } from "./json-objects.js";
import { limitNotices } from "./notices.js";
import { fieldsIn, findLeftover, notApplied, notJson, type ReadOperations, readOperations } from "./operations.js";
import { type FieldsTest, quotedIn } from "./quotations.js";
import { type Region, type Stretch, splitReply } from "./split-reply.js";

export const bodyOf = ({ lines, offset }: Region, { body }: Fenced): Stretch => ({
  lines: linesOf(lines, body),
  offset: offset + body.start,
});

/** The nearest row above (`step` -1) or below (1) `row` that is not blank. */
function rowBeside({ lines }: Region, row: number, step: 1 | -1): number {
  let at = row + step;
  while (at >= 0 && at < lines.length && isBlank(lines[at])) at += step;
  return at;
}

/** The line in that row, unless it belongs to a fence other than `parent`. */
export function lineBeside(region: Region, row: number, step: 1 | -1, parent?: Fenced): string {
  const at = rowBeside(region, row, step);
  return region.fenceAt[at] === parent ? (region.lines[at] ?? "") : "";
}

const MAX_FENCES_IN_A_ROW = 20;

export function linesAround(region: Region, fence: Fenced): [above: string, below: string] {
  const { end, info, parent } = fence;
  // One introduction holds for a row of fences with the same label.
  let { start } = fence;
  for (let count = 0; count < MAX_FENCES_IN_A_ROW; count++) {
    const above = region.fenceAt[rowBeside(region, start, -1)];
    if (!above || above.info !== info || above.parent !== parent) break;
    start = above.start;
  }
  return [lineBeside(region, start, -1, parent), lineBeside(region, end - 1, 1, parent)];
}

export function isDeclinedFence(region: Region, fence: Fenced): boolean {
  const [above, below] = linesAround(region, fence);
  return declinesNext(above, fence.kind === "memory") || declinesPrevious(below);
}

/** Whether a block is the model's own, and no part of a document that it wrote. */
function isOwnBlock(region: Region, fence: Fenced): boolean {
  const { parent } = fence;
  if (isDeclinedFence(region, fence)) return false;
  if (!parent || parent === region.outerFence) return true;
  const isAlone = fence.start - parent.start <= 2 && parent.end - fence.end <= 2;
  const around = [region.lines[parent.body.start], region.lines[parent.body.end - 1]];
  return isAlone && around.every((line) => /^\s*(?:```|~~~|$)/.test(line ?? "")) && isOwnBlock(region, parent);
}

export const isInCode = ({ parent }: Fenced): boolean =>
  parent !== undefined && (parent.kind === "code" || isInCode(parent));

interface MemoryBlocks extends ReadOperations {
  /** The model wrote a block of its own, if only an empty one. */
  hasBlock: boolean;
}

/** The operations in the `memory` fences of a reply. `entryLines` are those that belong to a rewrite's entries. */
export function readMemoryBlocks(regions: Region[], isQuoted: FieldsTest, entryLines: Set<number>): MemoryBlocks {
  const isQuotation = (object: FoundObject): boolean => {
    const all = attempt(() => fieldsIn(object)) ?? [];
    return all.length > 0 && all.every(isQuoted);
  };
  const wanted: FoundObject[][] = [];
  const passedOver: Message[] = [];
  for (const region of regions) {
    for (const fence of region.fences) {
      if (fence.kind !== "memory" || isInCode(fence) || entryLines.has(region.offset + fence.start + 1)) continue;
      const body = bodyOf(region, fence);
      const objects = findObjects(body);
      const own = objects.filter((object) => !isQuotation(object));
      if (!isOwnBlock(region, fence)) {
        for (const object of own) passedOver.push(notApplied(object, "declined"));
        continue;
      }
      if (!fence.isClosed) throw cutOff(say.cutOff.inBlock(), body.offset + body.lines.length);
      // A line that is no operation may still be a fact, which must not vanish unseen.
      const leftover = findLeftover(body, objects);
      if (leftover !== undefined) throw notJson(leftover);
      if (objects.length === 0 || own.length > 0) wanted.push(own);
    }
  }
  const { operations, notices } = readOperations(wanted.flat(), (fields) => !isQuoted(fields));
  return { operations, notices: [...notices, ...passedOver], hasBlock: wanted.length > 0 };
}

/** The operations in a reply's `memory` fences alone, for replies that nobody chose to apply. */
export function readMemoryFences(reply: string, quoted: readonly string[]): ReadOperations {
  const { operations, notices } = readMemoryBlocks(splitReply(reply).own, quotedIn(quoted), new Set());
  return { operations, notices: limitNotices(notices) };
}
