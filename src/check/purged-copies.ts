import { type Entry, shortId } from "../core/entry.js";
import { labelOf, type Store } from "../core/store.js";
import { say } from "../messages/check.js";
import { findPurgedCopies } from "../store/purged-copies.js";
import type { FileFinding } from "./findings.js";

export const describePurgedCopy = (file: string, { id, span }: Entry): FileFinding => ({
  file,
  line: (span?.start ?? 0) + 1,
  severity: "error",
  code: "purged",
  message: say.purged({ id: shortId(id) }),
});

export const checkPurged = async (store: Store): Promise<FileFinding[]> =>
  (await findPurgedCopies(store)).map((copy) => describePurgedCopy(labelOf(store, copy.file), copy));
