import { attempt, located, MemoryError } from "../../errors.js";
import { type Fields, isFields } from "../../memory/fields.js";
import { type Operation, type PublicOperation, parseOperation } from "../../memory/operation.js";
import { closesFence, type Fence, fenceOf } from "../lines.js";
import { cutOff } from "./clean.js";
import { findObjects, type JsonObject } from "./json-objects.js";
import type { Region } from "./regions.js";

export type ReplyOperation = PublicOperation & Pick<Operation, "line">;

interface Fenced extends Region {
  info: string;
  isClosed: boolean;
}

/** Tells whether an operation is only a quotation, of the rule's example or of an entry. */
export type IsQuoted = (fields: Fields) => boolean;

export const isMemoryFence = (info: string): boolean =>
  /^(?:jsonl?[\s:]+)?(?:claude-)?memory(?![a-z\d]|\.(?!md|json))/.test(info);
export const NAMES_A_VERB = /["“'‘]?\b(?:op|action)["”'’]?\s*[:：]/;

export function fencesIn({ lines, offset }: Region): Fenced[] {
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

/** An object, or what it holds if it only wraps operations, as `{"operations": […], "summary": "…"}` does. */
export function fieldsIn({ value, isWhole, line }: JsonObject): Fields[] {
  if (!isWhole) throw cutOff("in the middle of an operation", line);
  if (!isFields(value)) throw notJson(line);
  const lists = Object.values(value).filter(
    (member): member is Fields[] => Array.isArray(member) && member.every(isFields),
  );
  if ("op" in value || "action" in value || "section" in value || lists.length === 0) return [value];
  return [
    ...lists.flat(),
    ...(typeof value.summary === "string" && value.summary ? [{ op: "summary", text: value.summary }] : []),
  ];
}

export const toOperation = ({ fields, line }: { fields: Fields; line: number }): ReplyOperation => ({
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
  const quoted = new Set(
    sources
      .map((source) => attempt((): unknown => JSON.parse(source)))
      .filter(isFields)
      .map(keyOf),
  );
  // A model that copies the example's blanks has not filled them in.
  return (fields) =>
    quoted.has(keyOf(fields)) ||
    /^(?:<(?:id|one short fact|一条简短事实)>|\.{3}|…)$/.test(String(fields.id ?? fields.text));
}
