// An entry about a failure often retells the error and keeps only its names: a code, an identifier, a status.
import type { Entry } from "../../core/entry.js";
import { hasFailure, isFiller } from "./failure-words.js";
import { MAX_TEXT } from "./quotes.js";
import { hashText } from "./words.js";

export type NameKind =
  /** Names an error by itself: `ERR_REQUIRE_ESM`, `TS2345`, `NoSuchKey`. */
  | "code"
  /** A number that the entry calls a code: exit code 137. */
  | "numberedCode"
  /** A number that may be an HTTP status. */
  | "status"
  /** `retry_limit`, `OrderService`, `30000ms`. */
  | "identifier"
  /** A product or an abbreviation. */
  | "product"
  | "word";

/** The other kinds only add to the evidence of these. */
export const isName = (kind: NameKind): boolean => kind !== "word" && kind !== "product";

const WORD = /(?<![\w/\\])\w+(?![\w/\\])/g;
export const MAY_HOLD_NAME = /[\d_]|\w[A-Z]/;
const ERROR_CODE = /^(?:E[A-Z]{5,}|[A-Z]{1,5}\d{3,5}|\d\d[A-Z]\d\d|SIG[A-Z]{3,4})$/;
const IDENTIFIER = /[a-z][A-Z]|[A-Z]{2}[a-z]{3}|[a-zA-Z\d]_[a-zA-Z\d]|^\d{3,}[a-zA-Z]{2}$/;
/** Spelled like an identifier. */
const PRODUCT = /^(?:[A-Za-z][a-z]*[A-Z]{2,3}|\w+(?:Script|Hub|Lab))(?<=[a-z]\w+)$/;
/** Any program meets these, so they say nothing of the cause. */
const COMMON =
  /^(?:(?:Type|Value|Key|Index|Name|Attribute|Syntax|Reference|Range|Runtime|Assertion|Standard|Import|NoMethod|ModuleNotFound|FileNotFound|OS|IO|NullPointer|Illegal\w+|Validation|Timeout)(?:Error|Exception)|ERRORS?|ENOENT|EEXIST|EINVAL|ELIFECYCLE|SIGINT|SIGTERM|node_modules|(?:SHA|AES|RFC|ISO|ES|RS|HS)\d+|40[04]|500|\d\d?)$/;
const CODE_LABEL = /(?:code|errno|error|exit|错误码|退出码)["'`\s:=：]{1,4}$/i;
const SYMPTOM = /\b(?:fail(?:s|ed|ing)|crash\w*|hangs?|panics?|errors? (?:out|with|saying)|means)\b|报错|会报|启动报/i;

/** Whether an entry tells of something that goes wrong, as a rule for naming errors does not. */
const isAboutFailure = ({ section, text }: Entry): boolean => section === "issues" || SYMPTOM.test(text);

function classify(word: string, before: string): NameKind {
  if (/^\d+$/.test(word)) {
    if (CODE_LABEL.test(before)) return "numberedCode";
    return /^(?:4[0-2]\d|50\d)$/.test(word) ? "status" : "word";
  }
  if (PRODUCT.test(word)) return "product";
  if (IDENTIFIER.test(word)) {
    const parts = word.replace(/_|(?<=[a-zA-Z])(?=[A-Z][a-z])/g, " ");
    return /^[A-Z]/.test(word) && hasFailure(parts) ? "code" : "identifier";
  }
  if (ERROR_CODE.test(word)) return "code";
  return /^[A-Z]/.test(word) && /\w[ ,]+$|[^\0-~] ?$/.test(before) ? "product" : "word";
}

/** The kind of each word that could tell an entry's failure from others, by its hash. */
export function findNames(entry: Entry): Map<number, NameKind> {
  const names = new Map<number, NameKind>();
  if (!isAboutFailure(entry)) return names;
  const text = entry.text.slice(0, MAX_TEXT);
  for (const { 0: found, index } of text.matchAll(WORD)) {
    const word = found.replace(/^(\d{3})s$/, "$1");
    if (word.length < 3 || COMMON.test(word) || isFiller(word)) continue;
    const [hash, kind] = [hashText(word.toLowerCase()), classify(word, text.slice(Math.max(0, index - 12), index))];
    if (kind !== "word" || !names.has(hash)) names.set(hash, kind);
  }
  return names;
}

/** The names of which an output must have one. */
export const listNameCues = (entry: Entry): number[] =>
  MAY_HOLD_NAME.test(entry.text) ? [...findNames(entry)].filter(([, kind]) => isName(kind)).map(([hash]) => hash) : [];
