import { isDeepStrictEqual } from "node:util";
import { parse, patch, stringify } from "@decimalturn/toml-patch";
import { attempt, MemoryError } from "../core/errors.js";
import { asObject, type JsonObject } from "../core/json.js";
import { say } from "../messages/setup.js";

/** @throws {MemoryError} `bad-config`. The parser's message is left out, since it quotes lines that may hold keys. */
export function parseToml(text: string): JsonObject {
  try {
    return parse(text);
  } catch (error) {
    throw new MemoryError("bad-config", say.badToml(), { line: (error as { line?: number }).line });
  }
}

export function addTable(text: string, group: string, name: string, table: JsonObject): string {
  const config = parseToml(text);
  if (group in config && asObject(config[group]) !== config[group])
    throw new MemoryError("bad-config", say.mustBe.table({ key: group }));
  const added = `${text.trim() ? "\n" : ""}[${group}.${name}]\n${stringify(table, { bracketSpacing: false })}`;
  // A file without a final line ending stays so, which lets `removeTable` restore its bytes.
  const lines = /[^\n]$/.test(text) ? `\n${added.trimEnd()}` : added;
  const appended = text + (text.includes("\r\n") ? lines.replaceAll("\n", "\r\n") : lines);
  if (attempt(() => parse(appended))) return appended;
  // The group is an inline table, which no header may add to.
  return patch(text, { ...config, [group]: { ...asObject(config[group]), [name]: table } });
}

/** Sets some keys of a table, and leaves its others. */
export function updateTable(text: string, group: string, name: string, values: JsonObject): string {
  const config = parseToml(text);
  const tables = asObject(config[group]);
  return patch(text, { ...config, [group]: { ...tables, [name]: { ...asObject(tables[name]), ...values } } });
}

/** `table` without what is at `keys`, and without the tables on the way there that hold nothing else. */
function withoutKeys(table: JsonObject, [key = "", ...inner]: readonly string[]): JsonObject {
  const { [key]: value, ...rest } = table;
  const left = inner.length > 0 ? withoutKeys(asObject(value), inner) : {};
  return Object.keys(left).length > 0 ? { ...table, [key]: left } : rest;
}

const hasKeys = (table: unknown, keys: readonly string[]): boolean =>
  keys.reduce((value, key) => asObject(value)[key], table) !== undefined;

/** Removes the table at `keys`. A header above it stays, if it has one of its own. */
export function removeTable(text: string, keys: readonly string[]): string {
  const wanted = withoutKeys(parseToml(text), keys);
  // `patch` would take the next table's comment with it, so a table under its own header is cut out as lines.
  const cut = withoutLines(text, (header) => hasKeys(header, keys));
  const left = attempt(() => parse(cut));
  const isRight =
    left &&
    !hasKeys(left, keys) &&
    isDeepStrictEqual(structuredClone(withoutKeys(left, keys)), structuredClone(wanted));
  return isRight ? cut : patch(text, wanted);
}

/** `text` without the chosen tables' headers and keys, and the blank line before each header. Comment lines stay. */
function withoutLines(text: string, isChosen: (header: JsonObject) => boolean): string {
  const kept: string[] = [];
  let isInside = false;
  for (const line of text.split("\n")) {
    const header = line.trimStart().startsWith("[") ? attempt(() => parse(line.trim())) : undefined;
    if (header) isInside = isChosen(header);
    if (!isInside || /^\s*(?:#|$)/.test(line)) kept.push(line);
    else if (header && kept.at(-1)?.trim() === "") kept.pop();
  }
  // A file without a final line ending would else end in half of one.
  return kept.join("\n").replace(/\r$/, "");
}
