import * as z from "zod/mini";
import { readDate } from "../core/dates.js";
import { type ArchivedEntry, type Entry, REASONS } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { isJsonObject } from "../core/json.js";
import { cleanText } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";
import { printable } from "../core/text.js";
import { parseJson } from "../format/decode.js";
import { splitLines } from "../format/lines.js";
import { EXPORT_FORMAT } from "./export.js";
import { type Find, RANK, type Reading } from "./find.js";
import { TOPICS, topicOf } from "./topics.js";

const matching = (pattern: RegExp): z.ZodMiniString<string> => z.string().check(z.regex(pattern));
const entryFields = {
  section: z.enum(SECTIONS),
  text: matching(/\S/),
  date: z._default(z.nullable(z.string().check(z.refine((date) => readDate(date) === date))), null),
  tags: z._default(z.array(matching(/^(?!.*(?:-->|<!--))[^\s,，;]+$/)), () => []),
  pinned: z._default(z.boolean(), false),
  source: z.optional(z.string()),
  replaces: z.optional(z.string()),
  group: z.optional(matching(/^[^\r\n]*$/)),
  note: z.optional(matching(/^(?!.*(?:-->|<!--))[^\r\n]*$/)),
  marker: z.optional(matching(/^(?:|[-*+•●◦▪]|\d{1,9}[.)])$/)),
};
const exportSchema = z.object({
  version: z.literal(1),
  entries: z.array(z.object(entryFields)),
  archive: z._default(z.array(z.object({ ...entryFields, reason: z.enum(REASONS) })), () => []),
  markdown: z.optional(z.string()),
});
/** What @modelcontextprotocol/server-memory stores, one to a line. */
const entitySchema = z.object({ name: z.string(), entityType: z.string(), observations: z.array(z.string()) });
const relationSchema = z.object({ from: z.string(), to: z.string(), relationType: z.string() });

export interface Backup {
  entries: Omit<Entry, "id">[];
  archive: Omit<ArchivedEntry, "id">[];
  markdown?: string;
}

function checked<T>(schema: z.ZodMiniType<T>, value: unknown, what: string, line?: number): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".");
  throw new MemoryError("bad-source", `This is not ${what}${field ? `: "${field}" is missing or wrong` : ""}.`, {
    hint: "Import reads Markdown, the output of `claude-mem export --json`, and the MCP memory server's file.",
    line,
  });
}

/** Reads our own export, or the reference MCP memory server's graph. */
export function readJson(text: string, name: string): Backup | Reading {
  const lines = splitLines(text);
  const isLines = /^\s*\{(?!\s*"(?:entities|relations)").*"type"\s*:\s*"(?:entity|relation)"/.test(
    lines.find((line) => line.trim()) ?? "",
  );
  if (isLines) {
    const finds = lines.flatMap((line, row) =>
      line.trim() ? graphFinds(parseLine(line, name, row + 1), name, row + 1) : [],
    );
    return { finds, remarks: [] };
  }
  const json = parseJson(text, name);
  if (isJsonObject(json) && json.format === EXPORT_FORMAT)
    return checked(exportSchema, json, "an export that this version reads");
  const graph = z.object({ entities: z.array(z.unknown()), relations: z.array(z.unknown()) });
  const { entities, relations } = checked(graph, isJsonObject(json) && "entities" in json ? json : null, "a memory");
  return { finds: [...entities, ...relations].flatMap((record) => graphFinds(record, name)), remarks: [] };
}

function parseLine(text: string, file: string, line: number): unknown {
  try {
    return parseJson(text, file);
  } catch (error) {
    if (error instanceof MemoryError) error.details.line = line;
    throw error;
  }
}

function graphFinds(record: unknown, source: string, line?: number): Find[] {
  const find = (text: string, type?: string): Find => {
    const group =
      printable(type ?? "")
        .replace(/\s+/g, " ")
        .trim() || undefined;
    const named = topicOf(group ?? "");
    // An entity's type says what it is: an "API" or a "module" is part of what the project involves.
    const { section, rank } = named && named !== TOPICS.reference ? named : TOPICS.background;
    const entry = { section, group, text: cleanText(text), date: null, tags: [], pinned: false, source };
    return { entry, rank: type === undefined ? RANK.reference : rank, line };
  };
  if (isJsonObject(record) && "relationType" in record) {
    const { from, relationType, to } = checked(relationSchema, record, "a relation", line);
    return [find(`${from} ${relationType} ${to}`)];
  }
  const { name, entityType, observations } = checked(entitySchema, record, "an entity or a relation", line);
  const facts = observations.filter((fact) => fact.trim()).map((fact) => `${name}: ${fact.trim()}`);
  return (facts.length > 0 ? facts : [name]).map((text) => find(text, entityType));
}
