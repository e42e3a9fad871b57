import { join, sep } from "node:path";

/** An empty part, `.` or `..`. */
const NEEDS_NORMALIZING = /\/\.{0,2}(?:\/|$)/;

/** As `join`, which goes through a path character by character. A hook makes some 200, nearly all normal already. */
export function joinPath(...parts: [string, ...string[]]): string {
  const path = parts.join("/");
  return sep === "/" && parts[0][0] === "/" && !NEEDS_NORMALIZING.test(path) ? path : join(...parts);
}
