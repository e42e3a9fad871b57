import { closeSync, openSync, readSync } from "node:fs";
import { digest } from "../../memory/id.js";
import { readNote, writeNote } from "../../store/notes.js";
import type { Store } from "../../store/store.js";

/** How far a transcript has been read. */
export interface Bookmark {
  offset: number;
  isJson: boolean;
}

const SAMPLE_BYTES = 4096;
const noteFor = (path: string): string => `extracted/${digest(path)}.json`;

/** Tells a file that has grown from one that was replaced, without reading it all. */
function fingerprint(path: string, offset: number): string {
  const descriptor = openSync(path, "r");
  try {
    const length = Math.min(offset, SAMPLE_BYTES);
    const samples = [0, offset - length].map((position) => {
      const sample = Buffer.alloc(length);
      return sample.toString("latin1", 0, readSync(descriptor, sample, 0, length, position));
    });
    return digest(samples.join(""));
  } finally {
    closeSync(descriptor);
  }
}

export function readBookmark(store: Store, path: string): Bookmark | undefined {
  const { offset = 0, isJson, mark } = (readNote(store, noteFor(path)) ?? {}) as Partial<Bookmark & { mark: string }>;
  const holds = Number.isSafeInteger(offset) && offset > 0 && mark === fingerprint(path, offset);
  return holds ? { offset, isJson: isJson === true } : undefined;
}

/** Takes the fingerprint now, and returns the step that saves the bookmark once the reading has been put to use. */
export function prepareBookmark(store: Store, path: string, bookmark: Bookmark): () => void {
  const mark = fingerprint(path, bookmark.offset);
  return () => writeNote(store, noteFor(path), { ...bookmark, mark });
}
