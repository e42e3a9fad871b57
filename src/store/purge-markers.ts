// A branch that began before a purge can bring the text back. So a purge leaves an empty file, named for the entry's
// id, that is committed with it. Adding the text again deletes that file.

import { existsSync, readdirSync } from "node:fs";
import type { Plan } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { joinPath } from "../core/join-path.js";
import type { Store } from "../core/store.js";
import type { FileChange } from "./commit.js";
import { pathIn } from "./files.js";

const FOLDER = "purged";

export const isPurgeMarker = (name: string): boolean =>
  name.startsWith(`${FOLDER}/`) && /^purged\/[0-9a-f]{12}-\w+$/.test(name);
export const purgedId = (marker: string): string => marker.slice(FOLDER.length + 1, FOLDER.length + 13);

function listMarkers(store: Store): string[] {
  if (!existsSync(joinPath(store.folder, FOLDER))) return [];
  const names = readdirSync(pathIn(store, FOLDER)).map((name) => `${FOLDER}/${name}`);
  return names.filter(isPurgeMarker).sort();
}

export const readPurgedIds = (store: Store): string[] => listMarkers(store).map(purgedId);

/** Marks what a plan purges, and unmarks what it stores again. `token` makes the names unique. */
export function planMarkers(store: Store, planned: Plan, live: readonly Entry[], token: string): FileChange[] {
  const markers = listMarkers(store);
  if (markers.length + planned.purged.length === 0) return [];
  const marked = new Set(markers.map(purgedId));
  // A purged entry's twin may stay, and then has its id.
  const stored = new Set([...live, ...planned.entries, ...planned.archived].map(({ id }) => id));
  // A memory that belongs to no project has no branches, and a marker would only tell that the text was once there.
  const fresh = store.root ? planned.purged.filter((id) => !marked.has(id) && !stored.has(id)) : [];
  const lifted = markers.filter((name) => stored.has(purgedId(name)));
  return [
    ...fresh.map((id) => ({ name: `${FOLDER}/${id}-${token}`, before: null, during: "", after: "" })),
    ...lifted.map((name) => ({ name, before: "", during: null, after: null })),
  ];
}
