import { MemoryError } from "../../core/errors.js";
import { say } from "../../messages/git-run.js";
import { git, isYesOrNo, noteStep, readPresentBlobs } from "../../store/run-git.js";

/** A larger file is data. */
const MAX_FILE_BYTES = 2 ** 21;
const BYTES_PER_CALL = 2 ** 23;
/** So few are read without first asking for their sizes, and are kept. */
const FEW_BLOBS = 64;
/** The source is searched several times, so this much of it is kept too. */
const KEPT_BYTES = 2 ** 24;

/** Reads the blobs that are text. Starting git costs more than reading a file, so ask for many at once. */
export class Blobs {
  private readonly kept = new Map<string, Buffer | undefined>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly top: string;
  private bytesRead = 0;

  constructor(top: string) {
    this.top = top;
  }

  /** Gives `visit` each, holding a few megabytes at a time. */
  visit(blobs: Iterable<string>, visit: (blob: string, bytes: Buffer) => void, keep = false): void {
    const ids = [...new Set(blobs)].filter(Boolean);
    const unread = ids.filter((id) => !this.kept.has(id));
    for (const id of ids) {
      const bytes = this.kept.get(id);
      if (bytes) visit(id, bytes);
    }
    const isFew = unread.length <= FEW_BLOBS;
    for (const batch of isFew ? [unread] : this.splitBySize(unread)) {
      const found = readPresentBlobs(this.top, batch);
      this.refuseIfPartial(batch.find((id) => !found.has(id)));
      for (const id of batch) {
        noteStep();
        const bytes = found.get(id);
        const isText = bytes && bytes.length <= MAX_FILE_BYTES && !bytes.subarray(0, 8000).includes(0);
        this.bytesRead += bytes?.length ?? 0;
        if (keep || isFew || this.bytesRead <= KEPT_BYTES) this.kept.set(id, isText ? bytes : undefined);
        if (isText) visit(id, bytes);
      }
    }
  }

  /** Reads `blobs` for `textOf`. */
  load(blobs: Iterable<string | undefined>): void {
    this.visit(
      Array.from(blobs, (blob) => blob ?? ""),
      () => {},
      true,
    );
  }

  /** The content of a blob that was loaded. Empty for no blob, and nothing for one that is no text. */
  textOf(blob: string | undefined): string | undefined {
    if (!blob) return "";
    if (this.texts.get(blob) === undefined) this.texts.set(blob, this.kept.get(blob)?.toString());
    return this.texts.get(blob);
  }

  private splitBySize(ids: readonly string[]): string[][] {
    const sizes = git(this.top, ["cat-file", "--batch-check", "--buffer"], { input: `${ids.join("\n")}\n` });
    const batches: string[][] = [[]];
    let total = 0;
    for (const line of sizes.split("\n")) {
      const [id = "", , size = 0] = line.split(" ");
      if (Number(size) > MAX_FILE_BYTES) continue;
      batches.at(-1)?.push(id);
      total += Number(size);
      if (total > BYTES_PER_CALL * batches.length) batches.push([]);
    }
    return batches;
  }

  /** A blob that a partial clone lacks may hold a name, which would then be reported as gone. */
  private refuseIfPartial(missing?: string): void {
    if (missing && git(this.top, ["config", "--get-regexp", "promisor$|partialclone$"], { accept: isYesOrNo }))
      throw new MemoryError("git", say.lacksObject({ id: missing }));
  }
}
