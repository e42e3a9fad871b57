import { catalogue } from "./catalogue.js";
import { zh } from "./zh/status.js";

const en = {
  empty: 'Say what the project is: claude-mem add overview "…"',
  stale: "A path is gone in {count|entry|entries}. See which: claude-mem check",
  old: "{count} commits have passed since the memory changed. See that it still holds: claude-mem list",
  full: "The next write moves old entries to the archive. To choose them yourself: claude-mem archive ID",
  nearlyFull: "Past {limit} lines, old entries move to the archive. To keep one: claude-mem pin ID",
  costly: "Every chat pays for these tokens. Tidy up: claude-mem archive --older-than 14d, or claude-mem edit",
  omitted: "The short block lacks {count|entry|entries}. Pinned ones come first: claude-mem pin ID",
  ready: "Start a chat with: claude-mem inject --copy",
} as const;

export const say = catalogue(en, zh);
