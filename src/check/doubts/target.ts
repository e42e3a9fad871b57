import { isSource } from "../../core/code-names.js";
import type { Store } from "../../core/store.js";
import { commitFiles, gitFolder } from "../../store/run-git.js";
import { Blobs } from "./blobs.js";
import { type FileChange, History } from "./history.js";
import type { Tree, Version } from "./source.js";

/** The code that claims are held against: a commit, with or without what is staged. */
export class Target {
  readonly store: Store;
  readonly top: string;
  readonly head: string;
  /** The project's folder, from the top, with a final slash; or empty. */
  readonly project: string;
  readonly staged: FileChange[];
  readonly history: History;
  readonly blobs: Blobs;
  private trees?: { committed: Tree; now: Tree };

  constructor(store: Store, top: string, head: string, staged: FileChange[] = []) {
    this.store = store;
    this.top = top;
    this.head = head;
    this.project = gitFolder(top, store.root ?? top);
    this.staged = staged;
    this.blobs = new Blobs(top);
    this.history = new History(top, head, staged);
  }

  readTrees(): { committed: Tree; now: Tree } {
    if (this.trees) return this.trees;
    const committed = new Map(commitFiles(this.top, this.head).map(({ path, blob }) => [path, blob]));
    const now = this.staged.length > 0 ? new Map(committed) : committed;
    for (const { path, after } of this.staged) {
      if (after) now.set(path, after);
      else now.delete(path);
    }
    this.trees = { committed, now };
    return this.trees;
  }

  readonly blobOf = (path: string): string | undefined => this.readTrees().now.get(path);

  /** Another project in the repository may well use the same names. */
  readonly isOwnSource = (path: string): boolean =>
    path.startsWith(this.project) && isSource(path.slice(this.project.length));

  listSource(): Version[] {
    return Array.from(this.readTrees().now, ([path, blob]) => ({ path, blob })).filter(({ path }) =>
      this.isOwnSource(path),
    );
  }
}
