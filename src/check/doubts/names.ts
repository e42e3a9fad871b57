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
const MAX_NAMES = 40;

/** Flags, scripts and targets; words that are shaped like code; and other words only if they are written as code. */
export function findNames(given: string): Name[] {
  const text = given.replace(URL, (url) => " ".repeat(url.length));
  const spans = Array.from(text.matchAll(/`[^`\n]+`/g), ({ 0: span, index }) => [index, index + span.length] as const);
  const spanAt = (at: number): readonly [number, number] | undefined =>
    spans.find(([from, to]) => from < at && at < to);
  const names = new Map<string, Name>();
  const add = (kind: Name["kind"], name: string, start: number, phraseStart = start): void => {
    const end = start + name.length;
    const [from, to] = spanAt(start) ?? [phraseStart, end];
    const isDisowned = saysItIsGone(text, { start: from, end: to });
    if (isDisowned || !names.has(keyOf({ kind, text: name })))
      names.set(keyOf({ kind, text: name }), { kind, text: name, start, end, isDisowned });
  };
  for (const { 0: whole, 1: maker, 2: task = "", index } of text.matchAll(TASK)) {
    // "make sure" and "just build it" are English.
    const isCommand =
      !maker ||
      spanAt(index) ||
      /[-_:]/.test(task) ||
      /(?:^|\b(?:runs?|running|with|via|use|using|by)|[^\0-\x7f]) ?$/i.test(text.slice(Math.max(0, index - 9), index));
    if (isCommand && names.size < MAX_NAMES)
      add(maker ? "target" : "script", task, index + whole.length - task.length, index);
  }
  const tasks = new Set(Array.from(names.values(), ({ start }) => start));
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    if (names.size >= MAX_NAMES) break;
    if (written.length > 200 || tasks.has(index)) continue;
    const token = written.replace(/[.-]+$/, "");
    if (/^--[a-z][\w-]+$/i.test(token)) {
      if (!OTHER_PROGRAM.test(text.slice(Math.max(0, index - 200), index))) add("flag", token, index);
    } else if (/^\$[A-Z]{3,}$/.test(token)) add("word", token.slice(1), index + 1, index);
    // A file name's stem is no identifier, nor is the start of `libc++`.
    else if (text.startsWith("++", index + token.length)) continue;
    else if (!FILE.test(token) || text[index + token.length] === "(") {
      const span = spanAt(index);
      const isCode =
        span &&
        !text
          .slice(...span)
          .replace(/\(.*/, "")
          .includes(" ");
      for (const { 0: word, index: offset } of token.matchAll(span ? /[A-Za-z_][\w-]{2,}/g : /[A-Za-z_]\w{3,}/g))
        if (
          SHAPED_LIKE_CODE.test(word) ||
          isCode ||
          (span && /[A-Z].*[A-Z]|-/.test(word)) ||
          text.startsWith("()", index + offset + word.length)
        )
          add("word", word, index + offset, index);
    }
  }
  return [...names.values()];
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

export const keyOf = ({ kind, text }: Sought): string => `${kind} ${text}`;

const NOT_SOURCE =
  /(?:^|\/)(?:\.claude-mem|node_modules|tests?|__tests__|__snapshots__|specs?|testdata|fixtures?|__fixtures__)\/|(?:^|\/)(?:test_[^/]*|conftest\.py|go\.sum|change(?:log|s))$|[._-](?:test|spec)\.\w+$|[.-]lock(?:\.json|\.yaml)?$|\.(?:mdx?|mdc|rst|adoc|snap|map|min\.\w+|jsonl|log|patch|svg|png|jpe?g|gif|webp|ico|mp[34]|pdf|zip|gz|woff2?|ttf|wasm)$/i;

/** Tests and documents go on speaking of what the code has dropped. */
export const isSource = (path: string): boolean => !NOT_SOURCE.test(path);

/** Tells whether a file has the name. */
export function makeTest(sought: Sought): (content: string, path: string) => boolean {
  const { kind, text } = sought;
  const literal = text.replace(/^--/, "").replace(/[^\w-]/g, "\\$&");
  if (kind === "file") {
    const name = new RegExp(`(?<![\\w.-])${literal}(?![\\w-])`);
    return (content) => name.test(sought.except.reduce((rest, path) => rest.replaceAll(path, ""), content));
  }
  if (kind === "script") {
    const key = new RegExp(`"${literal}"\\s*:`);
    const scripts = /"scripts"\s*:\s*\{(?:\s*"[^"]*"\s*:\s*"(?:[^"\\]|\\.)*"\s*,?)*/;
    return (content, path) => /(?:^|\/)package\.json$/.test(path) && key.test(scripts.exec(content)?.[0] ?? "");
  }
  if (kind === "target") {
    const rule = new RegExp(`^(?![.#\\t])(?:[^:=\\n]* |@)?${literal}(?: [^:\\n]*)?:(?!=)`, "m");
    return (content, path) => /(?:makefile|justfile|\.mk)$/i.test(path) && rule.test(content);
  }
  // Many option parsers are given a flag's name without its dashes.
  const pattern = new RegExp(
    kind === "flag" ? `(?:--${literal}(?![\\w-])|["'\`]${literal}["'\`])` : `(?<!\\w)${literal}(?!\\w)`,
  );
  return (content) => pattern.test(content);
}
