import { removeCitations } from "../core/citations.js";
import { located, MemoryError } from "../core/errors.js";
import { asObject, asText, isJsonObject, type JsonObject } from "../core/json.js";
import { type Operation, type PublicOperation, parseOperation } from "../core/operation.js";
import { tooDeep } from "../format/nesting.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";
import { hasDoubtfulEscape } from "./backslashes.js";
import { cutOff } from "./cut-off.js";
import { ECHOED_ID } from "./echo.js";
import type { FoundObject } from "./json-objects.js";
import { quoteInNotice } from "./notices.js";
import { isEmptyReport, isPlaceholder, saysNothingNew } from "./phrases.js";
import type { FieldsTest } from "./quotations.js";
import type { Stretch } from "./split-reply.js";

type ReplyOperation = PublicOperation & Pick<Operation, "line">;

export interface ReadOperations {
  operations: ReplyOperation[];
  notices: Message[];
}

const PUNCTUATION_OR_COMMENT = /^[\s\d[\].,;，*•\u200b\u2060\ufeff-]*(?:(?:\/\/|#|\/\*|<!--).*|\{\s*\}|null)?$/s;
const isIgnorable = (line: string): boolean =>
  PUNCTUATION_OR_COMMENT.test(line) || isPlaceholder(line) || saysNothingNew(line);

/** The number of the first line that holds more than `objects`, punctuation, a comment or "no changes". */
export function findLeftover({ lines, offset }: Stretch, objects: readonly FoundObject[]): number | undefined {
  const text = lines.join("\n");
  let [rest, from] = ["", 0];
  for (const { start, end, source } of objects) {
    // An object leaves its line breaks, so that each line keeps its number.
    rest += text.slice(from, start) + source.replace(/[^\n]+/g, "");
    from = end;
  }
  const row = (rest + text.slice(from)).split("\n").findIndex((line) => !isIgnorable(removeCitations(line).trim()));
  return row < 0 ? undefined : offset + row + 1;
}

export const notJson = (line: number): MemoryError => new MemoryError("bad-operation", say.notJson(), { line });

/** An object, or what it holds if it only wraps operations, as `{"operations": […], "summary": "…"}` does. */
export function fieldsIn({ value, failure, line }: FoundObject): JsonObject[] {
  if (failure === "too-deep") throw tooDeep(line);
  if (failure) throw cutOff(say.cutOff.inOperation(), line);
  if (!isJsonObject(value)) throw notJson(line);
  const lists = Object.values(value).filter(
    (member): member is JsonObject[] => Array.isArray(member) && member.every(isJsonObject),
  );
  if ("op" in value || "action" in value || "section" in value || lists.length === 0) return [value];
  const summary = asText(value.summary);
  return [...lists.flat(), ...(summary ? [{ op: "summary", text: summary }] : [])];
}

/** The wanted operations of `objects`, with a notice for each text that is not the one in the JSON. */
export function readOperations(objects: readonly FoundObject[], isWanted: FieldsTest): ReadOperations {
  const [operations, notices]: [ReplyOperation[], Message[]] = [[], []];
  for (const object of objects) {
    const { line, mended } = object;
    for (const fields of fieldsIn(object).filter(isWanted)) {
      const operation = { ...located({ line }, () => parseOperation(fields)), line };
      if ((operation.op === "add" || operation.op === "summary") && isEmptyReport(operation.text)) {
        notices.push(say.emptyReport({ text: quoteInNotice(operation.text) }));
        continue;
      }
      operations.push(operation);
      if (!("text" in operation)) continue;
      const given = operation.text;
      const uncited = removeCitations(given).trim() ? removeCitations(given) : given;
      const echo = operation.op === "update" ? findEchoedId(operation.id, uncited) : undefined;
      operation.text = uncited.slice(echo?.length);
      const text = quoteInNotice(operation.text);
      if (mended === "syntax") notices.push(say.mendedJson({ text }));
      if (mended === "backslashes" && given.includes("\\")) notices.push(say.keptBackslashes({ text }));
      if (hasDoubtfulEscape(given)) notices.push(say.readEscapes({ text }));
      if (uncited !== given) notices.push(say.removedCitations({ text }));
      if (echo) notices.push(say.removedId({ id: echo.trim(), text }));
    }
  }
  return { operations, notices };
}

/** The start of an update's text, if that is the update's own id as our block shows it. */
function findEchoedId(id: string, text: string): string | undefined {
  const [echo, echoed] = ECHOED_ID.exec(text) ?? [];
  const own = /[0-9a-f]{6,}/.exec(id.toLowerCase())?.[0];
  if (!echo || !echoed || !own || echo === text) return undefined;
  // A recalled entry's note may follow, which `removeEchoes` knows by the id before it.
  if (text[echo.length] === "(") return undefined;
  return own.startsWith(echoed) || echoed.startsWith(own) ? echo : undefined;
}

/** Names an operation that is not applied, and says how to get it. */
export function notApplied({ source, value }: FoundObject, reason: keyof typeof say.reasons): Message {
  const { op, action, id, text, content } = asObject(value);
  const parts = [op ?? action, id, text ?? content].filter((part) => typeof part === "string");
  const name = quoteInNotice(parts.length > 1 ? parts.join(" ") : source);
  return say.notApplied({ reason: say.reasons[reason](), text: name });
}
