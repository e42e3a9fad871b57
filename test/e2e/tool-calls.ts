import path from "node:path";

const call = (name, input, namespace?) => ({ name, input, namespace });
/** Codex's model reaches its tools through a script. */
const script = (tool, input) => call("exec", `text(await tools.${tool}(${JSON.stringify(input)}))`, "functions");

/**
 * What a model sends to have each client act in `folder`. `delegate` gives the turns that it takes to run a subagent,
 * and `finish` those with which the subagent ends.
 */
export const describeTools = (folder) => ({
  claude: {
    read: (file) => call("Read", { file_path: path.join(folder, file) }),
    create: (file) => call("Edit", { file_path: path.join(folder, file), old_string: "", new_string: "new" }),
    run: (command) => call("Bash", { command }),
    delegate: (prompt, subagent_type = "general-purpose") => [
      [call("Agent", { description: "Help", prompt, subagent_type, run_in_background: false })],
    ],
    finish: [],
  },
  codex: {
    read: (file) => script("exec_command", { cmd: `sed -n 1,20p ${file}` }),
    create: (file) => script("apply_patch", `*** Begin Patch\n*** Add File: ${file}\n+new\n*** End Patch`),
    run: (cmd) => script("exec_command", { cmd }),
    delegate: (message, fork_turns = "none") => [
      [call("spawn_agent", { task_name: `with_${fork_turns}`, message, fork_turns }, "collaboration")],
      [call("wait_agent", { timeout_ms: 30_000 }, "collaboration")],
    ],
    finish: [],
  },
  gemini: {
    read: (file_path) => call("read_file", { file_path }),
    create: (file_path) => call("write_file", { file_path, content: "new" }),
    run: (command) => call("run_shell_command", { command }),
    delegate: (prompt) => [[call("invoke_agent", { agent_name: "generalist", prompt })]],
    finish: [[call("complete_task", { result: { response: "Done." } })]],
  },
  copilot: {
    read: (file) => call("view", { path: path.join(folder, file) }),
    create: (file) => call("create", { path: path.join(folder, file), file_text: "new" }),
    run: (command) => call("bash", { command, description: "Run" }),
    delegate: (prompt, agent_type = "general-purpose") => [
      [call("task", { name: "help", description: "Help", prompt, agent_type, mode: "sync" })],
    ],
    finish: [],
  },
  opencode: {
    read: (file) => call("read", { filePath: path.join(folder, file) }),
    create: (file) => call("write", { filePath: path.join(folder, file), content: "new" }),
    run: (command) => call("bash", { command }),
    delegate: (prompt, subagent_type = "general") => [[call("task", { description: "Help", prompt, subagent_type })]],
    finish: [],
  },
});
