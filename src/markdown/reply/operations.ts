import { located, MemoryError } from "../../errors.js";
import { type Fields, isFields } from "../../memory/fields.js";
import { type Operation, type PublicOperation, parseOperation, verbOf } from "../../memory/operation.js";
import { closesFence, type Fence, fenceOf } from "../lines.js";
import { cutOff } from "./clean.js";
import { findObjects, type JsonObject, parseObject } from "./json-objects.js";
import type { Region } from "./regions.js";

export type ReplyOperation = PublicOperation & Pick<Operation, "line">;

interface Fenced extends Region {
  info: string;
  isClosed: boolean;
}

/** Tells whether an operation is only a quotation, of the rule's example or of an entry. */
export type IsQuoted = (fields: Fields) => boolean;

const isMemoryFence = (info: string): boolean => /^(?:jsonl?[\s:]+)?(?:claude-)?memory(?:[\s:]+jsonl?)?$/.test(info);
const isDataFence = (info: string): boolean => /^(?:|json\w*|ndjson|text|txt|plain\w*|markdown|md)$/.test(info);
const NAMES_A_VERB = /["“'‘]?\b(?:op|action)["”'’]?\s*[:：]/;

function fencesIn({ lines, offset }: Region): Fenced[] {
  const fences: Fenced[] = [];
  let open: { fence: Fence; fenced: Fenced } | undefined;
  lines.forEach((line, row) => {
    const fence = fenceOf(line);
    // A memory fence counts even inside another: whole replies get wrapped, and earlier fences get left open.
    if (fence && (!open || isMemoryFence(fence.info))) {
      open = { fence, fenced: { lines: [], offset: offset + row + 1, info: fence.info, isClosed: false } };
      fences.push(open.fenced);
    } else if (open && (closesFence(open.fence, line) || line.endsWith(`}${open.fence.mark}`))) {
      if (!fence) open.fenced.lines.push(line.slice(0, -open.fence.mark.length));
      open.fenced.isClosed = true;
      open = undefined;
    } else open?.fenced.lines.push(line);
  });
  return fences;
}

/** The operations in a region's `memory` fences. Nothing if it has no such fence of its own. */
export function fencedOperations(region: Region, isQuoted: IsQuoted): ReplyOperation[] | undefined {
  const fences = fencesIn(region).filter(
    ({ info, lines }) => isMemoryFence(info) && !lines.some((line) => /^\s*##/.test(line)),
  );
  const found = fences.flatMap((fenced) => {
    if (!fenced.isClosed) throw cutOff("inside the memory block", fenced.offset + fenced.lines.length);
    const objects = findObjects(fenced);
    refuseLeftovers(fenced, objects);
    const all = objects.flatMap((object) => fieldsIn(object).map((fields) => ({ fields, line: object.line })));
    const own = all.filter(({ fields }) => !isQuoted(fields));
    return all.length > 0 && own.length === 0 ? [] : [own];
  });
  return found.length > 0 ? found.flat().map(toOperation) : undefined;
}

/** A line of a memory fence that is no operation may still be a fact, which must not vanish unseen. */
function refuseLeftovers({ lines, offset }: Fenced, objects: readonly JsonObject[]): void {
  const text = lines.join("\n");
  const gaps = [...objects, { start: text.length }].map(
    ({ start }, index) =>
      text.slice(objects[index - 1]?.end ?? 0, start) +
      "\n".repeat((objects[index]?.source.split("\n").length ?? 1) - 1),
  );
  const harmless =
    /^[\s\d[\],;，*-]*(?:(?:\/\/|#|\/\*).*|\{\s*\}|\(?(?:none|no (?:changes?|updates?)|无(?:更新|变更|变化)?)\)?[.。]?)?$/i;
  const row = gaps
    .join("")
    .split("\n")
    .findIndex((line) => !harmless.test(line));
  if (row >= 0) throw notJson(offset + row + 1);
}

const notJson = (line: number): MemoryError =>
  new MemoryError("bad-operation", "This line of the reply is not a valid JSON operation.", {
    hint: "Correct it, or ask for the block again.",
    line,
  });

/** An object, or the objects in its list if it only wraps them, as `{"operations": […]}` does. */
function fieldsIn({ source, isWhole, line }: JsonObject): Fields[] {
  if (!isWhole) throw cutOff("in the middle of an operation", line);
  const value = parseObject(source);
  if (!isFields(value)) throw notJson(line);
  const wrapped =
    "op" in value || "action" in value
      ? undefined
      : Object.values(value).find((member) => Array.isArray(member) && member.every(isFields));
  return (wrapped as Fields[] | undefined) ?? [value];
}

/** Other JSON has `op` and `action` keys too: patches, API calls, logs. */
function looksLikeOurs(fields: Fields): boolean {
  if ("path" in fields || "value" in fields) return false;
  const hasId = /^[[#]?[0-9a-f]{4,12}\]?$/i.test(String(fields.id));
  const hasText = "text" in fields || "content" in fields;
  const verb = verbOf(fields);
  if (verb === undefined) return ("op" in fields || "action" in fields) && hasText && ("section" in fields || hasId);
  return "op" in fields || "section" in fields || hasId || verb === "summary";
}

/** The operations that stand bare, or in a JSON fence, amid other text. */
export function bareOperations(region: Region, isQuoted: IsQuoted): ReplyOperation[] | undefined {
  const lines = [...region.lines];
  const fences = fencesIn(region);
  for (const { info, offset, lines: code } of fences) {
    if (!isDataFence(info) && !isMemoryFence(info))
      lines.fill("", offset - region.offset, offset - region.offset + code.length);
  }
  const objects = findObjects({ lines, offset: region.offset });
  const found = objects
    .filter(({ source }) => NAMES_A_VERB.test(source) && !/["'](?:path|value)["']\s*:/.test(source))
    .flatMap((object) => fieldsIn(object).map((fields) => ({ fields, line: object.line, object })))
    .filter(({ fields }) => looksLikeOurs(fields) && !isQuoted(fields));
  const [first, last] = [found[0]?.object, found.at(-1)?.object];
  if (!first || !last) return undefined;

  const text = lines.join("\n");
  const isOpenArray = text.slice(0, first.start).trimEnd().endsWith("[") && !text.includes("]", last.end);
  const isOpenFence = fences.some(({ isClosed, offset }) => !isClosed && offset < last.line);
  const next = objects[objects.indexOf(last) + 1];
  const isOpenObject = next && !next.isWhole && /^[\s,]*$/.test(text.slice(last.end, next.start));
  if (isOpenArray || isOpenFence || isOpenObject) throw cutOff("before the end of its operations", last.line);
  return found.map(toOperation);
}

const toOperation = ({ fields, line }: { fields: Fields; line: number }): ReplyOperation => ({
  ...located({ line }, () => parseOperation(fields)),
  line,
});

/** Recognises the operations that occur in `texts`, however a paste has spaced them. */
export function quotedIn(texts: readonly string[]): IsQuoted {
  const keyOf = ({ op, action, section, id, text, content }: Fields): string =>
    JSON.stringify([op ?? action, section, id, text ?? content]).replace(/\s/g, "");
  const sources = texts
    .flatMap((text) => text.match(/\{[^{}]*\}/g) ?? [])
    .filter((source) => NAMES_A_VERB.test(source));
  const quoted = new Set(sources.map(parseObject).filter(isFields).map(keyOf));
  // A model that copies the example's blanks has not filled them in.
  return (fields) =>
    quoted.has(keyOf(fields)) || /^<(?:id|one short fact|一条简短事实)>$/.test(String(fields.id ?? fields.text));
}
