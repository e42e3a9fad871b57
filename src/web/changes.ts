import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { isInside, LOCAL_FOLDER, type Store } from "../core/store.js";
import { observe, throttle } from "../watch/observe.js";

/** A save is several events. */
const SAVE_MS = 80;
/** Git, the personal memory and some mounts send no events, so pages look this often anyway. */
const LONGEST_WAIT_MS = 2000;

/** Tells open pages when it is worth asking for the revision. */
export class Changes {
  private count = 0;
  private readonly events = new EventEmitter().setMaxListeners(0);

  follow({ folder }: Store): Promise<void> {
    const local = join(folder, LOCAL_FOLDER);
    const matters = (path: string): boolean =>
      isInside(local, path) ? path === local || isInside(join(local, "inbox"), path) : isInside(folder, path);
    const announce = throttle(SAVE_MS, () => {
      this.count++;
      this.events.emit("change");
    });
    return observe(folder, matters, announce, announce);
  }

  /** The number of changes so far, once it is other than `seen` or the wait is over. */
  async waitForNext(seen: number): Promise<number> {
    if (seen === this.count)
      await once(this.events, "change", { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => {});
    return this.count;
  }
}
