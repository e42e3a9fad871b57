import { expect } from "vitest";

const readContext = (stdout) => {
  const output = JSON.parse(stdout || "{}");
  return output.hookSpecificOutput?.additionalContext ?? output.additional_context ?? "";
};

/** Sends the events of one chat to the hook. */
export function hookOf(repo, common = {}) {
  const format = (hook_event_name, fields) =>
    JSON.stringify({ hook_event_name, session_id: "s1", cwd: repo.dir, ...common, ...fields });
  function run(event, fields = {}) {
    const { status, stdout, stderr } = repo.run(["hook"], { input: format(event, fields) });
    expect([status, stderr]).toEqual([0, ""]);
    return stdout;
  }
  const send = (event, fields = {}) => readContext(run(event, fields));
  const use = (tool_name, tool_input, fields = {}) => send("PostToolUse", { tool_name, tool_input, ...fields });
  return {
    run,
    send,
    use,
    start: (source = "startup", fields = {}) => send("SessionStart", { source, ...fields }),
    prompt: (prompt, fields = {}) => send("UserPromptSubmit", { prompt, ...fields }),
    read: (file, fields = {}) => use("Read", { file_path: repo.path(file) }, fields),
    shell: (command, stdout = "", fields = {}) => use("Bash", { command }, { tool_response: { stdout }, ...fields }),
    /** Starts a hook for each of `inputs` before any gets its event. */
    async together(event, inputs) {
      const runs = inputs.map(() => repo.start(["hook"]));
      for (const [index, { child }] of runs.entries()) child.stdin.end(format(event, inputs[index]));
      return Promise.all(runs.map(async ({ finished }) => readContext((await finished).stdout)));
    },
  };
}
