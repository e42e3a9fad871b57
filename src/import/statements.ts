// One text may stand in several sources. It becomes one entry, which knows them all.

import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { digest } from "../core/id.js";
import { formatStamp, hashPaths, hashText } from "../core/stamp.js";
import type { ImportItem } from "./content.js";
import type { ParsedSource } from "./read-source.js";
import { joinScopes } from "./scope.js";
import type { Source } from "./source.js";

/** A text, in one place of one source. */
export interface Statement {
  source: Source;
  item: ImportItem;
}

/** Another memory's entries keep their own sources, and piped text has none to return to. */
export const isTracked = ({ source, isMemory }: ParsedSource): boolean => !isMemory && source.path !== undefined;

/** By the hash of their text. */
export function groupStatements(parsed: readonly ParsedSource[]): Map<string, Statement[]> {
  const statements = parsed
    .filter(isTracked)
    .flatMap(({ source, items }) => items.map((item) => ({ source, item })))
    .filter(({ source, item }) => item.entry.source === source.name && item.reason !== "removed");
  return groupBy(statements, ({ item }) => hashText(item.entry.text));
}

/** Those that decide how a text is stored: a rule that is loaded only on request gives way to one that is not. */
export function listDeciding(statements: readonly Statement[]): Statement[] {
  const loaded = statements.filter(({ item }) => !item.isOnRequest);
  return loaded.length > 0 ? loaded : [...statements];
}

export const hashPlace = ({ entry, isOnRequest }: ImportItem): string =>
  digest(`${entry.group ?? ""}\n${isOnRequest ? "on request" : ""}`).slice(0, 3);

export type Provenance = Pick<Entry, "source" | "paths" | "imported">;

/** The fields of the entry for `own`, which is one of `all` the statements of its text. */
export function describeProvenance(own: Statement, all: readonly Statement[]): Provenance {
  const { source, item } = own;
  const scopes = listDeciding(all).map((statement) => statement.item.entry.paths);
  const paths = joinScopes(scopes);
  const others = all.filter((other) => !source.origin && !other.source.origin && other.source.name !== source.name);
  const imported = formatStamp({
    text: hashText(item.entry.text),
    place: hashPlace(item),
    paths: hashPaths(paths),
    origin: source.origin,
    others: [...new Set(others.map((other) => other.source.name))].sort(),
  });
  return { source: source.name, paths, imported };
}
