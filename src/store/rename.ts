import { renameSync } from "node:fs";
import { retryifySync } from "stubborn-utils";
import { errorCode } from "../core/errors.js";

const isRetriable = (error: unknown): boolean => ["EPERM", "EBUSY", "EACCES"].includes(errorCode(error) ?? "");

/** Tries for `timeout` milliseconds: Windows refuses while a reader or a virus scanner has either file open. */
export function rename(from: string, to: string, timeout = 3000): void {
  retryifySync(renameSync, { isRetriable })({ timeout })(from, to);
}
