// An entry's `imported` field. It tells in any clone whether the entry is still what its source said.
import type { Entry } from "./entry.js";
import { digest } from "./id.js";
import { factKey } from "./normalize.js";

export interface Stamp {
  /** A hash of the text as it was imported. */
  text: string;
  /** A hash of where it stood in the source. */
  place: string;
  /** A hash of the paths that it was given, if any. */
  paths: string;
  /** For a source outside the project, a hash of its folder: its name alone could be another file's. */
  origin?: string;
  /** Other files of the project that say the same. */
  others: string[];
}

/** In place of a stamp, on what an import retired. Unlike what a person removed, it may be imported again. */
export const WITHDRAWN = "withdrawn";

export const hashText = (text: string): string => digest(factKey(text)).slice(0, 8);
export const hashPaths = (paths: readonly string[]): string =>
  paths.length > 0 ? digest(paths.toSorted().join("\n")).slice(0, 3) : "";

export const formatStamp = ({ text, place, paths, origin, others }: Stamp): string =>
  [`${text}${place}${paths}${origin ? `@${origin}` : ""}`, ...others].join("|");

export function readStamp({ imported }: Pick<Entry, "imported">): Stamp | undefined {
  if (!imported) return undefined;
  const [hashes = "", ...others] = imported.split("|");
  const [, text, place = "", paths = "", origin] = /^([\da-f]{8})(\w{3})(\w{3})?(?:@(\w+))?$/.exec(hashes) ?? [];
  return text ? { text, place, paths, origin, others } : undefined;
}

/** It was imported, and nobody has reworded it since. */
export const isAsImported = (entry: Entry): boolean =>
  entry.imported !== undefined && readStamp(entry)?.text === hashText(entry.text);
