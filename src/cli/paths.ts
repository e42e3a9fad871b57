import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findProjectRoot } from "../write/open.js";

/** The values of `--path` are relative to the project. In a subfolder, one that a shell completed there is meant too. */
export function resolvePaths(given: readonly string[]): string[] {
  const root = findProjectRoot();
  if (!root) return [...given];
  return given.map((path) => {
    const isFromHere = /^\.\.?(?:[/\\]|$)/.test(path) || (path && existsSync(path) && !existsSync(join(root, path)));
    return isFromHere ? resolve(path) + (path.endsWith("/") ? "/" : "") : path;
  });
}
