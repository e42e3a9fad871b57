// Passes OpenCode's events to `claude-mem-md hook`, and its answers back. Without that program it does nothing.
// `claude-mem setup opencode` writes this file, and replaces any edits.
// Events: chat.start chat.message tool.execute.after text.complete
import { exec } from "node:child_process";

const TOOLS = ["read", "edit", "write", "apply_patch", "bash"];

/** Undefined if the program is missing or fails. */
const run = (input) =>
  new Promise((resolve, reject) => {
    const options = { timeout: 10_000, windowsHide: true };
    const child = exec("claude-mem-md hook", options, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    child.stdin.on("error", () => {}).end(JSON.stringify(input));
  })
    .then((stdout) => JSON.parse(stdout || "{}"))
    .catch(() => undefined);

export const ClaudeMemMd = async ({ client, directory }) => {
  // With a copy in both the project and the user's settings, only the first acts.
  globalThis.claudeMemMdClients ??= new WeakSet();
  if (globalThis.claudeMemMdClients.has(client)) return {};
  globalThis.claudeMemMdClients.add(client);

  // By session. A block is asked for once and then repeated, so that the model's prompt cache holds.
  const blocks = new Map();
  const lastEvents = new Map();

  async function send(hook_event_name, id, fields) {
    const { data } = await client.session.get({ path: { id } }).catch(() => ({}));
    const opencode_session = { id, parentID: data?.parentID };
    const { context, message } = (await run({ hook_event_name, opencode_session, cwd: directory, ...fields })) ?? {};
    if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {});
    return context;
  }

  function start(id) {
    if (!blocks.has(id)) blocks.set(id, send("chat.start", id, { after: lastEvents.get(id) }));
    return blocks.get(id);
  }

  return {
    async config(config) {
      if (!(await run({}))) return;
      config.mcp = { "claude-mem-md": { type: "local", command: ["claude-mem-md", "mcp"] }, ...config.mcp };
    },
    async event({ event: { type, properties } }) {
      if (type === "session.created" || type === "session.compacted") lastEvents.set(properties.sessionID, type);
      if (type === "session.compacted" || type === "session.deleted") blocks.delete(properties.sessionID);
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const block = sessionID && (await start(sessionID));
      if (block) system.push(block);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      await start(sessionID);
      const prompt = parts.map(({ type, text, synthetic }) => ({ type, text, synthetic }));
      const text = await send("chat.message", sessionID, { id: message.id, prompt });
      // Parts are sorted by id.
      if (text)
        parts.push({
          id: `${parts.at(-1).id}m`,
          sessionID,
          messageID: message.id,
          type: "text",
          text,
          synthetic: true,
        });
    },
    async "tool.execute.after"({ tool, sessionID, args }, result) {
      if (!TOOLS.includes(tool)) return;
      const text = await send("tool.execute.after", sessionID, {
        tool_name: tool,
        tool_input: args,
        output: result?.output,
      });
      if (text && result) result.output += `\n\n${text}`;
    },
    async "experimental.text.complete"({ sessionID, messageID, partID }, { text }) {
      const { data } = await client.session.message({ path: { id: sessionID, messageID } }).catch(() => ({}));
      await send("text.complete", sessionID, { id: partID, message: data?.info, last_assistant_message: text });
    },
  };
};
