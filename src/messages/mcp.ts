import { catalogue } from "./catalogue.js";
import { zh } from "./zh/mcp.js";

export const say = catalogue(
  {
    // Assistants defer tool descriptions but always send this, so it says when to call them. Codex sends only line one.
    instructions:
      "The project's shared memory. Call recall before you decide something that may have been settled, or when the user refers to earlier work; when the user confirms a lasting fact, save it in a memory block if you were given an update rule that asks for one, and otherwise call remember. Never save a fact both ways.\nIt holds decisions, conventions, progress and pitfalls, and recall also finds archived ones. If you have not been shown the memory, call recall with no query.\nWithout such a rule, or if the user wants it saved at once: when a fact changes, call update; when it stops being true, forget. Never store secrets, guesses or code listings.",
    tools: {
      recall:
        "Search the project's memory and its archive by keywords, in English or Chinese. Gives the best entries with their ids. With no query, gives the whole current memory.",
      remember:
        "Save one short, confirmed fact for later sessions. If an entry already covers the matter, use update instead. Secrets are refused.",
      update:
        "Replace an entry whose fact has changed. The old text is archived, and the entry gets a new id. Give the same text to confirm that an entry marked ⚠ still holds.",
      forget: "Take out an entry that is wrong or no longer true. It is archived, and restore brings it back.",
      restore: "Bring an archived or forgotten entry back into the memory. Find its id with recall.",
    },
    inputs: {
      id: "The entry's id, as shown in brackets, such as 3fa2c1.",
      tags: "A few topic words.",
      paths: "The one to three files, folders or globs that the fact is about, relative to the project.",
      workPaths: "The files that you are working on. Entries about them rank higher.",
      query: "Plain words that the entry would hold.",
      limit: "How many entries; 5 by default.",
      onlySection: "Search only this section.",
      onlyTag: "Search only entries with this tag.",
      all: "Also search entries that were replaced or forgotten.",
      section:
        "overview: what the project is. conventions: decisions, constraints, preferences. progress: where the work stands, where things live. issues: pitfalls and workarounds. summary: what this chat settled; replaces the last one.",
      text: "One fact that stands on its own, in about 30 words, in the memory's language.",
      newText: "The whole fact as it is now. Omit to change only paths or tags.",
    },
    resourceTitle: "Project memory",
    resource: "The whole current memory, each entry with its id.",
    noEntries: "Nothing matches.",
    noHits: "Nothing matches. Try other words, or the other language.",
    hit: "{line} ({details})",
    personalHit: "{line} (the user's personal memory; never copy it into the project's)",
    reasons: { aged: "archived", replaced: "replaced, no longer true", removed: "removed, no longer true" },
    was: "{line} (was [{id}])",
    inFile: "File: {path}",
    noChange: "No change: the memory is already so.",
    personal:
      "This seems to repeat the user's personal memory, and the project's is shared.\nNothing was stored. If it is a fact about the project, the user can store it with `claude-mem add`.",
  },
  zh,
);
