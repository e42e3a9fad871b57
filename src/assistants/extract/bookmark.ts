import { digest } from "../../core/id.js";
import type { Store } from "../../core/store.js";
import { readNote, writeNote } from "../../store/notes.js";
import { readBytes } from "../files.js";

/** A place in a transcript. */
export interface Position {
  /** The byte at which a line starts. */
  offset: number;
  /** How many characters of the message there have been sent, if it takes several requests. */
  sent?: number;
  /** A hash of the last of them, to tell that the message is still the same. */
  sample?: string;
}

/** How far a transcript has been sent. */
export interface Bookmark extends Position {
  isJson: boolean;
  /** The ids of what has been proposed so far, while parts remain. */
  proposed?: string[];
}

const SAMPLE_BYTES = 4096;
const noteName = (path: string): string => `extracted/${digest(path)}.json`;

/** Tells a file that has grown from one that was replaced, without reading it all. */
function fingerprint(path: string, offset: number): string {
  const length = Math.min(offset, SAMPLE_BYTES);
  return digest([0, offset - length].map((start) => readBytes(path, start, length).toString("latin1")).join(""));
}

export function readBookmark(store: Store, path: string): Bookmark | undefined {
  const note = (readNote(store, noteName(path)) ?? {}) as Partial<Bookmark & { mark: string }>;
  const { offset = -1, sent = 0, sample, isJson, proposed, mark } = note;
  const isPosition = [offset, sent].every((count) => Number.isSafeInteger(count) && count >= 0);
  if (!isPosition || mark !== fingerprint(path, offset)) return undefined;
  return { offset, sent, sample, isJson: isJson === true, proposed: Array.isArray(proposed) ? proposed : [] };
}

/** Takes the fingerprint now, and returns the step that saves the bookmark once the text before it has been sent. */
export function prepareBookmark(store: Store, path: string, bookmark: Bookmark): (proposed: string[]) => void {
  const mark = fingerprint(path, bookmark.offset);
  return (proposed) => writeNote(store, noteName(path), { ...bookmark, proposed, mark });
}
