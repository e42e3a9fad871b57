import { join } from "node:path";
import { asObject } from "../../core/json.js";
import type { Extract } from "../assistant.js";
import { type Role, readWords } from "../extract/records.js";
import { listFolder } from "../files.js";

const ROLES = new Map<unknown, Role>([
  ["UserMessage", "user"],
  ["AgentMessage", "assistant"],
  ["user_message", "user"],
  ["agent_message", "assistant"],
]);

/** Each gives the model tools, some only with a ChatGPT login. */
const FEATURES = [
  "apps",
  "plugins",
  "multi_agent",
  "view_image",
  "goals",
  "image_generation",
  "browser_use",
  "computer_use",
  "sleep_tool",
];

export const describeExtract = (userFolder: string): Extract => ({
  findTranscripts: () => listFolder(join(userFolder, "sessions"), true).map((path) => ({ path })),
  readFolder: ({ payload }) => asObject(payload).cwd,
  isSubagent: ({ payload }) => "subagent" in asObject(asObject(payload).source),
  readSteps({ type, payload }) {
    // Its `response_item` lines repeat these, mixed with AGENTS.md and what hooks injected.
    if (type !== "event_msg") return undefined;
    const event = asObject(payload);
    const item = event.type === "item_completed" ? asObject(event.item) : event;
    const role = ROLES.get(item.type);
    return role ? [{ does: "say", role, text: readWords(item.content ?? item.message) }] : [];
  },
  injectedTags: ["subagent_notification"],
  headless: {
    args(read) {
      // It has no one switch for its tools, and a transcript may hold text that asks a model to use them.
      const servers = Object.keys(asObject(read(join(userFolder, "config.toml")).mcp_servers));
      const settings = [
        "web_search=disabled",
        // `features.multi_agent` alone leaves `spawn_agent` in place.
        "agents.enabled=false",
        ...FEATURES.map((feature) => `features.${feature}=false`),
        ...servers.filter((name) => /^[\w-]+$/.test(name)).map((name) => `mcp_servers.${name}.enabled=false`),
      ];
      const fixed = "exec --disable hooks --disable shell_tool --ephemeral --skip-git-repo-check -s read-only";
      return [...fixed.split(" "), ...settings.flatMap((setting) => ["-c", setting]), "-"];
    },
    readOutput: (answer) => ({ answer }),
  },
});
