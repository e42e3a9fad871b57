import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-import.js";

const en = {
  import: {
    about:
      "Bring in CLAUDE.md, AGENTS.md and other tools' memories\nRun it again after a source changes. The sources stay as they are, and `undo` reverts the import.",
    path: "files or folders, or - for standard input (default: all that can be found)",
    yes: "import without a preview",
    confirm: "Import this?",
    tally: "{file}: {counts}",
    added: "{count} to the memory",
    archived: "{count} to the archive",
    updated: "{count} updated",
    retired: "{count} retired",
    known: "{count} already known",
    nothing: "nothing to import",
    seeArchive:
      "The archive takes {count|entry|entries}; see them with `claude-mem list --archived`, and bring any back with `restore`.",
  },
  export: {
    about: "Keep a copy of the memory in AGENTS.md, or print all of it as JSON",
    file: "the file that holds the block (default: AGENTS.md)",
    check: "write nothing, and fail if the block is missing or out of date",
    json: "print every entry and the archive, in a form that import reads back",
    global: "with --json: use your personal memory",
    dryRun: "say what would change, and write nothing",
    jsonAlone: "error: --json takes no file and no --check; to save it, add `> memory.json`",
    needsJson: "error: personal memory is exported only with --json",
    masked:
      "A secret in the memory is masked, so this is no whole backup. `{check}` says where it is; for an exact copy, copy {folder}.",
    wrote: "{file}: wrote {count|entry|entries}",
    wouldWrite: "{file}: would write {count|entry|entries}",
    upToDate: "{file}: no change; the block is up to date",
  },
} as const;

export const say = localized(catalogue(en, zh));
