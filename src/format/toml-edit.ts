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
  const lines = `${text.trim() ? "\n" : ""}[${group}.${name}]\n${stringify(table, { bracketSpacing: false })}`;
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

export function removeTable(text: string, group: string, name: string): string {
  const { [group]: tables, ...rest } = parseToml(text);
  const { [name]: _, ...others } = asObject(tables);
  const wanted = Object.keys(others).length > 0 ? { ...rest, [group]: others } : rest;
  // `patch` would take the next table's comment with it, so a table under its own header is cut out as lines.
  const cut = withoutLines(text, (header) => `${header}.`.startsWith(`${group}.${name}.`));
  const isRight = attempt(() => isDeepStrictEqual(structuredClone(parse(cut)), structuredClone(wanted)));
  return isRight ? cut : patch(text, wanted);
}

/** `text` without the chosen tables' headers and keys, and the blank line before each header. Comment lines stay. */
function withoutLines(text: string, isChosen: (header: string) => boolean): string {
  const kept: string[] = [];
  let isInside = false;
  for (const line of text.split("\n")) {
    const header = /^\s*\[([^\]]*)\]/.exec(line)?.[1];
    if (header !== undefined) isInside = isChosen(header.replace(/[\s"']/g, ""));
    if (!isInside || /^\s*(?:#|$)/.test(line)) kept.push(line);
    else if (header !== undefined && kept.at(-1)?.trim() === "") kept.pop();
  }
  return kept.join("\n");
}
