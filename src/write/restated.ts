import type { PlanContext } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId, findById, idPrefix } from "../core/id.js";
import { cleanText, type Operation } from "../core/operation.js";

/** The stored entries, live or archived, whose very text an add or an update among `operations` gives again. */
export function findRestated(
  entries: readonly Entry[],
  operations: readonly Operation[],
  context: PlanContext,
): Entry[] {
  const live = new Map(entries.map((entry) => [entry.id, entry]));
  const findTarget = (given: string): Entry | undefined => {
    const prefix = idPrefix(given);
    return findById(entries, prefix) ?? context.findArchived(prefix).at(-1);
  };
  const findStored = (operation: Operation): Entry | undefined => {
    if (operation.op !== "add" && operation.op !== "update") return undefined;
    const text = cleanText(operation.text);
    const section = operation.op === "add" ? operation.section : findTarget(operation.id)?.section;
    const id = section && entryId(section, text);
    if (!id) return undefined;
    return live.get(id)?.text === text
      ? live.get(id)
      : context.findArchived(id).findLast((entry) => entry.text === text);
  };
  // Planning says what is wrong with an operation.
  return operations.flatMap((operation) => attempt(() => findStored(operation)) ?? []);
}
