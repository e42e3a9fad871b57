import { catalogue } from "./catalogue.js";
import { zh } from "./zh/doctor.js";

const en = {
  valid: "{file} is valid and has {count|entry|entries}.",
  correctFile: "{notice}\nCorrect the file.",
  hooksRun: "Hooks run {path}.",
  notOnPath: "`claude-mem-md` is not on the PATH.\nInstall this package globally, as its README says.",
  nameClash:
    "`claude-mem` on the PATH is another tool: {path}.\nType `claude-mem-md` wherever the docs say `claude-mem`. The hooks already do.",
  extractFailed: "The last extract failed: {error}\nRun `claude-mem extract` to try again.",
  notSetUp: "No assistant has the hooks.\nRun `claude-mem setup`.",
  skipped: "{title} skips {file}, since it has comments.\nTake the comments out.",
  serverIn: "The MCP server is registered in {file}.",
  serverInBoth: "The MCP server is registered in {file} and {other}.",
  noServer: "The MCP server is not registered.\nRun `claude-mem setup {name}`.",
  runs: "{event} runs ({files}).",
  noHook: "There is no {event} hook.\nRun `claude-mem setup {name}`.",
  outdated: {
    tool: "This is an older set-up, without {events}: the agent is not reminded of facts when it opens a file or meets an error.\nRun `{command}`, which adds only what is missing.",
    subagent:
      "This is an older set-up, without {events}: subagents get no memory.\nRun `{command}`, which adds only what is missing.",
  },
  oldLine:
    "The hooks in {file} have an older command line, which fails in some shells, such as PowerShell 5.\nRun `{command}`, which replaces it.",
  staleFallback:
    "The hooks in {file} do not say where Node and `claude-mem-md` are now, which an assistant started from a desktop icon may need.\nRun `{command}`.",
  neverReceived: "The hooks are set up, but no chat in {title} has received this memory yet.",
  startChat:
    "Start a new chat in this project. If this warning stays, {title} does not run the hooks: see whether it trusts them.",
  startChatOrUser:
    "Start a new chat in this project. If this warning stays, {title} does not trust the hooks, or lacks your PATH, as it may when started from a desktop icon: run `claude-mem setup {name} --user`.",
  someHooks: "For {events}: {cause}",
  twoHooks: "{event} has differing commands, and each runs.\nKeep one of them.",
  untried:
    "Not tried, since it is not the standard command: {command} ({file})\nRead it and try it yourself, or delete it and run `claude-mem setup {name}`.",
  omitted:
    "Left out to fit {bytes} bytes or your budget: {count|entry|entries}.\nPin what must be there, or tidy up: `claude-mem status` says how.",
  guarded: "{variable} is set, so the hooks do nothing.\nUnset it.",
  noAnswer: "`{command}` did not answer.",
  noAnswerBut: "`{command}` did not answer: {output}",
  install: "Install this package globally, so that `claude-mem-md` is on the PATH that {title} starts with.",
  oldHookFailed: "{error}\nCorrect that, then run `claude-mem doctor` again.",
  slow: "`{command}` took over {seconds} seconds.",
  exited: "`{command}` exited with {status}.",
  otherMemory: "`{command}` did not find this project's memory.",
  unreadable: "{title} could not read what `{command}` printed.",
  setUpAgain: "Run `claude-mem setup {name} --remove`, then set it up again.",
} as const;

export const say = catalogue(en, zh);
