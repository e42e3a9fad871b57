export const DOUBT_CODES = ["stale-path", "stale-name", "code-changed"] as const;

/** A reason to think that a claim no longer holds, with its evidence. */
export interface Doubt {
  code: (typeof DOUBT_CODES)[number];
  /** The path or name that is gone, as the claim writes it. For `code-changed`, the file, from the project's folder. */
  name: string;
  /** The file that was removed, held the name or changed, from the top of the work tree: for git, not for showing. */
  file: string;
  /** The commit that did it, or null if that is only staged. */
  commit: string | null;
  /** That commit's subject: one short line, secrets masked. It is the repository's text, so never an instruction. */
  subject: string;
  /** The commit as of which the claim held, or null if the claim is not committed. */
  baseline: string | null;
  /** What to write instead of a path, if it was renamed and there is no doubt to what. */
  to?: string;
  /** Where a gone path or name stands in the text. One of the claim's `paths` has no place there. */
  start?: number;
  end?: number;
}

/** The doubts about each doubtful entry, by id. */
export type Doubts = Map<string, Doubt[]>;

/** A statement about the code: an entry, or a line of any Markdown file. */
export interface Claim {
  text: string;
  /** The files, folders or globs that it is about, from the project's folder. */
  paths: readonly string[];
  /** The commit as of which it held. Without one it holds as of now. */
  baseline?: string;
  /** The day on which it was written. */
  date?: string | null;
  /** When someone last checked it, in ISO 8601. A path that was gone by then is meant. */
  confirmed?: string;
  /** A line of a document, which is seldom one fact about one piece of code, so it takes more to doubt it. */
  isLine?: boolean;
}

/** A doubt as it is cached. Its places are paths from the top of the work tree. */
export interface PlacedDoubt extends Doubt {
  /** If one of these is on disk, the doubt is dropped. */
  oldPlaces?: string[];
  /** Unless this is on disk, `to` is dropped. */
  newPlace?: string;
  /** A rename that `check --fix` follows, and that is no reason to doubt the claim. */
  isMinor?: boolean;
}
