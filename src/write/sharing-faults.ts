import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import type { Explanation, Message } from "../messages/catalogue.js";
import { readProjectConfig } from "../store/settings.js";
import type { Sharing } from "../store/sharing.js";

/** All that is wrong, for commands that have time to ask git. Change files count only where they are turned on. */
export async function findSharingFaults(
  store: Store,
): Promise<Pick<Sharing, "isPrivate" | "noDriver"> & { ignored: Explanation[] }> {
  const { ignored, ...rest } = (await import("../store/sharing.js")).readSharing(store);
  const isUsed = (part: string): boolean =>
    part !== "changes/" || attempt(() => readProjectConfig(store).values.pullRequests) === true;
  return { ...rest, ignored: Object.entries(ignored).flatMap(([part, said]) => (isUsed(part) ? said : [])) };
}

export async function describeSharingFaults(store: Store): Promise<Message[]> {
  const { ignored, noDriver } = await findSharingFaults(store);
  return noDriver ? [...ignored, noDriver] : ignored;
}
