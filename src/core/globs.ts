import picomatch from "picomatch/posix.js";
import { isBareName, isGlob, listExcluded } from "./paths.js";

/** Matches the files that a glob names. One without a slash, such as `*.py`, holds at any depth, as in .gitignore. */
export const globToRegExp = (glob: string): RegExp =>
  picomatch.makeRe((glob.slice(0, -1).includes("/") ? glob : `**/${glob}`).replace(/\/$/, "/**"), { dot: true });

/** Whether an exclusion among an entry's `paths` names `file`, or a folder that holds it. */
export const isExcluded = (paths: readonly string[], file: string): boolean =>
  listExcluded(paths).some((path) => {
    if (isGlob(path)) return globToRegExp(path).test(file);
    return `${file}/`.startsWith(path.replace(/\/?$/, "/")) || (isBareName(path) && file.endsWith(`/${path}`));
  });
