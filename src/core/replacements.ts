// An update gives an entry a new id, while a model goes on using the one that it was shown.

import { say } from "../messages/core.js";
import type { Change } from "./change.js";
import { type ArchivedEntry, type Entry, SHORT_ID_LENGTH, shortId } from "./entry.js";
import { located, MemoryError } from "./errors.js";
import { entryId, hasId, idPrefix, unknownId } from "./id.js";
import { cleanText, keepsText, type Operation } from "./operation.js";
import { excerpt } from "./text.js";

export interface Lookup {
  /** The archived entries whose id, or former id, starts with `prefix`, oldest first. */
  findArchived(prefix: string): ArchivedEntry[];
  /** Gives an entry as a refusal may quote it. */
  mask?(entry: Entry): Entry;
  /** The ids that a model was last shown, in order. */
  readShown?(): Iterable<string> | undefined;
}

/** The new id that one chat's update gave to each old one. */
export type Replacements = ReadonlyMap<string, string>;

export const replacementsIn = (changes: readonly Change[]): Replacements =>
  new Map(
    changes.flatMap(({ entry, previous }) => (previous && previous.id !== entry.id ? [[previous.id, entry.id]] : [])),
  );

const QUOTED_LENGTH = 500;

/** The live entry that took the place of `replaced`, in one step or several. */
export function findSuccessor(replaced: Entry, entries: readonly Entry[], lookup: Lookup): Entry | undefined {
  const direct = entries.find(({ replaces }) => replaces && hasId(replaced, replaces));
  return (
    direct ??
    entries.find((entry) => {
      const seen = new Set<string>();
      for (let id = entry.replaces; id && !seen.has(id); id = lookup.findArchived(id).at(-1)?.replaces) {
        if (hasId(replaced, id)) return true;
        seen.add(id);
      }
      return false;
    })
  );
}

/** A hand edit leaves no trace of the old text, but its result stands where the model was shown that. */
export function findEdited(prefix: string, entries: readonly Entry[], lookup: Lookup): Entry | undefined {
  const shown = [...(lookup.readShown?.() ?? [])];
  const at = shown.findIndex((id) => id.startsWith(prefix));
  const above = new Set(shown.slice(0, at));
  const next = entries[entries.findLastIndex(({ id }) => above.has(id)) + 1];
  return at >= 0 && next && !shown.includes(next.id) ? next : undefined;
}

/** Why an id names no live entry. Restoring one that was replaced would leave both versions live. */
export function notLive(id: string, entries: readonly Entry[], lookup: Lookup): MemoryError {
  const prefix = idPrefix(id);
  const archived = lookup.findArchived(prefix).at(-1);
  const describe = (entry: Entry): Record<"id" | "present" | "text", string> => ({
    id,
    present: shortId(entry.id),
    text: excerpt((lookup.mask?.(entry) ?? entry).text, QUOTED_LENGTH),
  });
  const successor = archived
    ? findSuccessor(archived, entries, lookup)
    : entries.find(({ replaces }) => replaces === prefix);
  if (successor) return new MemoryError("archived-id", say.replacedId(describe(successor)));
  if (archived) return new MemoryError("archived-id", say.archivedId({ id, reason: say.reasons[archived.reason]() }));
  const edited = findEdited(prefix, entries, lookup);
  return edited ? new MemoryError("unknown-id", say.editedId(describe(edited))) : unknownId(id);
}

/** Removing what is archived changes nothing, but a model that asks for it has not seen what took its place. */
export function refuseReplaced(id: string, entries: readonly Entry[], lookup: Lookup): void {
  const replaced = lookup.findArchived(idPrefix(id)).at(-1);
  if (replaced && findSuccessor(replaced, entries, lookup)) throw notLive(id, entries, lookup);
}

/** A model is shown six digits, so it has made up a shorter id. */
export function modelIdPrefix(given: string): string {
  const prefix = idPrefix(given);
  if (prefix.length < SHORT_ID_LENGTH) throw unknownId(given);
  return prefix;
}

/** The first id that `exists` on the way from `prefix` through a chat's own replacements. */
export function followId(prefix: string, own: Replacements, exists: (prefix: string) => boolean): string | undefined {
  const seen = new Set<string>();
  let id: string | undefined = prefix;
  while (id && !seen.has(id)) {
    if (exists(id)) return id;
    seen.add(id);
    const from: string = id;
    id = [...own].find(([old]) => old.startsWith(from))?.[1];
  }
  return undefined;
}

/**
 * A chat's operations, each with the id that its entry has after that chat's own updates.
 * @throws {MemoryError} for a made-up id, or the removal of an entry that someone else has replaced.
 */
export function withCurrentIds(
  operations: readonly Operation[],
  entries: readonly Entry[],
  earlier: Replacements,
  lookup: Lookup,
): Operation[] {
  const own = new Map(earlier);
  const live = new Map(entries.map(({ id, section }) => [id, section]));
  const liveId = (prefix: string): string | undefined => [...live.keys()].find((id) => id.startsWith(prefix));
  const exists = (prefix: string): boolean =>
    liveId(prefix) !== undefined || lookup.findArchived(prefix).at(-1)?.reason === "aged";
  const updated = new Set(
    operations.flatMap((operation) =>
      operation.op === "update" && !keepsText(operation) ? shortId(operation.id) : [],
    ),
  );

  const follow = (operation: Operation): Operation => {
    if (!("id" in operation)) return operation;
    const prefix = modelIdPrefix(operation.id);
    const id = followId(prefix, own, exists) ?? prefix;
    if (operation.op === "remove") {
      // Beside an update of the same id, a removal means the old wording.
      if (updated.has(shortId(operation.id))) return operation;
      if (!exists(id)) refuseReplaced(id, entries, lookup);
    } else if (operation.op === "update") {
      const old = liveId(id) ?? "";
      const section = live.get(old);
      if (section && !keepsText(operation)) {
        const next = entryId(section, cleanText(operation.text));
        live.delete(old);
        live.set(next, section);
        own.set(old, next);
      }
    } else if (operation.op !== "confirm") return operation;
    return { ...operation, id };
  };
  return operations.map((operation) => located({ line: operation.line }, () => follow(operation)));
}
