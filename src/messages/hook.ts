import { catalogue } from "./catalogue.js";
import { zh } from "./zh/hook.js";

const en = {
  failed: {
    start: "claude-mem could not load the project's memory.",
    prompt: "claude-mem could not read the project's memory.",
    reply: "claude-mem could not save what this reply proposed.",
  },
  tellUser: "Tell the user about this.",
  waiting: "claude-mem: proposed facts are waiting for you. Run `claude-mem review`.",
  droppedSecrets: "dropped {count|proposal|proposals} that held a secret.",
  // The reply reader knows an echo by the first twenty characters, which are those of the full block.
  opening: "Background from earlier sessions:",
  changed: "The memory has changed since this chat was given it. Only the changes follow.",
  newMarks: "These entries have gained a warning since this chat was given them:",
  withdrawn: "Replaced or removed, so no longer to be relied on: {ids}",
  returned: "Back in the memory, so to be relied on again: {ids}",
  recalled: {
    archived: "archived",
    from: "imported from {file}",
    personal: "personal; never copy it into the project's memory",
    cut: "cut short",
  },
  notForTerminals: "Assistants run this, with an event on stdin. To try it: claude-mem doctor",
  input: "the hook's input",
} as const;

export const say = catalogue(en, zh);
