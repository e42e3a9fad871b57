import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/core.js";
import { parseDate } from "./dates.js";
import type { ArchivedEntry, Entry, Reason } from "./entry.js";
import { MemoryError } from "./errors.js";
import { asText, isJsonObject, type JsonObject } from "./json.js";
import { type GivenFields, type Kind, mapFields, PUBLIC_FIELDS } from "./metadata.js";
import { splitPaths } from "./paths.js";
import { parseSection, type Section, sectionMeant } from "./section.js";
import { excerpt, printable } from "./text.js";

/** Only `add` pins. */
type Details = Omit<GivenFields, "pinned">;

/** What a model's reply, a tool call or a library user can ask for. */
export type PublicOperation =
  | ({ op: "add"; section: Section; text: string; group?: string } & GivenFields)
  /** With an empty text, it changes only the paths and tags that it gives. */
  | ({ op: "update"; id: string; text: string } & Details)
  | { op: "remove"; id: string }
  | { op: "confirm"; id: string }
  | ({ op: "summary"; text: string } & Details);

/** An operation as a caller writes it. An update of paths or tags needs no text. */
export type GivenOperation =
  | PublicOperation
  | ({ op: "update"; id: string; text?: undefined } & ({ paths: string[]; tags?: string[] } | { tags: string[] }));

export type Operation = (
  | PublicOperation
  | { op: "pin" | "unpin" | "purge"; id: string }
  /** Texts that differ only in case or punctuation share an id. Without `spelling`, the latest comes back. */
  | { op: "restore"; id: string; spelling?: string }
  | { op: "archive"; id: string; reason: Reason }
  | { op: "set-paths"; id: string; paths: string[] }
  | { op: "move"; id: string; section: Section }
  /** Stores an entry exactly as it is: in the archive if it has a reason, else in the memory. */
  | {
      op: "put";
      entry: Entry | ArchivedEntry;
      /** It takes the place of the archive's copies of its text. */
      isOnlyCopy?: boolean;
    }
) & {
  /** The line of the input that asked for it. */
  line?: number;
};

const VERBS = new Map<string, PublicOperation["op"]>([
  ["add", "add"],
  ["update", "update"],
  ["remove", "remove"],
  ["delete", "remove"],
  ["confirm", "confirm"],
  ["summary", "summary"],
]);

export const verbOf = (fields: JsonObject): PublicOperation["op"] | undefined =>
  VERBS.get(
    asText(fields.op ?? fields.action)
      .trim()
      .toLowerCase(),
  );

const malformed = (cause: Message): MemoryError => new MemoryError("bad-operation", say.badOperation({ cause }));

function required(value: unknown, name: string): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  throw malformed(say.lacksString({ name }));
}

const FIELD_READERS: Record<Kind, (given: unknown, name: string) => unknown> = {
  date: (given, name) => parseDate(required(given, name)),
  tags(given, name) {
    const list = typeof given === "string" ? given.split(/[,，]/) : given;
    if (!Array.isArray(list)) throw malformed(say.notAList({ name }));
    return list.length > 0 ? list.map((tag) => required(tag, name)) : undefined;
  },
  paths(given, name) {
    const list = typeof given === "string" ? splitPaths(given) : given;
    if (!Array.isArray(list)) throw malformed(say.notAList({ name }));
    // A model that copies the example's blank names no file.
    const paths = list.map((path) => required(path, name)).filter((path) => !/^<[^<>]*>$/.test(path));
    return paths.length > 0 || list.length === 0 ? paths : undefined;
  },
  flag: (given) => given === true || undefined,
  value: required,
  note: required,
};

function readFields(given: JsonObject): GivenFields {
  const read = mapFields(PUBLIC_FIELDS, (field, kind) => given[field] && FIELD_READERS[kind](given[field], field));
  return Object.fromEntries(Object.entries(read).filter(([, value]) => value));
}

/** @throws {MemoryError} unless `fields`, which come from outside, are a whole operation. */
export function parseOperation(fields: unknown): PublicOperation {
  if (!isJsonObject(fields)) throw malformed(say.notAnObject());
  const op = verbOf(fields);
  if (!op) throw malformed(say.unknownVerb());
  if (op === "remove" || op === "confirm") return { op, id: required(fields.id, "id") };
  const given = fields.text ?? fields.content;
  const asList = op === "summary" && Array.isArray(given) && joinFacts(given.map((item) => required(item, "text")));
  const { pinned, ...details } = readFields({ paths: fields.path ?? fields.files, ...fields });
  const isFieldsOnly = op === "update" && (given ?? "") === "" && Boolean(details.paths ?? details.tags);
  // A date is that of a text. A source may still say who proposes the change.
  if (isFieldsOnly && details.date) throw malformed(say.lacksString({ name: "text" }));
  const rest = { text: isFieldsOnly ? "" : required(asList || given, "text"), ...details };
  if (op === "summary") return { op, ...rest };
  if (op === "update") return { op, id: required(fields.id, "id"), ...rest };
  const named = required(fields.section, "section");
  const section = sectionMeant(named) ?? parseSection(named);
  return { op, section, ...rest, ...(pinned && { pinned }) };
}

/** Whether `operation` is an update of paths or tags alone. */
export const keepsText = (operation: Operation): boolean =>
  operation.op === "update" && operation.text === "" && Boolean(operation.paths ?? operation.tags?.length);

/** The facts in `text`: one for each line, without its bullet, if it is a flat list; else itself. */
export function splitFacts(text: string): string[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const isList = lines.length > 1 && lines.every((line) => /^[-*+•] +\S/.test(line));
  return isList ? lines.map((line) => line.slice(1)) : [text];
}

/** The text that `splitFacts` parts into `facts`. */
export const joinFacts = (facts: readonly string[]): string =>
  facts.map((fact) => `${facts.length > 1 ? "- " : ""}${fact.trim()}`).join("\n");

/** @throws {MemoryError} `empty-text` if nothing is left to remember. */
export function cleanText(given: string): string {
  const text = printable(given.replace(/\r\n?/g, "\n")).toWellFormed().trim();
  if (/^[-*_\s]*$/.test(text)) throw new MemoryError("empty-text", say.emptyText());
  // After a bullet, a first line of dashes would read as a horizontal rule.
  return text.replace(/^(?=[-*][-* \t]*\n)/, "\\");
}

/** Tells what storing `operations` alters, beyond line endings and the space around a text. */
export function alterations(operations: readonly Operation[]): Message[] {
  return operations.flatMap((operation) => {
    if (!("text" in operation)) return [];
    const notices = (operation.tags ?? []).flatMap((tag) => {
      const [stored] = cleanTags([tag]);
      return stored && stored !== tag.trim().replace(/^#/, "") ? say.alteredTag({ tag: stored }) : [];
    });
    if (keepsText(operation)) return notices;
    const text = cleanText(operation.text);
    if (text === operation.text.replace(/\r\n?/g, "\n").trim()) return notices;
    return [...notices, say.alteredText({ text: excerpt(text, 60) })];
  });
}

export function cleanTags(tags: readonly string[]): string[] {
  const words = tags.map((tag) =>
    printable(tag)
      .trim()
      .replace(/^#+/, "")
      .replace(/[\s,，;<>"]+/g, "-"),
  );
  return [...new Set(words.filter(Boolean))];
}
