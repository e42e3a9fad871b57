import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-list.js";

const en = {
  description: "List entries with their ids",
  section: "only this section",
  archived: "list the archive instead",
  none: "No entries.",
  pinned: "pinned",
  rivals: "rival of {ids}",
  unmatched: "rival of a hand edit",
  retired: { removed: "removed elsewhere", replaced: "replaced elsewhere" },
} as const;

export const say = localized(catalogue(en, zh));
