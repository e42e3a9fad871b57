import { fixedPart, isGlob, listExcluded, withoutExclusions } from "./paths.js";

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
export function mayOverlap(a: readonly string[], b: readonly string[]): boolean {
  const [ours, theirs] = [withoutExclusions(a), withoutExclusions(b)];
  if (excludesAll(a, theirs) || excludesAll(b, ours)) return false;
  return (
    ours.length === 0 || theirs.length === 0 || ours.some((one) => theirs.some((other) => mayShareFile(one, other)))
  );
}

/** Whether `paths` exclude each of `others`, as it is written or with a whole folder. */
function excludesAll(paths: readonly string[], others: readonly string[]): boolean {
  const covers = (excluded: string, other: string): boolean =>
    excluded === other || other.startsWith(excluded.replace(/(?:\/(?:\*\*)?)?$/, "/"));
  return others.length > 0 && others.every((other) => listExcluded(paths).some((own) => covers(own, other)));
}
