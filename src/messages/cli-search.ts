import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-search.js";

const en = {
  description: "Find entries in the memory, the archive and your personal memory",
  query: "plain words; punctuation is never syntax",
  limit: "how many results",
  path: "rank what is about this file, folder or glob higher; alone, list it (repeatable)",
  section: "only this section",
  tag: "only entries with this tag",
  since: "only entries from this date on, or within an age such as 14d",
  until: "only entries up to this date",
  all: "include replaced and removed entries",
  relevant: "only what a prompt would recall, which is often nothing",
  noPersonal: "leave out your personal memory",
  explain: "show the parts of each score",
  batch: "read a query a line from standard input, and print a JSON array a line",
  noQuery: "error: give a query, --path or --batch",
  none: "Nothing matches.",
  noneCurrent: "Nothing matches. --all also looks at replaced and removed entries.",
  memory: "memory",
  archive: "archive",
  personal: "personal",
  score:
    "score {score} = (words {words} + neighbours {neighbours}{meaning}{files}) × (1 + recency {recency} + priority {priority})",
  meaning: " + meaning {meaning}",
  files: " + files {files}",
  matched: "matched: {terms}",
} as const;

export const say = localized(catalogue(en, zh));
