import { fixedPart, isGlob } from "./paths.js";

/** What every file under `path` starts and ends with. It spares loading a glob matcher on each write. */
function readEnds(path: string): { start: string; end: string } {
  const name = path.split("/").findLast(Boolean) ?? "";
  const fixed = fixedPart(path);
  const start = fixed ? `${fixed}/` : "";
  const extension = name.lastIndexOf(".") > 0 && !path.endsWith("/") ? name.slice(name.lastIndexOf(".")) : "";
  return { start, end: isGlob(extension) || extension.includes("}") ? "" : extension };
}

function mayShareFile(a: string, b: string): boolean {
  const [x, y] = [readEnds(a), readEnds(b)];
  if (!x.start.startsWith(y.start) && !y.start.startsWith(x.start)) return false;
  return !(isGlob(a) || isGlob(b)) || !x.end || !y.end || x.end === y.end;
}

/** False only if no file can be under both lists of `paths`. An empty list stands for the whole project. */
export const mayOverlap = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((one) => b.some((other) => mayShareFile(one, other)));
