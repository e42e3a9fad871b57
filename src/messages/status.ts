import { catalogue } from "./catalogue.js";
import { zh } from "./zh/status.js";

const en = {
  empty: 'Say what the project is: claude-mem add overview "…"',
  stale: "A path or name is gone in {count|entry|entries}. See which: claude-mem check",
  doubtful:
    "{count|entry|entries} may no longer be true. Have a model look: claude-mem tidy (for a web chat, add --prompt)",
  shallow: "This clone is shallow, so entries are not compared with the code. Get the history: git fetch --unshallow",
  old: "{count} commits have passed since the memory changed. See that it still holds: claude-mem list",
  full: "The next write moves old entries to the archive. To choose them yourself: claude-mem archive ID",
  nearlyFull: "Past {limit} lines, old entries move to the archive. To keep one: claude-mem pin ID",
  cut: "Not every entry reaches {titles}. Pin what must (claude-mem pin ID), and clear out what is done: claude-mem tidy",
  firstCut:
    "The memory no longer fits the {bytes} bytes that a hook may send: {titles} will start without {count|entry|entries}. See `claude-mem status`.",
  omitted: "The short block lacks {count|entry|entries}. To put one first, run claude-mem pin ID",
  ready: "Start a chat with: claude-mem inject --copy",
} as const;

export const say = catalogue(en, zh);
