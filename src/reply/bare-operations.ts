import { removeCitations } from "../core/citations.js";
import { asText, isJsonObject, type JsonObject } from "../core/json.js";
import { verbOf } from "../core/operation.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";
import { cutOff } from "./cut-off.js";
import { announcesUpdate, declinesNext, declinesPrevious, isPlainlyAsked } from "./declining.js";
import type { Fenced } from "./fences.js";
import { type FoundObject, findObjects } from "./json-objects.js";
import { bodyOf, isDeclinedFence, lineBeside, linesAround } from "./memory-blocks.js";
import { fieldsIn, findLeftover, notApplied, type ReadOperations, readOperations } from "./operations.js";
import { type FieldsTest, isBlankValue, NAMES_A_VERB } from "./quotations.js";
import type { Region, Stretch } from "./split-reply.js";

/** Other JSON has `op` and `action` keys too: patches, API calls, logs. */
function looksLikeOurs(fields: JsonObject): boolean {
  const hasId =
    /^[[#]?[0-9a-f]{4,12}\]?$/i.test(typeof fields.id === "number" ? String(fields.id) : asText(fields.id)) &&
    ("op" in fields || typeof fields.id === "string");
  const hasText = "text" in fields || "content" in fields;
  const verb = verbOf(fields);
  const hasPlace = "section" in fields || hasId;
  if (!verb) return ("op" in fields && hasId) || (("op" in fields || "action" in fields) && hasText && hasPlace);
  if (hasPlace || verb === "summary") return true;
  return "op" in fields && !("path" in fields) && (hasText || "id" in fields);
}

const holdsAFact = (fields: JsonObject): boolean => ["text", "content", "summary"].some((key) => key in fields);

/** A list of operations under any other key is someone's data, such as a test's cases. */
const OPERATIONS_KEY = /^(?:op|action|section)$|^ops$|operation|action|change|update|edit|memor/i;
const namesOperations = (value: JsonObject): boolean => Object.keys(value).some((key) => OPERATIONS_KEY.test(key));

const retiresEntry = (object: FoundObject): boolean =>
  fieldsIn(object).some((fields) => ["update", "remove"].includes(verbOf(fields) ?? ""));

type ObjectTest = (object: FoundObject) => boolean;

/** Objects with nothing between them. A fact among them that is no valid operation spoils them all. */
interface Batch {
  objects: FoundObject[];
  stance: "asked" | "mentioned" | "declined";
  /** Its array or fence never closes. */
  isCutOff: boolean;
  /** The prose above and below it. */
  around: [string, string];
}

/** The operations that are in no `memory` fence. With `hasBlock`, the reply has one, and these are only named. */
export function readBareOperations(
  regions: readonly Region[],
  isQuoted: FieldsTest,
  entryLines: Set<number>,
  hasBlock: boolean,
): ReadOperations {
  const isOwn = (fields: JsonObject): boolean => !isQuoted(fields) && !isBlankValue(fields.text);
  const isOurs = (object: FoundObject): boolean => {
    const { value, source, line } = object;
    if (entryLines.has(line)) return false;
    if (!isJsonObject(value)) return NAMES_A_VERB.test(source) && isBrokenOperation(source);
    return namesOperations(value) && fieldsIn(object).filter(isOwn).some(looksLikeOurs);
  };
  const asked: FoundObject[][] = [];
  const passedOver: Message[] = [];
  for (const { objects, stance, isCutOff, around } of regions.flatMap((region) => findBatches(region, isOurs))) {
    const reason = stance === "asked" ? "outsideBlock" : stance;
    if (stance !== "asked" || hasBlock) {
      for (const object of objects.filter(isOurs)) passedOver.push(notApplied(object, reason));
    } else if (isCutOff) throw cutOff(say.cutOff.inOperations(), objects.at(-1)?.line);
    else {
      // No list of wordings knows every doubt in every language, so what retires an entry needs a plain request.
      const retiring = objects.filter((object) => isOurs(object) && retiresEntry(object));
      const unasked = new Set(retiring.length > 0 && !isPlainlyAsked(...around) ? retiring : []);
      for (const object of unasked) passedOver.push(notApplied(object, "unasked"));
      asked.push(objects.filter((object) => !unasked.has(object)));
    }
  }
  const isWanted: FieldsTest = (fields) => isOwn(fields) && (looksLikeOurs(fields) || holdsAFact(fields));
  const { operations, notices } = readOperations(asked.flat(), isWanted);
  return { operations, notices: [...notices, ...passedOver] };
}

/** Whether JSON that cannot be read was meant as an operation: it has a verb or a field of ours, or stops before either. */
const isBrokenOperation = (source: string): boolean =>
  !/["']path["']\s*:/.test(source) &&
  (/\b(?:add|update|remove|delete|summary|section|text)\b/i.test(source) ||
    /^\{\s*"op"\s*:\s*(?:"?\w*$|\[)/.test(source));

function findBatches(region: Region, isOurs: ObjectTest): Batch[] {
  const { lines, offset, fenceAt, outerFence } = region;
  const { start: first, end } = outerFence?.body ?? { start: 0, end: lines.length };
  const found: Batch[][] = [];
  for (let row = first; row < end; ) {
    const [start, fence] = [row, fenceAt[row]];
    row++;
    if (fence && fence !== outerFence) {
      if (fence.kind !== "memory") found.push(batchesInFence(region, fence, isOurs));
      row = Math.max(fence.end, row);
    } else {
      while (row < end && fenceAt[row] === outerFence) row++;
      found.push(batchesInProse(region, { lines: lines.slice(start, row), offset: offset + start }, isOurs));
    }
  }
  return found.flat();
}

/** A fence asks for operations only if it holds nothing else. In a program they have no effect. */
function batchesInFence(region: Region, fence: Fenced, isOurs: ObjectTest): Batch[] {
  const body = bodyOf(region, fence);
  const objects = findObjects(body);
  if (!objects.some(isOurs)) return [];
  const around = linesAround(region, fence);
  if (findLeftover(body, objects) !== undefined || /^(?:diff|patch)$/.test(fence.info)) {
    const isData = fence.kind === "document" || fence.info.startsWith("json");
    const alone = objects.filter(({ line }) => /^\s*\{/.test(region.lines[line - region.offset - 1] ?? ""));
    const inFence = alone.filter(({ line }) => region.fenceAt[line - region.offset - 1] === fence);
    return isData ? [{ objects: inFence, stance: "mentioned", isCutOff: false, around }] : [];
  }
  const text = body.lines.join("\n");
  const isCutOff = !fence.isClosed || (/^\s*\[/.test(text) && !text.includes("]", objects.at(-1)?.end));
  const stance = isDeclinedFence(region, fence) ? "declined" : "asked";
  return groupObjects(text, objects)
    .filter((members) => members.some(isOurs))
    .map((members) => ({ objects: members, stance, isCutOff, around }));
}

function groupObjects(text: string, objects: readonly FoundObject[]): FoundObject[][] {
  const groups: FoundObject[][] = [];
  objects.forEach((object, at) => {
    const gap = at > 0 ? text.slice(objects[at - 1]?.end, object.start) : "x";
    if (/^[ \t,]*(?:\n[ \t]*)?$/.test(gap)) groups.at(-1)?.push(object);
    else groups.push([object]);
  });
  // A sentence that ends in an operation does not take in the lines below it.
  return groups.flatMap((group) => {
    const [first, second] = group;
    const isOnNextLine = first && second && text.slice(first.end, second.start).startsWith("\n");
    return isOnNextLine && /\p{L}/u.test(textBefore(text, first.start)) ? [[first], group.slice(1)] : [group];
  });
}

/** How much of its line is read on either side of an operation. */
const REACH = 400;
function textBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - REACH), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}

function batchesInProse(region: Region, prose: Stretch, isOurs: ObjectTest): Batch[] {
  const text = prose.lines.join("\n");
  const lastBracket = text.lastIndexOf("]");
  const batches: Batch[] = [];
  let [introduction, previousEnd] = ["", -1];
  for (const objects of groupObjects(text, findObjects(prose))) {
    const [first, last] = [objects[0] as FoundObject, objects.at(-1) as FoundObject];
    const arrayOpening = /\[\s*$/.exec(text.slice(Math.max(0, first.start - 40), first.start))?.[0] ?? "";
    const start = first.start - arrayOpening.length;
    const end = last.end + (/^[\s,]*\]/.exec(text.slice(last.end, last.end + 40))?.[0].length ?? 0);
    const firstRow = first.line - region.offset - arrayOpening.split("\n").length;
    const lastRow = last.line - region.offset - 2 + text.slice(last.start, end).split("\n").length;
    const before = textBefore(text, start).replace(/^\s*(?:[-*+•●]|\d+[.)、])?\s*/, "");
    const after = removeCitations(text.slice(end, end + REACH).split("\n", 1)[0] ?? "");

    // One introduction holds for a whole list of operations.
    const label = before.replace(/[\s`]+$/, "");
    const gap = previousEnd < 0 ? "\nx" : text.slice(previousEnd, start - before.length);
    if (label) introduction = label;
    else if (/\n.*\p{L}/su.test(gap)) introduction = lineBeside(region, firstRow, -1, region.outerFence);
    const [, comment = ""] = /^[\s`,;.。]*(?:(?:\/\/|#)(.*)|<\/memory>)?$/s.exec(after) ?? [undefined, after];
    const hasWordsAfter = comment === after && /[\p{L})"”]/u.test(after);
    const needsAnnouncing = label !== "" || (before.includes("`") && introduction !== "");
    const around: Batch["around"] = [introduction, lineBeside(region, lastRow, 1, region.outerFence)];
    let stance: Batch["stance"] = "asked";
    if (hasWordsAfter || (needsAnnouncing && !announcesUpdate(introduction))) stance = "mentioned";
    else if (declinesNext(introduction, false) || declinesNext(comment, false) || declinesPrevious(around[1]))
      stance = "declined";
    if (label && !/[:：][*_]*$/.test(label)) introduction = "";
    previousEnd = end;
    if (objects.some(isOurs))
      batches.push({ objects, stance, isCutOff: arrayOpening !== "" && lastBracket < last.end, around });
  }
  return batches;
}
