import { catalogue } from "./catalogue.js";
import { zh } from "./zh/store.js";

const en = {
  link: "This is a link that leaves the memory folder, so it is neither read nor written.\nReplace the link with a real file or folder.",
  noFolder: "There is no folder {folder}.\nCheck the path.",
  noProject:
    "There is no {file} here or above.\nRun `claude-mem init` in your project, or add --global for your personal memory.",
  noMemoryFile: "The memory file is missing.\nRestore it from git, or run `claude-mem init`.",
  locked: "Other writers have held the memory for two minutes.\nTry again.",
  personalLeftOut: "The personal memory is left out. {cause} {hint}",
  furtherRules: "This project has further rules: read {file} before you write a memory block.",
  badSettings: 'The settings must be one JSON object.\nWrite them as in {"budget": 800}.',
  badSetting: {
    switch: 'The setting "{key}" must be true or false.\nCorrect it, or take it out.',
    amount: 'The setting "{key}" must be a number from 0 up.\nCorrect it, or take it out.',
    positive: 'The setting "{key}" must be a number above 0.\nCorrect it, or take it out.',
    text: 'The setting "{key}" must be a string.\nCorrect it, or take it out.',
  },
} as const;

export const say = catalogue(en, zh);
