import { daysBefore } from "../core/dates.js";
import type { Store } from "../core/store.js";
import { readNote, writeNote } from "./notes.js";

const NOTE = "recalled.json";
const KEPT_ALIVE_DAYS = 14;

function recentUses(store: Store, today: string): [id: string, day: unknown][] {
  const since = daysBefore(today, KEPT_ALIVE_DAYS);
  return Object.entries(readNote(store, NOTE) ?? {}).filter(
    ([, day]) => typeof day === "string" && day >= since && day <= today,
  );
}

/** The ids recalled in the last two weeks. */
export const recentlyUsed = (store: Store, today: string): Set<string> =>
  new Set(recentUses(store, today).map(([id]) => id));

export function noteUse(store: Store, ids: readonly string[], today: string): void {
  if (ids.length > 0)
    writeNote(store, NOTE, Object.fromEntries([...recentUses(store, today), ...ids.map((id) => [id, today])]));
}
