import type { Fields } from "../../memory/fields.js";
import { verbOf } from "../../memory/operation.js";
import { cutOff } from "./clean.js";
import { findObjects, type JsonObject } from "./json-objects.js";
import {
  fencesIn,
  fieldsIn,
  type IsQuoted,
  isMemoryFence,
  NAMES_A_VERB,
  type ReplyOperation,
  toOperation,
} from "./operations.js";
import type { Region } from "./regions.js";

const isDataFence = (info: string): boolean => /^(?:|json\w*|ndjson|text|txt|plain\w*|markdown|md)$/.test(info);

/** Other JSON has `op` and `action` keys too: patches, API calls, logs. */
function looksLikeOurs(fields: Fields): boolean {
  const hasId =
    /^[[#]?[0-9a-f]{4,12}\]?$/i.test(String(fields.id)) && ("op" in fields || typeof fields.id === "string");
  const hasText = "text" in fields || "content" in fields;
  const verb = verbOf(fields);
  if (verb === undefined)
    return (
      ("op" in fields && hasId) || (("op" in fields || "action" in fields) && hasText && ("section" in fields || hasId))
    );
  if ("section" in fields || hasId || verb === "summary") return true;
  return "op" in fields && !("path" in fields) && (hasText || "id" in fields);
}

const holdsAFact = (fields: Fields): boolean => ["text", "content", "summary"].some((key) => key in fields);

export interface Bare {
  /** Operations on lines of their own. */
  standing: ReplyOperation[];
  /** Reads those inside a sentence or a program, which are often only offered or discussed. */
  mentioned(): ReplyOperation[];
  mentions: number;
}

/** The operations that are in no `memory` fence. */
export function bareOperations(region: Region, isQuoted: IsQuoted): Bare {
  const text = region.lines.join("\n");
  const fences = fencesIn(region);
  const codeLines = new Set(
    fences
      .filter(({ info }) => !isDataFence(info) && !isMemoryFence(info))
      .flatMap(({ offset, lines }) => lines.map((_, row) => offset + row + 1)),
  );
  const objects = findObjects(region);
  const own = (object: JsonObject): Fields[] => fieldsIn(object).filter((fields) => !isQuoted(fields));
  const isOurs = (object: JsonObject): boolean =>
    object.value === undefined
      ? !codeLines.has(object.line) && NAMES_A_VERB.test(object.source) && !/["']path["']\s*:/.test(object.source)
      : own(object).some(looksLikeOurs);

  // Objects with nothing between them are one batch, and a fact that is no valid operation spoils it.
  const batches: JsonObject[][] = [];
  objects.forEach((object, at) => {
    const gap = at > 0 ? text.slice(objects[at - 1]?.end, object.start) : "x";
    if (/^[ \t,]*\n?[ \t]*$/.test(gap)) batches.at(-1)?.push(object);
    else batches.push([object]);
  });
  const sorted = { standing: [] as JsonObject[][], mentioned: [] as JsonObject[][] };
  for (const batch of batches.filter((members) => members.some(isOurs))) {
    const [first, last] = [batch[0] as JsonObject, batch.at(-1) as JsonObject];
    const [before, after] = [
      text.slice(Math.max(0, first.start - 80), first.start),
      text.slice(last.end, last.end + 80),
    ];
    const inSentence = /\p{L}[^\n]*$/u.test(before) && /^[^\n/]*\p{L}/u.test(after);
    sorted[inSentence || codeLines.has(first.line) ? "mentioned" : "standing"].push(batch);
  }
  const read = (chosen: JsonObject[][]): ReplyOperation[] => {
    const [first, last] = [chosen[0]?.[0], chosen.at(-1)?.at(-1)];
    if (!first || !last) return [];
    const isOpenArray = text.slice(0, first.start).trimEnd().endsWith("[") && !text.includes("]", last.end);
    if (isOpenArray || fences.some(({ isClosed, offset }) => !isClosed && offset < last.line))
      throw cutOff("before the end of its operations", last.line);
    const all = chosen.flat().flatMap((object) => own(object).map((fields) => ({ fields, line: object.line })));
    return all.filter(({ fields }) => looksLikeOurs(fields) || holdsAFact(fields)).map(toOperation);
  };
  const mentioned = sorted.mentioned.filter(
    (batch) =>
      !codeLines.has(batch[0]?.line ?? 0) ||
      /(?:^|\n)[\s[]*$/.test(text.slice(Math.max(0, (batch[0]?.start ?? 0) - 40), batch[0]?.start)),
  );
  return { standing: read(sorted.standing), mentioned: () => read(mentioned), mentions: mentioned.length };
}
