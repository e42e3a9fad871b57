import { MemoryError } from "../../errors.js";
import type { Change } from "../../memory/change.js";
import { localDay } from "../../memory/dates.js";
import type { Entry } from "../../memory/entry.js";
import type { PublicOperation } from "../../memory/operation.js";
import { type PlanContext, plan } from "../../memory/plan.js";
import type { Store } from "../../store/store.js";

/** What one operation would do, or why it cannot. */
export interface Trial {
  /** The memory afterwards. */
  entries: readonly Entry[];
  changes: Change[];
  problem?: MemoryError;
}

export function tryOut(entries: readonly Entry[], operation: PublicOperation, context: PlanContext): Trial {
  try {
    return plan(entries, [operation], context);
  } catch (error) {
    if (error instanceof MemoryError) return { entries, changes: [], problem: error };
    throw error;
  }
}

/** The entry that an update or removal acts on. */
export const targetOf = (operation: PublicOperation, { changes: [change] }: Trial): Entry | undefined =>
  "id" in operation ? (change?.previous ?? change?.entry) : undefined;

/** Opens the archive only if an operation names an entry. */
export async function trialContext(store: Store, operations: readonly PublicOperation[]): Promise<PlanContext> {
  const archive = operations.some((operation) => "id" in operation)
    ? await (await import("../../store/archive.js")).openArchive(store)
    : undefined;
  return { today: localDay(new Date()), findArchived: archive?.find ?? (() => []) };
}
