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
export function mentionsIn(given: string): Mention[] {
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

/** The text itself says that the file is gone, as in "Removed legacy.js". */
export const saysItIsGone = (text: string, { start, end }: Mention): boolean =>
  /(?:\b(?:removed|deleted|dropped)|删除了?|删掉了?|移除了?)[\s`]*$/i.test(
    text.slice(Math.max(0, start - 12), start),
  ) ||
  /^[/\s`]*(?:(?:was|were|is|has been) (?:removed|deleted|gone)|no longer exists|已经?被?(?:删除|移除))/i.test(
    text.slice(end, end + 30),
  );

/** `text` with `to` in place of each stretch, in the slashes that were written there. */
export function withPaths(text: string, moves: readonly { start: number; end: number; to: string }[]): string {
  return moves
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { start, end, to }) => {
      const path = text.slice(start, end).includes("\\") ? to.replaceAll("/", "\\") : to;
      return result.slice(0, start) + path + result.slice(end);
    }, text);
}

/**
 * For each of `names`, those of `files` that end with it or lie in a folder that does, each with the path of that file
 * or folder. Takes time in proportion to the files, however many names there are.
 */
export function matchPaths<T>(
  names: Iterable<string>,
  files: Iterable<T>,
  pathOf: (file: T) => string,
): Map<string, { file: T; whole: string }[]> {
  const byLastPart = new Map<string, string[]>();
  for (const name of new Set(names)) {
    const last = name.slice(name.lastIndexOf("/") + 1);
    byLastPart.get(last)?.push(name) ?? byLastPart.set(last, [name]);
  }
  const matches = new Map<string, { file: T; whole: string }[]>();
  for (const file of files) {
    const path = pathOf(file);
    let end = -1;
    for (const part of path.split("/")) {
      end += part.length + 1;
      for (const name of byLastPart.get(part) ?? []) {
        const whole = path.slice(0, end);
        if (whole === name || whole.endsWith(`/${name}`))
          matches.get(name)?.push({ file, whole }) ?? matches.set(name, [{ file, whole }]);
      }
    }
  }
  return matches;
}
