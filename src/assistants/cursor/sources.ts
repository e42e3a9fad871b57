import type { AssistantSources } from "../../import/discover.js";

export const sources: AssistantSources = {
  instructions: [],
  rules: [".cursorrules", ".cursor/rules"],
  personalInstructions: () => [],
};
