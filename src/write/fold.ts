import { posix } from "node:path";
import type { Plan } from "../core/draft.js";
import { joinDepartures } from "../format/change-file.js";
import type { MemoryDocument } from "../format/document.js";
import { say } from "../messages/changes.js";
import { readChanges } from "../store/change-files.js";
import { type ChangeNames, nameNext } from "../store/change-listing.js";
import { currentText, type FileChange } from "../store/commit.js";
import { readPurgedIds } from "../store/purge-markers.js";
import { type Context, type Rendered, renderPlan } from "./render-plan.js";

/** Renders a plan into memory.md and the archive, together with all that the change files hold, and deletes those. */
export function renderFold(base: MemoryDocument, planned: Plan, names: ChangeNames, context: Context): Rendered {
  const { store, token } = context;
  const { pending, returned, records } = names;
  const { entries, supersedes } = joinDepartures(readChanges(store, pending));
  const purged = new Set(readPurgedIds(store));
  const folded = { entries: entries.filter(({ id }) => !purged.has(id)), supersedes };
  const rendered = renderPlan(base, planned, { ...context, folded });

  const files = [...pending, ...returned].map((name): FileChange => {
    const before = currentText(store, name);
    return { name, before, during: before, after: null };
  });
  const notices = [...rendered.notices];
  if (returned.length > 0) notices.unshift(say.tidied({ count: returned.length }));
  if (pending.length > 0) {
    const name = nameNext([...pending, ...returned, ...records], token, "folded");
    const list = pending.map((file) => `${posix.basename(file)}\n`).join("");
    files.unshift({ name, before: null, during: null, after: list });
    notices.unshift(say.folded({ count: pending.length }));
  }
  return { ...rendered, files: [...rendered.files, ...files], notices };
}
