import { saysItIsGone } from "./says-gone.js";

/** Something that a text names and that code may define. Only the source at a baseline can tell whether it did. */
export interface Name {
  /** A script is one in package.json, and a target one in a Makefile or justfile. */
  kind: "word" | "flag" | "script" | "target";
  text: string;
  start: number;
  end: number;
  /** The text itself says that it is gone or banned. */
  isDisowned: boolean;
}

/** A name, or a file's name, which does not count as part of one of the paths `except`. */
export type Sought = Pick<Name, "kind" | "text"> | { kind: "file"; text: string; except: string[] };

const URL = /\b[a-z][a-z0-9+.-]{1,20}:\/\/[^\s`<>)\u3000-\u9fff\uff00-\uffef]*/gi;
const TASK =
  /\b(?:(?:npm|pnpm|yarn|bun) run(?:-script)?|pnpm|yarn|npm(?= (?:test|start)\b)|(make|just)) ([A-Za-z][\w:.-]{0,60}\w)/g;
const TOKEN = /[\w@$./\\-]+/g;
const FILE =
  /[/\\]|\.(?:[a-z][a-z\d]{0,3}|json[c5]|proto|swift|scala|gradle|svelte|graphql|prisma|properties|example|local)$/;
const SHAPED_LIKE_CODE = /^_*[a-z][a-z\d]*[A-Z]|[A-Za-z\d]_+[A-Za-z\d]|^(?:[A-Z][a-z\d]+){3}/;
/** The start of a command whose flags go on working when the project's scripts stop passing them. */
const OTHER_PROGRAM =
  /\b(?:git|gh|docker|kubectl|helm|curl|wget|rsync|ssh|tar|grep|brew|apt|apt-get|(?:pip3?|npm|pnpm|yarn) (?:install|add|ci))(?: [a-z-]+){0,2}(?: -[\w=.-]+)* $/;
const BEFORE_COMMAND = /(?:^|\b(?:runs?|running|with|via|use|using|by)|[^\0-\x7f]) ?$/i;
const MAX_NAMES = 40;
const LONGEST_TOKEN = 200;

type Range = readonly [start: number, end: number];
type FindSpan = (at: number) => Range | undefined;

/** A name, and where the command or token that holds it starts. */
type Found = Pick<Name, "kind" | "text" | "start"> & { phraseStart: number };

/** Flags, scripts and targets; words that are shaped like code; and other words only if they are written as code. */
export function findNames(given: string): Name[] {
  const text = given.replace(URL, (url) => " ".repeat(url.length));
  const spans = Array.from(text.matchAll(/`[^`\n]+`/g), ({ 0: span, index }): Range => [index, index + span.length]);
  const findSpan: FindSpan = (at) => spans.find(([from, to]) => from < at && at < to);
  const names = new Map<string, Name>();
  const add = ({ phraseStart, ...name }: Found): void => {
    const end = name.start + name.text.length;
    const [from, to] = findSpan(name.start) ?? [phraseStart, end];
    const isDisowned = saysItIsGone(text, { start: from, end: to });
    if (isDisowned || !names.has(keyOfName(name))) names.set(keyOfName(name), { ...name, end, isDisowned });
  };
  for (const task of findTasks(text, findSpan)) if (names.size < MAX_NAMES) add(task);
  const taskStarts = new Set(Array.from(names.values(), ({ start }) => start));
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    if (names.size >= MAX_NAMES) break;
    if (written.length > LONGEST_TOKEN || taskStarts.has(index)) continue;
    for (const name of readToken(text, written.replace(/[.-]+$/, ""), index, findSpan(index))) add(name);
  }
  return [...names.values()];
}

function findTasks(text: string, findSpan: FindSpan): Found[] {
  const tasks: Found[] = [];
  for (const { 0: whole, 1: maker, 2: task = "", index } of text.matchAll(TASK)) {
    // "make sure" and "just build it" are English.
    const isCommand =
      !maker || findSpan(index) || /[-_:]/.test(task) || BEFORE_COMMAND.test(text.slice(Math.max(0, index - 9), index));
    const start = index + whole.length - task.length;
    if (isCommand) tasks.push({ kind: maker ? "target" : "script", text: task, start, phraseStart: index });
  }
  return tasks;
}

