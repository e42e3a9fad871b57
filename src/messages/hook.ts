import { catalogue } from "./catalogue.js";
import { zh } from "./zh/hook.js";

const en = {
  failed: {
    start: "claude-mem could not load the project's memory.",
    prompt: "claude-mem could not read the project's memory.",
    tool: "claude-mem could not read the project's memory.",
    subagent: "claude-mem could not load the project's memory for a subagent.",
    reply: "claude-mem could not save what this reply proposed.",
  },
  tellUser: "Tell the user about this.",
  waiting: "claude-mem: proposed facts are waiting for you. Run `claude-mem review`.",
  droppedSecrets: "dropped {count|proposal|proposals} that held a secret.",
  recalled: { archived: "archived", personal: "personal; never copy it into the project's memory", cut: "cut short" },
  notForTerminals: "Assistants run this, with an event on stdin. To try it: claude-mem doctor",
  input: "the hook's input",
} as const;

export const say = catalogue(en, zh);
