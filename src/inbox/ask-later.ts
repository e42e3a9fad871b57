import { dirname } from "node:path";
import { packagePath, type Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";
import { findCheckout, readCheckoutHead } from "../store/checkout.js";

/** Has another process ask git which branches were merged, for the next chat. It does so once for each commit. */
export async function askGitLater(store: Store): Promise<void> {
  const checkout = findCheckout(store);
  const key = JSON.stringify(checkout && readCheckoutHead(checkout));
  const isAsked = (): boolean => readCache(store, "merged-asked", key).current !== undefined;
  if (!checkout || isAsked()) return;
  writeCache(store, "merged-asked", key, true);
  // Where no cache can be written, the answer would be lost.
  if (!isAsked()) return;
  const { spawn } = await import("node:child_process");
  const args = [packagePath("bin/claude-mem.js"), "-C", store.root ?? store.folder, "inbox"];
  // Windows cannot remove the folder that a process works in.
  spawn(process.execPath, args, { cwd: dirname(process.execPath), detached: true, stdio: "ignore", windowsHide: true })
    .on("error", () => {})
    .unref();
}
