import { catalogue } from "./catalogue.js";
import { zh } from "./zh/check.js";

const en = {
  oneLine: "{cause} {hint}",
  secret: "A secret is here ({kind}). Delete it, and replace the secret if it was ever pushed.",
  possibleSecret:
    "This looks like a secret ({kind}). Unless it is a sample, delete it, and replace it if it was ever pushed.",
  shallow:
    "This clone is shallow, so the code was not compared with {count|entry|entries}. Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.",
  secretInEntry:
    "A secret is here ({kind}). Erase the entry with `claude-mem purge {ids}`, and replace the secret if it was ever pushed.",
  ignoredSetting: "The setting {key} is ignored: it is unknown, or only the user's own config may set it.",
  brokenLink:
    "The index links to {path}, which is missing. Restore and stage the file, or rebuild the index with `claude-mem check --fix`.",
  purged:
    "The entry {id} was purged, and this copy has come back. Nothing shows it. Erase it with `claude-mem check --fix`, or `add` the text again to keep it.",
  retired:
    "The archive says that this entry was {reason}, perhaps on another branch, and yet it is here. If it no longer holds, run `claude-mem remove {id}`. If it does, run `claude-mem restore {id}`.",
  reasons: { removed: "removed", replaced: "replaced" },
  unindexed: "The index lacks {path}. Run `claude-mem check --fix`.",
  length: "The file is {lineCount} lines, over {limit}. Shorten it, or run `claude-mem archive`.",
  duplicate: "This repeats line {line}. Run `claude-mem remove {id}`.",
  longEntry: "This entry is over 30 words or 50 Chinese characters. Shorter ones are easier to keep true.",
  longEntries:
    "This commit adds {count} entries of over 30 words or 50 Chinese characters (lines {lines}{more}). Shorter ones are easier to keep true.",
  badDate: "{text} is no date, or can be read two ways, so the entry counts as undated. Write it as YYYY-MM-DD.",
  contradiction:
    'This may outdate line {line}. If so, run `claude-mem remove {id}`. If both hold, give {"op":"confirm","id":"{id}"} to `claude-mem apply`.',
  committed: {
    renamed: "{name} was renamed to {to} in commit {commit} ({subject}).",
    "stale-path": "{name} was deleted or moved in commit {commit} ({subject}).",
    "stale-name": "{name} was removed from the code in commit {commit} ({subject}).",
    "code-changed": "The code behind this changed in {name}, in commit {commit} ({subject}).",
  },
  staged: {
    renamed: "{name} was renamed to {to} in the staged changes.",
    "stale-path": "{name} was deleted or moved in the staged changes.",
    "stale-name": "{name} was removed from the code in the staged changes.",
    "code-changed": "The code behind this changed in {name}, in the staged changes.",
  },
  doubt: {
    fix: "Run `claude-mem check --fix`.",
    update: "Update or remove the entry {id}.",
    verify: "Update or remove {id}, or confirm it: `{command}`",
    correctLine: "Correct or delete this line.",
    verifyLine: "See whether this line still holds.",
  },
  repaired: "Repaired: {cause}",
  reindexed: "Rebuilt the archive index.",
} as const;

export const say = catalogue(en, zh);
