// A write says when git will not share what it wrote. Git is asked only after one of its settings has changed.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { attempt } from "../core/errors.js";
import { asObject } from "../core/json.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { type Checkout, findCheckout } from "../store/checkout.js";
import type { FileChange } from "../store/commit.js";
import { isHookWaitOver } from "../store/git-wait.js";
import { readNote, writeNote } from "../store/notes.js";
import { userFolder } from "../store/user-folders.js";
import type { Notice } from "./notice.js";

/** No cache, since a purge or an upgrade must not bring back what is said once. */
const NOTE = "sharing.json";

function stampSettings(store: Store, { top, common }: Checkout): string {
  const paths = [`${common}/config`, `${common}/info/exclude`, `${top}/.gitattributes`, `${top}/.gitignore`];
  paths.push(`${homedir()}/.gitconfig`, join(userFolder("CONFIG"), "../git/ignore"));
  for (let folder = store.folder; folder.length > top.length; folder = dirname(folder))
    paths.push(`${folder}/.gitignore`);
  return paths.map((path) => attempt(() => statSync(path, { throwIfNoEntry: false })?.ctimeMs)).join();
}

/** What a receipt says about the files of a write. A missing merge driver is mentioned once. */
export async function adviceOnSharing(store: Store, files: readonly FileChange[], dryRun: boolean): Promise<Message[]> {
  const written = files.filter(({ before, after }) => after !== null && before !== after);
  const checkout = written.length > 0 ? findCheckout(store) : undefined;
  const key = checkout && attempt(() => stampSettings(store, checkout));
  if (!key) return [];
  const isWritten = (part: unknown): boolean => written.some(({ name }) => name.startsWith(String(part)));
  const known = asObject(readNote(store, NOTE));
  // A warning is checked afresh, since `git add -f` ends one and changes no setting.
  if (known.key === key && Array.isArray(known.ignored) && !known.ignored.some(isWritten)) return [];
  const { ignored, noDriver } = (await import("../store/sharing.js")).readSharing(store);
  // Git may not have answered, so the next write asks again.
  if (isHookWaitOver()) return [];
  if (!dryRun) writeNote(store, NOTE, { key, ignored: Object.keys(ignored), noDriver: Boolean(noDriver) });
  const notices = Object.entries(ignored).flatMap(([part, said]) => (isWritten(part) ? said : []));
  if (noDriver && !known.noDriver) notices.push(noDriver);
  return notices.map(({ en, zh }): Notice => ({ en, zh, topic: "unshared" }));
}
