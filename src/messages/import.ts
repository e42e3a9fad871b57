import { catalogue } from "./catalogue.js";
import { zh } from "./zh/import.js";

const en = {
  nothingFound:
    "Found no CLAUDE.md, AGENTS.md, GEMINI.md, rules folder, memory bank or auto memory. Name a file: `claude-mem import notes.md`.",
  declined: "Nothing was imported.\nTo import less, name the files that you want.",
  secret: "Skipped a block that holds a secret ({kind}).",
  elision: 'Skipped "{text}", which stands for text that is missing.',
  aboutUser:
    "Skipped, since it is about you and the project's memory is shared. Keep it with `claude-mem import --global {path}`.",
  unclosed: {
    fence: "This fence is never closed, so all that it swallows is one entry.",
    comment: "This comment is never closed, so all that it swallows is one entry.",
  },
  kept: "Kept {id}, which {name} has {reason}: it was changed or written here.",
  reworded: "{ours} and {name}'s {theirs} reword one entry. Remove the wrong one.",
  unsure:
    "Kept {ids}: not in {name} now, but perhaps reworded here by hand. Retire what is outdated with `claude-mem remove`.",
  deleted:
    "Left out {count|entry|entries} of {name} that someone deleted from the memory. `claude-mem add` brings one back.",
  gone: "{name} is gone. The memory keeps {count|entry|entries} from it; to retire them, run `claude-mem remove --source {path}`.",
  keptReworded: "Kept what was reworded since the import: {ids}.",
  keptShared: "Kept {count|entry|entries} that another imported file also holds.",
  unknownSource: "No live or aged entry was imported from this file.\nName one that was: {names}.",
  noSource: "No live or aged entry was imported from this or any other file.\nTo retire an entry, give its id.",
  finishMerge: "Finish the merge, then import again.",
  injected: "This is a block that `claude-mem inject` printed.\nImport that project's .claude-mem/memory.md instead.",
  wrongShape: "This is not {what}.",
  wrongField: 'This is not {what}: "{field}" is missing or wrong.',
  shapes: {
    export: "an export that this version reads",
    memory: "a memory",
    relation: "a relation",
    entity: "an entity or a relation",
  },
  formats: "Import reads Markdown, the output of `claude-mem export --json`, and the MCP memory server's file.",
  export: {
    generated: "`claude-mem export` writes this block from `{file}`. Make changes there, not here.",
    badMarkers:
      "The markers of the exported block are not one pair, so its extent is unclear.\nLeave one {begin} and one {end} after it, or delete the block and its markers.",
    personal:
      "Personal memory is never exported into a file that others may read.\nFor a copy of it, run `claude-mem export --global --json`.",
    link: "This is a link to no file in the project, so it is not written.\nName the file that you mean, or replace the link with a real file.",
    badTarget:
      "The block cannot go into the memory's own folder, or git's.\nName a file that your assistant reads, such as AGENTS.md.",
    stale: "The exported block is missing or out of date.\nRun `{command}`.",
  },
} as const;

export const say = catalogue(en, zh);
