import { join } from "node:path";
import { asObject, asText } from "../../core/json.js";
import type { Host, HostFiles } from "../assistant.js";
import { COMMON_PROTOCOL } from "../common-protocol.js";
import { codexFolder } from "../folders.js";

const filesIn = (folder: string): HostFiles => ({
  hooks: [join(folder, "hooks.json")],
  mcp: join(folder, "config.toml"),
});

export const codex: Host = {
  ...COMMON_PROTOCOL,
  name: "codex",
  title: "Codex",
  programs: ["codex"],
  userFolder: codexFolder,
  projectFiles: (root) => filesIn(join(root, ".codex")),
  userFiles: () => filesIn(codex.userFolder()),
  sources: {
    instructions: ["AGENTS.md"],
    rules: [],
    personalInstructions: () => [join(codexFolder(), "AGENTS.md")],
    autoMemory: () => [],
  },
  rejectsComments: true,
  nextSteps: () => [
    "Start `codex`. It asks whether you trust the folder, then to review the hooks: trust all three (or later, in /hooks).",
    "Until you have, `codex exec` skips them without a word.",
  ],
  obstacles({ root, hookFiles, read }) {
    const [project, user] = [codex.projectFiles(root).mcp, codex.userFiles().mcp];
    const decides = [project, user].find((file) => "hooks" in asObject(read(file).features));
    if (decides && asObject(read(decides).features).hooks === false)
      return [{ message: `"hooks" is off under [features] in ${decides}.`, fix: "Take that setting out." }];
    const isReviewed = Object.entries(asObject(asObject(read(user).hooks).state)).some(
      ([key, state]) =>
        hookFiles.some((file) => key.startsWith(`${file}:session_start:`)) &&
        asObject(state).trusted_hash &&
        asObject(state).enabled !== false,
    );
    const message = "Codex has no record that you trust these hooks, and it skips hooks until you do.";
    return isReviewed
      ? []
      : [{ message, fix: "Start `codex` here and trust them in /hooks.", condition: "once you trust the hooks" }];
  },
  recognises: (input) => "turn_id" in input || /(?:^|[\\/])rollout-[^\\/]*$/.test(asText(input.transcript_path)),
  sampleInput: (event, cwd) => ({
    ...COMMON_PROTOCOL.sampleInput(event, cwd),
    transcript_path: "rollout-doctor.jsonl",
  }),
  // It holds back start hooks until the next turn, so both of these reach the compacted chat.
  repeatsStart: (source, previousSource) => source === "compact" && previousSource === "resume",
};
