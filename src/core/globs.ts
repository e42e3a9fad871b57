import picomatch from "picomatch/posix.js";

/** Matches the files that a glob names. One without a slash, such as `*.py`, holds at any depth, as in .gitignore. */
export const globToRegExp = (glob: string): RegExp =>
  picomatch.makeRe((glob.slice(0, -1).includes("/") ? glob : `**/${glob}`).replace(/\/$/, "/**"), { dot: true });
