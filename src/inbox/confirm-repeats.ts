import { findDoubts } from "../check/doubts/doubts.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId } from "../core/id.js";
import { factKey } from "../core/normalize.js";
import { cleanText, type PublicOperation } from "../core/operation.js";
import { modelIdPrefix } from "../core/replacements.js";
import { SECTIONS } from "../core/section.js";
import type { Store } from "../core/store.js";

/** In any section. Spellings of one fact have one id there, so no other entry's text is taken apart. */
function findSameFact(entries: readonly Entry[], text: string): Entry | undefined {
  const ids = SECTIONS.map((section) => entryId(section, text));
  return entries.findLast((entry) => (entry.isTwin || ids.includes(entry.id)) && factKey(entry.text) === factKey(text));
}

/** A model that says a doubtful entry again means that it still holds, so that is proposed as a confirmation. */
export async function confirmRepeats(
  store: Store,
  entries: readonly Entry[],
  operations: readonly PublicOperation[],
): Promise<PublicOperation[]> {
  const findRepeated = (operation: PublicOperation): Entry | undefined => {
    if (operation.op === "add") return findSameFact(entries, cleanText(operation.text));
    if (operation.op !== "update") return undefined;
    const [prefix, text] = [modelIdPrefix(operation.id), cleanText(operation.text)];
    // An update that gives other fields is a proposal as it is, and confirms when it is accepted.
    return operation.paths || operation.tags
      ? undefined
      : entries.find((entry) => entry.id.startsWith(prefix) && entry.text === text);
  };
  const repeated = operations.map((operation) => attempt(() => findRepeated(operation)));
  if (!repeated.some(Boolean)) return [...operations];
  const doubts = await findDoubts(
    store,
    repeated.flatMap((entry) => entry ?? []),
    { quick: true },
  );
  return operations.map((operation, at) => {
    const id = repeated[at]?.id;
    return id && doubts.has(id) ? { op: "confirm", id } : operation;
  });
}
