// A reply may quote operations that it does not ask for: the update rule's example, or the text of an entry.
import { asText, isJsonObject, type JsonObject } from "../core/json.js";
import { parseOrNothing } from "./json-objects.js";

export type FieldsTest = (fields: JsonObject) => boolean;

export const NAMES_A_VERB = /["“'‘]?\b(?:op|action)["”'’]?\s*[:：]/;
export const isBlankValue = (value: unknown): boolean => value === "..." || value === "…";

const keyOf = ({ op, action, section, id, text, content }: JsonObject): string =>
  JSON.stringify([op ?? action, section, id, text ?? content]).replace(/\s/g, "");

/** Recognises the operations that occur in `texts`, however a paste has spaced them. */
export function quotedIn(texts: readonly string[]): FieldsTest {
  const objects = new Set(texts.flatMap((text) => text.match(/\{[^{}]*\}/g) ?? []));
  const sources = [...objects].filter((json) => NAMES_A_VERB.test(json));
  const quoted = new Set(sources.map(parseOrNothing).filter(isJsonObject).map(keyOf));
  // A model that copies the example's blanks has not filled them in.
  return (fields) =>
    quoted.has(keyOf(fields)) ||
    /^<(?:id|one short fact|一条简短事实)>$/.test(asText(fields.id ?? fields.text)) ||
    isBlankValue(fields.id);
}
