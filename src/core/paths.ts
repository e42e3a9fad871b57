// An entry's `paths` are files, folders or globs, relative to the project and written with `/`.
// One that starts with `!` takes files out of what the others name, or out of the whole project.
import { say } from "../messages/core.js";
import { MemoryError } from "./errors.js";
import { printable } from "./text.js";

const withSlashes = (path: string): string => path.replaceAll("\\", "/");
const startsWithDrive = (path: string): boolean => path[1] === ":" && path[2] === "/";

/** `given` as the project at `root` names it. Undefined if it lies outside, and empty for the project itself. */
export function toProjectPath(given: string, root?: string): string | undefined {
  if (isExclusion(given)) {
    const excluded = toProjectPath(given.slice(1), root);
    return excluded && `!${excluded}`;
  }
  let path = withSlashes(given);
  if (path.startsWith("/") || path.startsWith("~/") || startsWithDrive(path)) {
    if (root === undefined) return undefined;
    const base = withSlashes(root).endsWith("/") ? withSlashes(root) : `${withSlashes(root)}/`;
    const start = `${path}/`.slice(0, base.length);
    // Windows ignores case.
    if (startsWithDrive(base) ? start.toLowerCase() !== base.toLowerCase() : start !== base) return undefined;
    path = path.slice(base.length);
  }
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part && part !== "." && part !== "..") parts.push(part);
  }
  return parts.join("/") + (parts.length > 0 && path.endsWith("/") ? "/" : "");
}

/** `!(a|b)` is a glob of its own, and `!!notes.md` a file. */
export const isExclusion = (path: string): boolean => /^![^!(]/.test(path);

/** Those of `paths` that name files. An entry without any is about no file in particular. */
export const withoutExclusions = (paths: readonly string[]): string[] => paths.filter((path) => !isExclusion(path));

/** What the exclusions among `paths` name. */
export const listExcluded = (paths: readonly string[]): string[] =>
  paths.filter(isExclusion).map((path) => path.slice(1));

/** @throws {MemoryError} `bad-path` for one that lies outside the project. */
export function cleanPaths(given: readonly string[], root?: string): string[] {
  const paths = given.map((text) => {
    const path = toProjectPath(
      printable(text)
        .replace(/[\n\t]/g, " ")
        .trim(),
      root,
    );
    if (path === undefined) throw new MemoryError("bad-path", say.badPath({ path: text }));
    return path;
  });
  return [...new Set(paths.filter(Boolean))];
}

/** Square brackets alone make no glob, since frameworks name files `[id].tsx`. */
export const isGlob = (path: string): boolean => path.includes("*") || path.includes("?") || path.includes("{");

/** The file or folder that `path` starts with, without a final slash: all of it, unless it is a glob. */
export function fixedPart(path: string): string {
  const parts = path.split("/").filter(Boolean);
  const firstGlob = parts.findIndex(isGlob);
  return (firstGlob < 0 ? parts : parts.slice(0, firstGlob)).join("/");
}

/** A file's name without its folders, which is often all that a web chat knows. It may lie in any folder. */
export const isBareName = (path: string): boolean => /^[^/*?{]+\.[a-z]\w*$/i.test(path);

/** Parts "a.ts, src/*.{js,ts}" at the commas between its paths. */
export const splitPaths = (list: string): string[] => list.match(/(?:\{[^{}]*\}|[^,，])+/g) ?? [];
