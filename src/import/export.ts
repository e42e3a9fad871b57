import { existsSync, lstatSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { located, MemoryError } from "../core/errors.js";
import { isInside, labelOf, type Store } from "../core/store.js";
import { splitLines } from "../format/lines.js";
import { say } from "../messages/import.js";
import { findSecrets, secretRefusal } from "../secrets/secrets.js";
import { writeAtomically } from "../store/atomic.js";
import { readText } from "../store/files.js";
import { realPath } from "../store/locate.js";
import { readMemory } from "../store/memory-file.js";
import { renderExport, withExport } from "./export-block.js";

/** Cursor ignores a rule file that does not say when it applies. */
const startOf = (path: string): string => (path.endsWith(".mdc") ? "---\nalwaysApply: true\n---\n" : "");

/** Keeps the project's memory in a marked block of `file`, by default AGENTS.md at the project's top. */
export async function exportBlock(
  store: Store,
  file?: string,
  { dryRun = false, check = false } = {},
): Promise<{ file: string; changed: boolean; entries: number }> {
  const { root } = store;
  if (!root) throw new MemoryError("personal-export", say.export.personal());
  const label = file ?? "AGENTS.md";
  const path = writablePath(store, root, file === undefined ? join(root, label) : resolve(file), label);
  const document = await readMemory(store);
  const block = renderExport(document, labelOf(store));
  await refuseSecretIn(block.join("\n"), document.source, labelOf(store));
  const before = readText(path, { label });
  const after = located({ file: label }, () => withExport(before ?? startOf(path), block, label));
  const changed = after !== before;
  const command = file ? `claude-mem export ${file}` : "claude-mem export";
  if (changed && check) throw new MemoryError("stale-export", say.export.stale({ command }), { file: label });
  if (changed && !dryRun) writeAtomically(path, after);
  return { file: label, changed, entries: document.entries.length };
}

async function refuseSecretIn(block: string, source: string, file: string): Promise<void> {
  const [secret] = await findSecrets(block);
  if (!secret) return;
  const start = block.slice(secret.start, secret.end).split("\n", 1)[0] as string;
  throw secretRefusal(secret, splitLines(source).findIndex((line) => line.includes(start)) + 1).at({ file });
}

/** AGENTS.md is often a link to CLAUDE.md, but in a cloned repository it could lead anywhere. */
function writablePath(store: Store, root: string, given: string, file: string): string {
  const isDangling = lstatSync(given, { throwIfNoEntry: false }) && !existsSync(given);
  const path = isDangling ? undefined : realPath(given);
  if (!path || (isInside(root, given) && !isInside(root, path)))
    throw new MemoryError("link", say.export.link(), { file });
  if (isInside(store.folder, path) || relative(root, path).split(sep).includes(".git"))
    throw new MemoryError("bad-target", say.export.badTarget(), { file });
  return path;
}
