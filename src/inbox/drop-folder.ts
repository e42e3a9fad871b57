import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { type MemoryError, toMemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { readText } from "../store/files.js";
import { makeFolder } from "../store/owner.js";
import { rename } from "../store/rename.js";
import { maskError } from "../write/refuse-secrets.js";
import { captureAnyReply } from "./any-reply.js";
import type { Capture } from "./capture.js";

/** Replies are moved here and not deleted: they hold more than their memory blocks. */
const DONE_FOLDER = "captured";
/** Hidden files, editors' backups and unfinished downloads. */
const NOT_A_REPLY = /^[.#~]|~$|\.(?:sw.|tmp|part|crdownload|download)$/i;

export type Drop = { file: string } & ({ capture: Capture; movedTo: string } | { error: MemoryError });

/** Moves the replies in a folder into the inbox. */
export class DropFolder {
  /** Each file's size and time at the last sweep, and whether it was refused in that state. */
  private seen = new Map<string, { state: string; isRefused: boolean }>();

  constructor(
    private readonly store: Store,
    private readonly folder: string,
  ) {}

  /** Takes each file that is as the last sweep found it. True if others are still changing, and need another. */
  async sweep(report: (drop: Drop) => void): Promise<boolean> {
    const earlier = this.seen;
    this.seen = new Map();
    let isChanging = false;
    for (const { name, state } of this.listFiles()) {
      const before = earlier.get(name);
      if (before?.state !== state) {
        this.seen.set(name, { state, isRefused: false });
        isChanging = true;
      } else if (before.isRefused) this.seen.set(name, before);
      else {
        const drop = await this.take(name);
        this.seen.set(name, { state, isRefused: "error" in drop });
        report(drop);
      }
    }
    return isChanging;
  }

  /** For when the cause of a refusal may have been ours, such as a broken memory. */
  retryRefused(): void {
    this.seen.clear();
  }

  private listFiles(): { name: string; state: string }[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return names
      .filter((name) => !NOT_A_REPLY.test(name))
      .flatMap((name) => {
        const stats = lstatSync(join(this.folder, name), { throwIfNoEntry: false });
        return stats?.isFile() && stats.size > 0 ? { name, stats } : [];
      })
      .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)
      .map(({ name, stats }) => ({ name, state: `${stats.size} ${stats.ctimeMs}` }));
  }

  private async take(name: string): Promise<Drop> {
    const file = join(this.folder, name);
    try {
      const capture = await captureAnyReply(this.store, readText(file) ?? "", `drop:${name}`);
      const movedTo = this.findFreePath(name);
      rename(file, movedTo);
      return { file, capture, movedTo };
    } catch (error) {
      return { file, error: await maskError(toMemoryError(error).at({ file })) };
    }
  }

  private findFreePath(taken: string): string {
    const done = join(this.folder, DONE_FOLDER);
    makeFolder(done);
    const { name, ext } = parse(taken);
    let path = join(done, taken);
    for (let copy = 2; existsSync(path); copy++) path = join(done, `${name}-${copy}${ext}`);
    return path;
  }
}
