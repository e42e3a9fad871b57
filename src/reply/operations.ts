import { attempt, located, MemoryError } from "../core/errors.js";
import { isJsonObject, type JsonObject } from "../core/json.js";
import { type Operation, type PublicOperation, parseOperation } from "../core/operation.js";
import { tooDeep } from "../format/nesting.js";
import { removeCitations } from "./citations.js";
import { cutOff } from "./clean.js";
import { ECHOED_ID } from "./echo.js";
import type { FoundObject } from "./json-objects.js";
import { quote } from "./notices.js";
import { isPlaceholder, saysNothingNew } from "./phrases.js";
import type { Stretch } from "./split-reply.js";

export type ReplyOperation = PublicOperation & Pick<Operation, "line">;

export interface ReadOperations {
  operations: ReplyOperation[];
  notices: string[];
}

/** Tells whether an operation is only a quotation, of the rule's example or of an entry. */
export type IsQuoted = (fields: JsonObject) => boolean;

export const NAMES_A_VERB = /["“'‘]?\b(?:op|action)["”'’]?\s*[:：]/;
export const isBlankValue = (value: unknown): boolean => value === "..." || value === "…";

const PUNCTUATION_OR_COMMENT = /^[\s\d[\].,;，*•\u200b\u2060\ufeff-]*(?:(?:\/\/|#|\/\*|<!--).*|\{\s*\}|null)?$/s;

/** The number of the first line that holds more than `objects`, punctuation, a comment or "no changes". */
export function findLeftover({ lines, offset }: Stretch, objects: readonly FoundObject[]): number | undefined {
  const text = lines.join("\n");
  const gaps = [...objects, { start: text.length }].map(
    ({ start }, index) =>
      text.slice(objects[index - 1]?.end ?? 0, start) +
      "\n".repeat((objects[index]?.source.split("\n").length ?? 1) - 1),
  );
  const row = gaps
    .join("")
    .split("\n")
    .map((line) => removeCitations(line).trim())
    .findIndex((line) => !PUNCTUATION_OR_COMMENT.test(line) && !isPlaceholder(line) && !saysNothingNew(line));
  return row < 0 ? undefined : offset + row + 1;
}

export const notJson = (line: number): MemoryError =>
  new MemoryError("bad-operation", "This line of the reply is not a valid JSON operation.", {
    hint: "Correct it, or ask for the block again.",
    line,
  });

/** An object, or what it holds if it only wraps operations, as `{"operations": […], "summary": "…"}` does. */
export function fieldsIn({ value, fault, line }: FoundObject): JsonObject[] {
  if (fault === "too-deep") throw tooDeep(line);
  if (fault) throw cutOff("in the middle of an operation", line);
  if (!isJsonObject(value)) throw notJson(line);
  const lists = Object.values(value).filter(
    (member): member is JsonObject[] => Array.isArray(member) && member.every(isJsonObject),
  );
  if ("op" in value || "action" in value || "section" in value || lists.length === 0) return [value];
  return [
    ...lists.flat(),
    ...(typeof value.summary === "string" && value.summary ? [{ op: "summary", text: value.summary }] : []),
  ];
}

/** The operations of `objects` that are wanted, with a notice for each text that is not the one in the JSON. */
export function readOperations(
  objects: readonly FoundObject[],
  isWanted: (fields: JsonObject) => boolean,
): ReadOperations {
  const result: ReadOperations = { operations: [], notices: [] };
  for (const object of objects) {
    const { line, mended } = object;
    for (const fields of fieldsIn(object).filter(isWanted)) {
      const operation = { ...located({ line }, () => parseOperation(fields)), line };
      result.operations.push(operation);
      if (!("text" in operation)) continue;
      const changes: string[] = [];
      if (mended === "syntax") changes.push("Mended JSON that was not valid");
      if (mended === "backslashes" && operation.text.includes("\\"))
        changes.push("Read single backslashes as written, not as JSON escapes");
      const uncited = removeCitations(operation.text);
      if (uncited !== operation.text && uncited.trim()) {
        operation.text = uncited;
        changes.push("Removed citation marks");
      }
      const echo = operation.op === "update" ? echoOfId(operation) : undefined;
      if (echo) {
        operation.text = operation.text.slice(echo.length);
        changes.push(`Removed the entry's own id ${echo.trim()} from the front of its text`);
      }
      for (const change of changes) result.notices.push(`${change}: ${quote(operation.text)}`);
    }
  }
  return result;
}

/** The start of an update's text, if that is the update's own id as our block shows it. */
function echoOfId({ id, text }: { id: string; text: string }): string | undefined {
  const [echo, echoed] = ECHOED_ID.exec(text) ?? [];
  const own = /[0-9a-f]{6,}/.exec(id.toLowerCase())?.[0];
  if (!echo || !echoed || !own || echo === text) return undefined;
  return own.startsWith(echoed) || echoed.startsWith(own) ? echo : undefined;
}

/** Names an operation that is not applied, and says how to get it. */
export function notApplied({ source, value }: FoundObject, reason: string): string {
  const { op, action, id, text, content } = isJsonObject(value) ? value : ({} as JsonObject);
  const parts = [op ?? action, id, text ?? content].filter((part) => typeof part === "string");
  const name = quote(parts.length > 1 ? parts.join(" ") : source);
  return `Not applied, since ${reason}: ${name} (to apply it, give that operation alone to claude-mem apply)`;
}

/** Recognises the operations that occur in `texts`, however a paste has spaced them. */
export function quotedIn(texts: readonly string[]): IsQuoted {
  const keyOf = ({ op, action, section, id, text, content }: JsonObject): string =>
    JSON.stringify([op ?? action, section, id, text ?? content]).replace(/\s/g, "");
  const sources = texts
    .flatMap((text) => text.match(/\{[^{}]*\}/g) ?? [])
    .filter((source) => NAMES_A_VERB.test(source));
  const quoted = new Set(
    sources
      .map((source) => attempt((): unknown => JSON.parse(source)))
      .filter(isJsonObject)
      .map(keyOf),
  );
  // A model that copies the example's blanks has not filled them in.
  return (fields) =>
    quoted.has(keyOf(fields)) ||
    /^<(?:id|one short fact|一条简短事实)>$/.test(String(fields.id ?? fields.text)) ||
    isBlankValue(fields.id);
}
