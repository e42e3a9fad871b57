import { catalogue } from "./catalogue.js";
import { zh } from "./zh/setup.js";

const en = {
  noProject:
    "There is no project memory here or above.\nRun `claude-mem init` in your project first, or add --user for all your projects.",
  link: "This is a link that leaves the project, so it is neither read nor written.\nReplace the link with a real file or folder, or use --user.",
  badJson: "This is not valid JSON.\nCorrect it, then try again. Look for a missing or trailing comma.",
  notAnObject: "This is not a JSON object.\nCorrect it, then try again. Look for a missing or trailing comma.",
  badToml: "This is not valid TOML.\nCorrect it, then try again.",
  mustBe: {
    array: '"{key}" must be a JSON array.\nCorrect it or take it out, then try again.',
    object: '"{key}" must be a JSON object.\nCorrect it or take it out, then try again.',
    table: '"{key}" must be a table.\nCorrect it, then try again.',
  },
  keptHook: "The {event} hook in {file} also runs a command of yours, so it stays. Edit it by hand.",
  keptIgnored: "{file} is still there and is personal, so the line that hides it from git stays in .git/info/exclude.",
  inMainWorkTree: "{title} reads hooks from the main work tree, so {file} serves all work trees. Commit it there.",
  notOnPath:
    "The hooks run `claude-mem-md`, which is not on your PATH. Install this package globally, or they do nothing.",
  hasComments: "Take the comments out of {file}: {title} skips a file that has any.",
  notAtTop: "This folder is not the top of a git repository, so start {title} right here, or add --user.",
  startAnywhere: "Start `{program}`. In a folder that is new to it, it asks whether you trust the folder.",
  addedEvents: "Added to the hooks that were there: {events}. Restart {title} to use them.",
  renewedHooks: "The hooks that were there have a new command line. Restart {title} to use it.",
  ifAtTop: "if started at the top of the project",
  claude: {
    start:
      'Start `claude`. It asks whether you trust the folder, then about the MCP server, where the default is "no".',
    off: '"disableAllHooks" is on in {file}.\nTake that setting out.',
    onlyShared:
      "The hooks are only in .claude/settings.json, which is skipped when you start in a subfolder.\nRun `claude-mem setup claude`.",
  },
  codex: {
    start:
      "Start `codex`. It asks whether you trust the folder, then to review the hooks: trust them all (or later, in /hooks).",
    reviewAgain:
      "Codex needs you to review each hook that is new or has a new command line: trust them when it asks, or in /hooks.",
    skipsUntrusted: "Until you have, `codex exec` skips them without a word.",
    off: '"hooks" is off under [features] in {file}.\nTake that setting out.',
    untrusted:
      "Codex has no record that you trust these hooks, and it skips hooks until you do.\nStart `codex` here and trust them in /hooks.",
    noFolder:
      "This work tree has no .codex folder, so Codex skips the hooks of the main one.\nRun `claude-mem setup codex`.",
    onceTrusted: "once you trust the hooks",
  },
  gemini: {
    start: "Start `gemini`. It asks whether you trust the folder, and warns once about the new hooks.",
    subfolder: "Started in a subfolder, it skips a project's hooks. To work there too: claude-mem setup gemini --user",
    off: '"hooksConfig" in {file} switches the hooks off.\nTake that setting out.',
    onlyAtTop:
      "Started in a subfolder, Gemini CLI skips a project's hooks.\nStart it at the top, or run `claude-mem setup gemini --user`.",
  },
  copilot: {
    start: "Start `copilot`, and trust the folder when it asks. Until you have, it skips the project's hooks.",
  },
  opencode: {
    start: "Start `opencode`, or restart it: it loads plugins only when it starts.",
    notOurs: "This file is not the plugin that `setup` writes, so it stays as it is.\nRename it, then try again.",
  },
  cursor: {
    start: "Open the project in Cursor, trust the workspace, and enable the MCP server in its settings.",
    subfolder: "To open a subfolder as the workspace instead: claude-mem setup cursor --user",
    untried: "Support for Cursor is built from its documentation and is untried.",
  },
} as const;

export const say = catalogue(en, zh);
