import { isDeepStrictEqual } from "node:util";
import type { Store } from "../core/store.js";
import { log } from "./history.js";
import type { Receipt } from "./write.js";

/** What a write did, as the page shows it, and the `time` by which to undo it. */
export type Outcome = Pick<Receipt, "changes" | "notices"> & { time?: string };

/** How many other writes may slip in before a writer has looked up its own. */
const LOOK_BACK = 10;

export function toOutcome(store: Store, { changed, changes, notices }: Receipt): Outcome {
  const stored: unknown = JSON.parse(JSON.stringify(changes));
  const logged = changed ? log(store, LOOK_BACK).find((write) => isDeepStrictEqual(write.changes, stored)) : undefined;
  // Advice names ids and commands; the page says the same on the entries and in its own words.
  return { changes, notices: notices.filter(({ topic }) => topic !== "advice"), time: logged?.time };
}
