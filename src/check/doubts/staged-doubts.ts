import { join } from "node:path";
import type { Entry } from "../../core/entry.js";
import { MemoryError } from "../../core/errors.js";
import { readGitState } from "../../store/git-state.js";
import { projectStore } from "../../store/locate.js";
import { judgeLater } from "./catch-up.js";
import type { Doubt, Doubts } from "./doubt.js";
import { preferGone } from "./doubts.js";
import { judgeEntries } from "./read-doubts.js";

/** Only the first reading of a long history takes more, and a commit must not wait for that. */
const WAIT_MS = 3000;

/** The doubts that the staged changes raise about the entries of the memory in the folder `project`, and HEAD does not. */
export async function findStagedDoubts(top: string, project: string, entries: readonly Entry[]): Promise<Doubts> {
  if (entries.length === 0 || !readGitState(top)) return new Map();
  const store = projectStore(join(top, project));
  try {
    const { committed, staged } = await judgeEntries(store, top, entries, {
      staged: true,
      deadline: Date.now() + WAIT_MS,
    });
    return new Map(
      entries.map(({ id }, at) => {
        const wasDoubtful = preferGone(committed[at] ?? []).length > 0;
        const isNew = ({ code, commit }: Doubt): boolean => !commit && !(code === "code-changed" && wasDoubtful);
        return [id, preferGone(staged[at] ?? []).filter(isNew)];
      }),
    );
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    if (error.code === "git-timeout") judgeLater(store, entries);
    return new Map();
  }
}
