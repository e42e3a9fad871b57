import { readDate } from "../core/dates.js";
import { attempt } from "../core/errors.js";
import { ALL_FIELDS, emptyMetadata, FIELDS, type Kind, type Metadata, type ValueField } from "../core/metadata.js";
import { toProjectPath } from "../core/paths.js";
import { escapeCharacter } from "../core/text.js";

const namesOf = (kind: Kind): string => ALL_FIELDS.filter((field) => FIELDS[field].kind === kind).join("|");
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const BARE_PATH = String.raw`(?:\{[^{}\s]*\}|[^\s,，;"])+`;
/** After a space, only what looks like a path is taken for one, since a note or another field may follow. */
const SPACED_PATH = String.raw`\s+(?!#|\d{4}[-/.]\d|\w+:)(?=[^\s,，;]*[/\\*]|[^\s,，;]*\.\w|")`;
const PATH = `(?:${SPACED_PATH})?(?:${QUOTED}|${BARE_PATH})`;
const PATHS = `paths?[:：]${PATH}(?:[,，]${PATH})*`;
const WORD = new RegExp(`(?:${namesOf("value")}):${QUOTED}|${PATHS}|[^\\s,，;]+`, "gi");
const EACH_PATH = new RegExp(`${QUOTED}|${BARE_PATH}`, "g");
const NAMED = new RegExp(`^(?:(${namesOf("value")}):(.+)|(${namesOf("flag")}))$`, "i");
/** "3 November 2026" is the most words that a date takes. */
const LONGEST_DATE = 3;

const USUAL_PATH = String.raw`(?:\w[\w.-]*/)*\w[\w.-]*`;
const USUAL_VALUE = String.raw`[\w./:@#+*-]+`;
/** Most comments are as we write them: a date, a path, a source, seldom more. An archive has thousands, day after day. */
const USUAL = new RegExp(
  String.raw`^ (\d{4}-\d\d-\d\d) (?:path:(${USUAL_PATH}) )?(?:source:(${USUAL_VALUE}) )?((?:(?:path:${USUAL_PATH}|(?:${namesOf("value")}):${USUAL_VALUE}) )*)$`,
);
let lastDate = "";

function parseUsual(comment: string): Metadata | undefined {
  const usual = USUAL.exec(comment);
  const date = usual && (usual[1] === lastDate ? lastDate : readDate(usual[1] as string));
  if (!date) return undefined;
  lastDate = date;
  const metadata = emptyMetadata();
  metadata.date = date;
  if (usual[2]) metadata.paths = [usual[2]];
  if (usual[3]) metadata.source = usual[3];
  const rest = usual[4] as string;
  for (let start = 0, end = 0; start < rest.length; start = end + 1) {
    const colon = rest.indexOf(":", start);
    end = rest.indexOf(" ", colon);
    const name = rest.slice(start, colon);
    const value = rest.slice(colon + 1, end);
    if (name !== "path") metadata[name as ValueField] = value;
    else if (!metadata.paths.includes(value)) metadata.paths.push(value);
  }
  return metadata;
}

/** Reads the inside of an entry's trailing comment. Words that it does not know are kept as the note. */
export const parseMetadata = (comment: string): Metadata => parseUsual(comment) ?? parseWords(comment);

function parseWords(comment: string): Metadata {
  const metadata = emptyMetadata();
  const words: string[] = comment.match(WORD) ?? [];
  const unknown: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    const dateLength = metadata.date ? 0 : takeDate(words.slice(at, at + LONGEST_DATE), metadata);
    if (dateLength > 0) {
      at += dateLength - 1;
      continue;
    }
    const [, name, value = "", flag] = NAMED.exec(word) ?? [];
    const paths = /^paths?[:：](.+)/is.exec(word)?.[1];
    if (paths) metadata.paths = [...new Set([...metadata.paths, ...readPaths(paths)])];
    else if (/^#./.test(word)) metadata.tags.push(word.slice(1));
    else if (flag && !/^not$/i.test(unknown.at(-1) ?? "")) Object.assign(metadata, { [flag.toLowerCase()]: true });
    else if (name) Object.assign(metadata, { [name.toLowerCase()]: unquote(value) });
    else unknown.push(word);
  }
  if (unknown.length > 0) metadata.note = isEmpty(metadata) ? comment.trim() : unknown.join(" ");
  return metadata;
}

/** One that was typed to point outside the project is kept as it is, and matches no file. */
function readPaths(list: string): string[] {
  const words = list.match(EACH_PATH) ?? [];
  return words.map(unquote).map((path) => toProjectPath(path.replace(/^`(.+)`$/, "$1")) || path);
}

function takeDate(words: readonly string[], metadata: Metadata): number {
  for (let length = 1; length <= words.length; length++) {
    metadata.date = readDate(words.slice(0, length).join(" ")) ?? null;
    if (metadata.date) return length;
  }
  return 0;
}

/** It holds nothing that this tool writes. */
export const isEmpty = (metadata: Metadata): boolean => formatMetadata({ ...metadata, note: undefined }) === "";

const WRITERS: Record<Kind, (value: string, name: string) => string> = {
  date: (date) => date,
  tags: (tag) => `#${tag}`,
  paths: (path) => `path:${quote(path)}`,
  flag: (_, name) => name,
  value: (value, name) => `${name}:${quote(value)}`,
  note: (note) => note,
};

/** The inside of the comment for `metadata`. */
export function formatMetadata(metadata: Metadata): string {
  const words: string[] = [];
  for (const field of ALL_FIELDS) {
    const value = metadata[field];
    for (const item of Array.isArray(value) ? value : [value])
      if (item) words.push(WRITERS[FIELDS[field].kind](String(item), field));
  }
  return words.join(" ");
}

/** Angle brackets are escaped so that a value cannot close the comment. */
const quote = (value: string): string =>
  /^[\w./:@#+*-]+$/.test(value)
    ? value
    : JSON.stringify(value).replace(/[<>\u007f-\u009f\u2028\u2029]/g, escapeCharacter);

const unquote = (value: string): string => (value.startsWith('"') && attempt(() => String(JSON.parse(value)))) || value;
