// After a criss-cross merge, git makes one base from several. Without the driver it merges them by lines, and the base
// then says nothing of the entries in a conflict.
import { decode } from "../format/decode.js";
import { readBlobs } from "../store/run-git.js";
import { findMergeBases } from "./find-commits.js";
import { mergeMemory } from "./merge-files.js";
import { readBranchesAt } from "./read-branches.js";

/**
 * The memory.md at `path` that the driver would make of these commits.
 * @throws {MemoryError} if one of them has no valid one.
 */
export function mergeBases(top: string, path: string, [theirs, ...others]: readonly string[]): string {
  if (!theirs) return "";
  const [text = ""] = Array.from(readBlobs(top, [`${theirs}:${path}`]).values(), (bytes) => decode(bytes));
  const [ours] = others;
  if (!ours) return text;
  const bases = findMergeBases(top, theirs, ...others);
  const sources = { base: mergeBases(top, path, bases), ours: mergeBases(top, path, others), theirs: text };
  // Our side is a commit only if it was not merged from several.
  const branches = others.length === 1 ? readBranchesAt(top, path, { ours, theirs, bases }) : undefined;
  return mergeMemory(sources, branches).source;
}
