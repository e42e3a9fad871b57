// The last step of a write: its files go to the disk, with the record by which it can be undone.
import { MEMORY_FILE, type Store } from "../core/store.js";
import { hasChangeFiles } from "../store/change-listing.js";
import type { FileChange } from "../store/commit.js";
import { commitRecorded, type WriteRecord } from "../store/history.js";
import type { Lock } from "../store/lock.js";
import { noteOpenFile } from "../store/open-file.js";
import { planMarkers } from "../store/purge-markers.js";
import { withoutPurged } from "../store/view.js";
import type { Decision } from "./render.js";
import type { Rendered } from "./render-plan.js";

/** Every file of a write, memory.md first. */
export type WrittenFiles = [memory: FileChange & { after: string }, ...others: FileChange[]];

const storedSource = ({ found }: Decision): string => found.stored?.source ?? found.source;

export function listFiles(store: Store, decision: Decision, rendered: Rendered, token: string): WrittenFiles {
  const after = rendered.source ?? rendered.document.source;
  // The record has no purged text, which a merge may have brought back.
  const before = after === storedSource(decision) ? after : withoutPurged(decision.found);
  const markers = planMarkers(store, decision.planned, rendered.document.entries, token);
  return [{ name: MEMORY_FILE, before, during: null, after }, ...rendered.files, ...markers];
}

export function save(
  store: Store,
  lock: Lock,
  { decision, rendered, files }: { decision: Decision; rendered: Rendered; files: WrittenFiles },
  { time, command, ...undoable }: Omit<WriteRecord, "files" | "view">,
): void {
  const [memory, ...others] = files;
  const stored = storedSource(decision);
  const isPurge = rendered.changes.some(({ kind }) => kind === "purged");
  const view = rendered.source === undefined ? undefined : rendered.document.source;
  // An undo of a write to a change file does not depend on memory.md.
  const recorded = view !== undefined && memory.after === stored ? others : files;
  const record = isPurge ? { changes: [], files: [] } : { ...undoable, files: recorded, view };
  const watched = rendered.isIndependent ? { ...lock, isOutdated: undefined } : lock;
  commitRecorded(store, watched, [{ ...memory, before: stored }, ...others], { time, command, ...record });
  if (rendered.changeFile) noteOpenFile(store, rendered.changeFile, "change");
  else if (rendered.files.length > 0) noteOpenFile(store, rendered.openFile);
  // A purge renumbers the records of its files, so nothing more is added to those.
  if (isPurge && hasChangeFiles(decision.names)) noteOpenFile(store, undefined, "change");
}
