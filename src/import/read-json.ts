import * as z from "zod/mini";
import { readDate } from "../core/dates.js";
import { REASONS } from "../core/entry.js";
import { explain, MemoryError } from "../core/errors.js";
import { isJsonObject } from "../core/json.js";
import { ALL_FIELDS, FIELDS, type Field, type Kind, type Metadata } from "../core/metadata.js";
import { cleanText } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";
import { printable } from "../core/text.js";
import { parseJson } from "../format/decode.js";
import { splitLines } from "../format/lines.js";
import { say } from "../messages/import.js";
import { type ImportItem, plainEntry, RANK, type SourceContent } from "./content.js";
import { EXPORT_FORMAT } from "./export-json.js";
import { TOPICS, topicOf } from "./topics.js";

const matching = (pattern: RegExp): z.ZodMiniString<string> => z.string().check(z.regex(pattern));
const KIND_SCHEMAS: Record<Kind, z.ZodMiniType> = {
  date: z._default(z.nullable(z.string().check(z.refine((date) => readDate(date) === date))), null),
  tags: z._default(z.array(matching(/^(?!.*(?:-->|<!--))[^\s,，;]+$/)), () => []),
  paths: z._default(z.array(matching(/\S/)), () => []),
  flag: z._default(z.boolean(), false),
  value: z.optional(z.string()),
  note: z.optional(matching(/^(?!.*(?:-->|<!--))[^\r\n]*$/)),
};
const fieldSchemas = Object.fromEntries(ALL_FIELDS.map((field) => [field, KIND_SCHEMAS[FIELDS[field].kind]]));
const entryFields = {
  section: z.enum(SECTIONS),
  text: matching(/\S/),
  ...(fieldSchemas as { [F in Field]: z.ZodMiniType<Metadata[F]> }),
  group: z.optional(matching(/^[^\r\n]*$/)),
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

export type Backup = z.infer<typeof exportSchema>;

function parseAs<T>(schema: z.ZodMiniType<T>, value: unknown, shape: keyof typeof say.shapes, line?: number): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".");
  const what = say.shapes[shape]();
  const cause = field ? say.wrongField({ what, field }) : say.wrongShape({ what });
  throw new MemoryError("bad-source", explain(cause, say.formats()), { line });
}

/** Reads our own export, or the reference MCP memory server's graph. */
export function readJson(text: string, name: string): Backup | SourceContent {
  const lines = splitLines(text);
  const first = lines.find((line) => line.trim()) ?? "";
  if (/^\s*\{(?!\s*"(?:entities|relations)").*"type"\s*:\s*"(?:entity|relation)"/.test(first)) {
    const items = lines.flatMap((line, row) => (line.trim() ? readGraphLine(line, name, row + 1) : []));
    return { items, notices: [] };
  }
  const json = parseJson(text, name);
  if (isJsonObject(json) && json.format === EXPORT_FORMAT) return parseAs(exportSchema, json, "export");
  const graph = z.object({ entities: z.array(z.unknown()), relations: z.array(z.unknown()) });
  const { entities, relations } = parseAs(graph, isJsonObject(json) && "entities" in json ? json : null, "memory");
  return { items: [...entities, ...relations].flatMap((record) => readGraphRecord(record, name)), notices: [] };
}

function readGraphLine(text: string, file: string, line: number): ImportItem[] {
  try {
    return readGraphRecord(parseJson(text, file), file, line);
  } catch (error) {
    if (error instanceof MemoryError) error.details.line = line;
    throw error;
  }
}

function readGraphRecord(record: unknown, source: string, line?: number): ImportItem[] {
  const toItem = (text: string, type?: string): ImportItem => {
    const words = printable(type ?? "").replace(/\s+/g, " ");
    const group = words.trim() || undefined;
    const named = topicOf(group ?? "");
    // An entity's type says what it is: an "API" or a "module" is part of what the project involves.
    const { section, rank } = named && named !== TOPICS.reference ? named : TOPICS.background;
    const entry = { section, group, ...plainEntry(cleanText(text)), source };
    return { entry, rank: type === undefined ? RANK.reference : rank, line };
  };
  if (isJsonObject(record) && "relationType" in record) {
    const { from, relationType, to } = parseAs(relationSchema, record, "relation", line);
    return [toItem(`${from} ${relationType} ${to}`)];
  }
  const { name, entityType, observations } = parseAs(entitySchema, record, "entity", line);
  const facts = observations.filter((fact) => fact.trim()).map((fact) => `${name}: ${fact.trim()}`);
  return (facts.length > 0 ? facts : [name]).map((text) => toItem(text, entityType));
}
