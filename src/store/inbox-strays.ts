// Files in the checkouts' own inbox folders. A cloned repository may bring any file there, so git must vouch for each.
import { join, relative } from "node:path";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { type Checkout, findCheckout, listOtherCheckouts, readOrigin } from "./checkout.js";
import { pathIn } from "./files.js";
import {
  type InboxFile,
  LOCAL_INBOX,
  listFiles,
  listLocalInbox,
  listSealedFiles,
  sharedFolder,
} from "./inbox-folders.js";
import { projectStore } from "./locate.js";
import { gitFolder, gitRecords, unlessGitFails } from "./run-git.js";

interface Holder {
  store: Store;
  checkout: Checkout;
  files: InboxFile[];
}

/** The checkouts in which this project has such files. */
function listHolders(store: Store, here: Checkout): Holder[] {
  const project = relative(here.top, store.root ?? here.top);
  const others = listOtherCheckouts(here).flatMap((checkout) => {
    const other = attempt(() => projectStore(join(checkout.top, project)));
    return other ? { store: other, checkout, files: attempt(() => listLocalInbox(other)) ?? [] } : [];
  });
  return [{ store, checkout: here, files: listLocalInbox(store) }, ...others].filter(({ files }) => files.length > 0);
}

function listUntracked({ store, checkout, files }: Holder): InboxFile[] {
  const { top, own } = checkout;
  const inbox = `:(literal)${gitFolder(top, pathIn(store, LOCAL_INBOX))}`;
  // Asking for the untracked ones also leaves out those of a submodule.
  const args = [`--git-dir=${own}`, `--work-tree=${top}`, "ls-files", "--others", "-z", "--", inbox];
  const untracked = unlessGitFails(() => new Set(gitRecords(top, args).map((path) => join(top, path))));
  if (!untracked) return listSealedFiles(store, checkout);
  return files.filter(({ folder, name }) => untracked.has(join(folder, name)));
}

export interface Survey {
  /** What waits outside the shared folder, in any checkout. */
  strays: InboxFile[];
  /** Those, and the rest of the inbox. */
  files: InboxFile[];
  distrusted: InboxFile[];
}

/** The whole inbox. It starts git only for a checkout that holds files of its own. */
export function surveyInbox(store: Store): Survey {
  const here = findCheckout(store);
  if (!here) return { strays: [], files: listLocalInbox(store), distrusted: [] };
  const holders = listHolders(store, here);
  const strays = holders.flatMap((holder) => {
    const origin = readOrigin(holder.checkout);
    return listUntracked(holder).map((file) => ({ ...file, origin }));
  });
  const trusted = new Set(strays.map(({ folder, name }) => join(folder, name)));
  const distrusted = holders
    .flatMap(({ files }) => files)
    .filter(({ folder, name }) => !trusted.has(join(folder, name)));
  return { strays, files: [...strays, ...listFiles(sharedFolder(store, here))], distrusted };
}
