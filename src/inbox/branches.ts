// Which proposals belong to the branch that is checked out, as far as git's files tell. merged.ts asks git the rest.
import { statSync } from "node:fs";
import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";
import type { Checkout, Head, Move, Origin } from "../store/checkout.js";
import { findCheckout, placeOf, readCheckoutHead, readMoves } from "../store/checkout.js";
import { type Proposal, readProposal, type Slot } from "../store/inbox.js";

/** How the reflog begins the line about a renamed branch. */
const RENAMED = "Branch: renamed refs/heads/";

/** Whether the branch with these `moves` had the name of a proposal's branch, and was renamed since. */
export const isRenamedFrom = ({ branch, time }: Origin, moves: readonly Move[]): boolean =>
  moves.some((move) => move.time >= time && move.message.startsWith(`${RENAMED}${branch} `));

/** Whether a proposal was made where `head` stands. `moves` are those of its branch. */
export function isMadeHere(origin: Origin, head: Head, moves: readonly Move[]): boolean {
  if (placeOf(origin) === placeOf(head)) return true;
  if (origin.branch) return isRenamedFrom(origin, moves);
  // Work that began on a detached HEAD goes on there, or on a branch that is made for it.
  if (origin.worktree !== head.worktree) return false;
  if (head.branch) return moves[0] !== undefined && moves[0].time >= origin.time && moves[0].to === origin.commit;
  const start = moves.findLastIndex(({ message }) => message.startsWith("checkout:"));
  return moves.slice(Math.max(start, 0)).some(({ to }) => to === origin.commit);
}

/** The branches in a reflog message such as `merge a b: …` or `pull origin a: …`. */
function listMergedNames({ message }: Move): string[] {
  const [command, ...words] = (message.split(": ")[0] as string).split(" ");
  if (command === "merge") return words;
  return command === "pull" && words.length > 1 ? words.slice(-1) : [];
}

/** The move by which `git merge` or `git pull` has brought in a proposal's branch since it was made. */
export function findMerge({ branch, time }: Origin, moves: readonly Move[]): Move | undefined {
  const names = [branch, `origin/${branch}`, `refs/heads/${branch}`];
  return moves.findLast(
    (move) => branch !== "" && move.time >= time && listMergedNames(move).some((name) => names.includes(name)),
  );
}

export const keyOfOrigin = (origin: Origin): string => `${placeOf(origin)} ${origin.time}`;

/** What git last said of this checkout: whether each origin was merged into it. */
interface Verdicts {
  head: Head;
  merged: Record<string, boolean>;
}

export const saveVerdicts = (store: Store, verdicts: Verdicts): void => writeCache(store, "merged", "", verdicts);

/** Whether git has said which branches were merged into the commit that is checked out. */
export function hasVerdicts(store: Store): boolean {
  const checkout = findCheckout(store);
  const { current } = readCache<Verdicts>(store, "merged", "");
  return checkout !== undefined && current?.head.commit === readCheckoutHead(checkout).commit;
}

function makeQuickTest(checkout: Checkout, head: Head, verdicts?: Verdicts): (proposal: Proposal) => boolean {
  let moves: Move[] | undefined;
  const belongs = (origin: Origin): boolean => {
    if (placeOf(origin) === placeOf(head)) return true;
    moves ??= readMoves(checkout, head.branch);
    if (isMadeHere(origin, head, moves)) return true;
    const said = verdicts?.merged[keyOfOrigin(origin)];
    if (said !== undefined && verdicts?.head.commit === head.commit) return said;
    // A reset may have taken a merge back.
    const lasting = moves.slice(moves.findLastIndex(({ message }) => message.startsWith("reset:")) + 1);
    const stillHolds = said === true && lasting.some(({ from }) => from === verdicts?.head.commit);
    return stillHolds || findMerge(origin, lasting) !== undefined;
  };
  return ({ origins }) => !origins?.length || origins.some(belongs);
}

/** The ids of the proposals that are other branches', without starting git. */
export function findElsewhere(store: Store, slots: readonly Slot[]): Set<string> {
  const last = slots.at(-1);
  const checkout = last && findCheckout(store);
  if (!checkout) return new Set();
  const head = readCheckoutHead(checkout);
  const { current: saved } = readCache<Verdicts>(store, "merged", "");
  const verdicts = saved && placeOf(saved.head) === placeOf(head) ? saved : undefined;
  // The folder's time differs once a proposal has gained a branch.
  const key = JSON.stringify([head, verdicts, statSync(last.folder).mtimeMs, slots.length, last.name]);
  let ids = readCache<string[]>(store, "elsewhere", key).current;
  if (!ids) {
    const belongs = makeQuickTest(checkout, head, verdicts);
    ids = slots
      .flatMap((slot) => readProposal(slot) ?? [])
      .flatMap((proposal) => (belongs(proposal) ? [] : proposal.id));
    writeCache(store, "elsewhere", key, ids);
  }
  return new Set(ids);
}
