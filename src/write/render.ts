// Turns a plan into files: memory.md and the archive, a change file, or a fold.
import type { Plan } from "../core/draft.js";
import type { Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { type ChangeNames, hasChangeFiles } from "../store/change-listing.js";
import { readProjectConfig } from "../store/settings.js";
import type { View } from "../store/view.js";
import { type Context, type Rendered, renderPlan } from "./render-plan.js";

/** What a write has found and decided. */
export interface Decision {
  found: View;
  /** The memory to which the plan applies: `found`, or what replaces it. */
  base: MemoryDocument;
  planned: Plan;
  names: ChangeNames;
  folds?: boolean;
}

const usesChangeFiles = (store: Store): boolean => Boolean(store.root && readProjectConfig(store).values.pullRequests);

/** What deals with change files is loaded only where there are any. */
export async function chooseRenderer(decision: Decision, context: Context): Promise<() => Rendered> {
  const { found, base, planned, names, folds } = decision;
  const [hasChanges, purges] = [hasChangeFiles(names), planned.purged.length > 0];
  const isTouched = planned.changes.length > 0 || base.source !== found.source || context.reindex;
  if (!isTouched && !(folds && hasChanges))
    return () => ({ document: found, source: found.stored?.source, files: [], changes: [], notices: [] });
  // Change files are not applied to an invalid memory.md, so its repair knows nothing of them.
  if (found.findings.length > 0) return () => renderPlan(base, planned, context);
  if (purges && hasChanges) {
    const { renderPurge } = await import("./purge-changes.js");
    return () => renderPurge(found, planned, names, context);
  }
  if (!purges && !folds && usesChangeFiles(context.store)) {
    const { renderChange } = await import("./divert.js");
    return () => renderChange(found, base, planned, names, context);
  }
  if (!hasChanges) return () => renderPlan(base, planned, context);
  const { renderFold } = await import("./fold.js");
  return () => renderFold(base, planned, names, context);
}
