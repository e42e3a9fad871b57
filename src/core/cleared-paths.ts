import type { Entry } from "./entry.js";
import type { PublicOperation } from "./operation.js";

/** The paths that an update with an empty list takes from `entry`. A preview would otherwise show nothing of that. */
export const listClearedPaths = (operation: PublicOperation, entry?: Pick<Entry, "paths">): readonly string[] =>
  operation.op === "update" && operation.paths?.length === 0 ? (entry?.paths ?? []) : [];
