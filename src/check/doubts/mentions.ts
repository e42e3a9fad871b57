import { addTo, groupBy } from "../../core/collections.js";

/** A stretch of text that may be the path of a file or folder. Only git's history can tell whether it is. */
export interface Mention {
  /** With forward slashes, and without a leading `./` or a trailing `/`. */
  path: string;
  start: number;
  end: number;
  /** It has an extension, a trailing slash or the like, which `and/or` and `users/me` lack. */
  looksLikePath: boolean;
}

const URL = /\b[a-z][a-z0-9+.-]{1,20}:\/\/[^\s`<>)\u3000-\u303f\uff00-\uffef]*/gi;
const CODE_SPAN = /(?<=`)[^`\n]{1,300}(?=`)/g;
const WORD = /[\w@.\\/+~\u00c0-\u1fff\u3040-\ud7ff-]+/g;
const LATIN_RUN = /[\w@.\\/+~\u00c0-\u1fff-]+/g;
const LONGEST_PATH = 300;

/** Overlapping readings are all given: Chinese puts no space around a path, and may be part of it. */
export function findMentions(given: string): Mention[] {
  const text = given.replace(URL, (url) => " ".repeat(url.length));
  const found = new Map<string, Mention>();
  const consider = (start: number, end: number): void => {
    const mention = readMention(text, start, end);
    if (mention) found.set(`${mention.start} ${mention.end}`, mention);
  };
  for (const { 0: span, index } of text.matchAll(CODE_SPAN)) consider(index, index + span.length);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (word.length > LONGEST_PATH || !/[./\\]|file/.test(word)) continue;
    const runs = Array.from(word.matchAll(LATIN_RUN), (run) => [run.index, run.index + run[0].length] as const);
    for (const start of [0, ...runs.map(([start]) => start)])
      for (const [, end] of runs.filter(([, end]) => end > start).slice(0, 4)) consider(index + start, index + end);
    consider(index, index + word.length);
  }
  return [...found.values()].sort((a, b) => b.path.length - a.path.length);
}

function readMention(text: string, from: number, to: number): Mention | undefined {
  const [before, after] = [text.slice(Math.max(0, from - 3), from), text.slice(to, to + 3)];
  // Part of a glob or a pattern, such as `*.test.ts` or `src/{a,b}.ts`. Bold text has its stars on both sides.
  const isEmphasis = before.endsWith("*") && after.startsWith("*");
  const written = text.slice(from, to);
  if (!isEmphasis && /[*}]$/.test(before) && /^[./_-]/.test(written)) return undefined;
  if (!isEmphasis && /^[*{<$[(:]/.test(after) && /[/._-]$/.test(written)) return undefined;
  const [, lead = "", bare = "", slash] = /^((?:\.\.?[\\/])+|@(?=\w))?(.*?)([\\/]?)\.*$/.exec(written) ?? [];
  const path = bare.replaceAll("\\", "/");
  const looksLikePath = Boolean(slash) || /\.[a-z]\w*$|(?:^|\/)[A-Z]\w+file$/i.test(path);
  // Node.js and Next.js are products, unless they are written as code.
  if (/^[A-Z][a-z]+\.js$/.test(written.replace(/\.$/, "")) && !before.endsWith("`")) return undefined;
  // A leading slash makes it a route, or a path outside the repository.
  if (!path || /^[/~]|[*?]/.test(path) || !(looksLikePath || path.includes("/"))) return undefined;
  return { path, start: from + lead.length, end: from + lead.length + bare.length, looksLikePath };
}

/** `text` with `to` in place of each stretch, in the slashes that were written there. */
export function replacePaths(text: string, moves: readonly { start: number; end: number; to: string }[]): string {
  let result = text;
  for (const { start, end, to } of moves.toSorted((a, b) => b.start - a.start)) {
    const path = text.slice(start, end).includes("\\") ? to.replaceAll("/", "\\") : to;
    result = result.slice(0, start) + path + result.slice(end);
  }
  return result;
}

/** A file, and the path of the file or folder that a name matched. */
export type PathMatch<T> = { file: T; whole: string };

/** For each of `names`, the files that end with it or lie in a folder that does. Takes time linear in the files. */
export function matchPaths<T>(names: string[], files: T[], pathOf: (file: T) => string): Map<string, PathMatch<T>[]> {
  const byLastPart = groupBy(names, (name) => name.slice(name.lastIndexOf("/") + 1));
  const matches = new Map<string, PathMatch<T>[]>();
  for (const file of files) {
    const path = pathOf(file);
    let end = -1;
    for (const part of path.split("/")) {
      end += part.length + 1;
      for (const name of byLastPart.get(part) ?? []) {
        const whole = path.slice(0, end);
        if (whole === name || whole.endsWith(`/${name}`)) addTo(matches, name, { file, whole });
      }
    }
  }
  return matches;
}
