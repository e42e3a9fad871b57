import { join } from "node:path";
import { asList, asObject, asText } from "../../core/json.js";
import { HOOK_COMMAND, type Host, type HostFiles } from "../assistant.js";
import { COMMON_PROTOCOL, commandHook } from "../common-protocol.js";
import { geminiFolder } from "../folders.js";

const filesIn = (folder: string): HostFiles => ({
  hooks: [join(folder, "settings.json")],
  mcp: join(folder, "settings.json"),
});

/** Run headless, it puts what we injected in front of the prompt. */
function withoutHookContext(text: string): string {
  const [before, ...spans] = text.split("<hook_context>");
  return before + spans.map((span) => span.split("</hook_context>").at(-1)).join("");
}

export const gemini: Host = {
  ...COMMON_PROTOCOL,
  name: "gemini",
  title: "Gemini CLI",
  programs: ["gemini"],
  userFolder: geminiFolder,
  projectFiles: (root) => filesIn(join(root, ".gemini")),
  userFiles: () => filesIn(gemini.userFolder()),
  sources: {
    instructions: ["GEMINI.md"],
    rules: [],
    personalInstructions: () => [join(geminiFolder(), "GEMINI.md")],
    autoMemory: () => [],
  },
  events: { start: "SessionStart", prompt: "BeforeAgent", reply: "AfterAgent" },
  // In milliseconds.
  hookEntry: commandHook(10_000),
  nextSteps: (scope) =>
    scope === "user"
      ? ["Start `gemini`. In a folder that is new to it, it asks whether you trust the folder."]
      : [
          "Start `gemini`. It asks whether you trust the folder, and warns once about the new hooks.",
          "Started in a subfolder, it skips a project's hooks. To work there too: claude-mem setup gemini --user",
        ],
  obstacles({ root, hookFiles, read }) {
    const files = [gemini.projectFiles(root).mcp, gemini.userFiles().mcp];
    const config = (file: string) => asObject(read(file).hooksConfig);
    const decides = files.find((file) => "enabled" in config(file));
    const off =
      decides && config(decides).enabled === false
        ? decides
        : files.find((file) => asList(config(file).disabled).includes(HOOK_COMMAND));
    if (off) return [{ message: `"hooksConfig" in ${off} switches the hooks off.`, fix: "Take that setting out." }];
    const message = "Started in a subfolder, Gemini CLI skips a project's hooks.";
    return hookFiles.includes(gemini.userFiles().mcp)
      ? []
      : [
          {
            message,
            fix: "Start it at the top, or run `claude-mem setup gemini --user`.",
            condition: "if started at the top of the project",
          },
        ];
  },
  recognises: ({ hook_event_name: event, timestamp, transcript_path: transcript }) =>
    event === "BeforeAgent" ||
    event === "AfterAgent" ||
    (event === "SessionStart" && (timestamp !== undefined || /[\\/]\.gemini[\\/]tmp[\\/]/.test(asText(transcript)))),
  readEvent: (input) => ({
    ...COMMON_PROTOCOL.readEvent(input),
    text: withoutHookContext(asText(input.hook_event_name === "AfterAgent" ? input.prompt_response : input.prompt)),
  }),
  sampleInput: (event, cwd) => ({ ...COMMON_PROTOCOL.sampleInput(event, cwd), timestamp: new Date().toISOString() }),
  escapesAngles: true,
  discardsStart: "clear",
  // The reply that it puts after its summary. Quoted in a message, these quotes would be escaped.
  compactionMark: '"text":"Got it. Thanks for the additional context!"',
};
