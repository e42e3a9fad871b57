import type { Store } from "../core/store.js";
import { readIndexes } from "../search/search-index.js";
import { runJob } from "../store/catch-up.js";
import { openTables } from "./cues/open-tables.js";

/** Makes the indexes that a first search or hook has answered without. */
export const catchUpIndexes = (store: Store): Promise<void> =>
  runJob(store, "indexes", async (isWanted) => {
    await readIndexes(store);
    if (isWanted()) await openTables(store);
  });
