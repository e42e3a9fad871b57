import { statSync } from "node:fs";
import { join } from "node:path";
import { localDay } from "../core/dates.js";
import { digest } from "../core/id.js";
import { CONFIG_FILE, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import { listArchiveFiles } from "../store/archive-files.js";
import { readGitState } from "../store/git-state.js";
import { listRecords } from "../store/history.js";
import { scanInbox } from "../store/inbox.js";
import { workTreeTop } from "../store/locate.js";
import { readMemoryFiles } from "../store/memory-source.js";
import { personalStoreFor } from "../store/personal.js";
import { userConfigPath } from "../store/settings.js";

/** Differs whenever something that the page shows may have changed. Cheap, since an open page asks often. */
export function readRevision(store: Store): string {
  const personal = personalStoreFor(store);
  const paths = [
    ...[RULE_FILE, CONFIG_FILE, ...listArchiveFiles(store)].map((name) => join(store.folder, name)),
    ...(personal ? [join(personal.folder, MEMORY_FILE)] : []),
    userConfigPath(),
  ];
  const stamps = paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [path, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
  });
  const top = store.root && workTreeTop(store.root);
  const git = top && readGitState(top);
  const { slots: proposals } = scanInbox(store);
  return digest(
    JSON.stringify([readMemoryFiles(store).key, stamps, git, listRecords(store), proposals, localDay(new Date())]),
  );
}
