import type { say } from "../messages/discover.js";

/** A file to import. */
export interface Source {
  /** Names it in receipts and in its entries' metadata, so it never shows where the user's home is. */
  name: string;
  path?: string;
  /** Given in place of a path. */
  text?: string;
  /** For a file outside the project, a hash of the folder that `name` starts from. */
  origin?: string;
  /** It was found in the user's home, so a note about the user is not the project's to share. */
  isPrivate?: boolean;
  /** Why it is imported only when it is named. */
  passedOver?: keyof typeof say.passedOver;
}