/** The names in the `token` at `index` of `text`. `span` is the code span that it stands in. */
function readToken(text: string, token: string, index: number, span?: Range): Found[] {
  const toFound = (kind: Name["kind"], name: string, offset: number): Found => ({
    kind,
    text: name,
    start: index + offset,
    phraseStart: index,
  });
  if (/^--[a-z][\w-]+$/i.test(token))
    return OTHER_PROGRAM.test(text.slice(Math.max(0, index - 200), index)) ? [] : [toFound("flag", token, 0)];
  if (/^\$[A-Z]{3,}$/.test(token)) return [toFound("word", token.slice(1), 1)];
  // A file name's stem is no identifier, nor is the start of `libc++`.
  const end = index + token.length;
  if (text.startsWith("++", end) || (FILE.test(token) && text[end] !== "(")) return [];

  const code = span && text.slice(...span).replace(/\(.*/, "");
  const isOneExpression = code !== undefined && !code.includes(" ");
  const isName = ({ 0: word, index: offset }: RegExpExecArray): boolean =>
    SHAPED_LIKE_CODE.test(word) ||
    isOneExpression ||
    (span !== undefined && /[A-Z].*[A-Z]|-/.test(word)) ||
    text.startsWith("()", index + offset + word.length);
  const words = [...token.matchAll(span ? /[A-Za-z_][\w-]{2,}/g : /[A-Za-z_]\w{3,}/g)];
  return words.filter(isName).map(({ 0: word, index: offset }) => toFound("word", word, offset));
}

/** A word such as `Public` or `read-only`, which any comment or label may have too. */
export const isPlainWord = ({ kind, text }: Name): boolean =>
  kind === "word" && /^(?:[A-Za-z][a-z]+(?:-[a-z\d]*)*|[A-Z]+)$/.test(text);

/** Whether a file has the word other than in the middle of a sentence: declared, quoted alone or beside an operator. */
export function usesAsCode(content: string, { text }: Name): boolean {
  const declares =
    "class|def|func|function|fn|const|let|var|type|interface|struct|enum|trait|module|package|import|new";
  const before = `(?:\\b(?:${declares}) |[.<@$]|::|= ?)${text}\\b`;
  const after = `\\b${text}(?:[(:[<]|\\.\\w| ?[={])`;
  return new RegExp(`${before}|${after}|(?:^[ \\t]*|["'\`({,] ?)${text}(?:["'\`),;]| ?}|\\r?$)`, "m").test(content);
}

export const keyOfName = ({ kind, text }: Sought): string => `${kind} ${text}`;

const NOT_SOURCE =
  /(?:^|\/)(?:\.claude-mem|node_modules|tests?|__tests__|__snapshots__|specs?|testdata|fixtures?|__fixtures__)\/|(?:^|\/)(?:test_[^/]*|conftest\.py|go\.sum|change(?:log|s))$|[._-](?:test|spec)\.\w+$|[.-]lock(?:\.json|\.yaml)?$|\.(?:mdx?|mdc|rst|adoc|snap|map|min\.\w+|jsonl|log|patch|svg|png|jpe?g|gif|webp|ico|mp[34]|pdf|zip|gz|woff2?|ttf|wasm)$/i;

/** Tests and documents go on speaking of what the code has dropped. */
export const isSource = (path: string): boolean => !NOT_SOURCE.test(path);

/** A script or a target is only ever in a file of its kind. */
export function mayHoldKind(kind: Sought["kind"], path: string): boolean {
  if (kind === "script") return /(?:^|\/)package\.json$/.test(path);
  return kind !== "target" || /(?:makefile|justfile|\.mk)$/i.test(path);
}

/** Tells whether a file has the name. */
export function makeNameTest(sought: Sought): (content: string, path: string) => boolean {
  const { kind, text } = sought;
  const literal = text.replace(/^--/, "").replace(/[^\w-]/g, "\\$&");
  if (kind === "file") {
    const name = new RegExp(`(?<![\\w.-])${literal}(?![\\w-])`);
    return (content) => name.test(sought.except.reduce((rest, path) => rest.replaceAll(path, ""), content));
  }
  if (kind === "script") {
    const key = new RegExp(`"${literal}"\\s*:`);
    const scripts = /"scripts"\s*:\s*\{(?:\s*"[^"]*"\s*:\s*"(?:[^"\\]|\\.)*"\s*,?)*/;
    return (content, path) => mayHoldKind(kind, path) && key.test(scripts.exec(content)?.[0] ?? "");
  }
  if (kind === "target") {
    const rule = new RegExp(`^(?![.#\\t])(?:[^:=\\n]* |@)?${literal}(?: [^:\\n]*)?:(?!=)`, "m");
    return (content, path) => mayHoldKind(kind, path) && rule.test(content);
  }
  // Many option parsers are given a flag's name without its dashes.
  const pattern = new RegExp(
    kind === "flag" ? `(?:--${literal}(?![\\w-])|["'\`]${literal}["'\`])` : `(?<!\\w)${literal}(?!\\w)`,
  );
  return (content) => pattern.test(content);
}
