// Runs the built CLI in a scratch project, to learn which functions an ordinary run calls.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = resolve(fileURLToPath(import.meta.url), "../../bin/claude-mem.js");
const MEMORY = ".claude-mem/memory.md";
const FACTS = [
  "Orders are cached in `src/orders.ts`.",
  "Never call `dropAll()` in a request.",
  "Logs rotate at night.",
];
const ERROR = "Error: failed to lock the stock table";

const event = (name, fields) => JSON.stringify({ hook_event_name: name, session_id: "chat", ...fields });
const block = (text) => `Done.\n\n\`\`\`memory\n${JSON.stringify({ op: "add", section: "progress", text })}\n\`\`\`\n`;
const command = (line, stdout) =>
  event("PostToolUse", { tool_name: "Bash", tool_input: { command: line }, tool_response: { stdout } });

/** Each bundle's most usual run comes first. `prepare` runs a command that does not count. */
function play({ run, prepare, read, write }) {
  const withLine = (text) => read(MEMORY).replace("\n- ", `\n- ${text}\n- `);
  prepare(["init"]);
  for (const fact of FACTS) prepare(["add", "conventions", fact]);
  run(["add", "progress", "Refunds of cached orders use `src/refunds.ts`."]);
  run(["apply", "--yes"], block("Invoices for orders are cached for a day."));
  run(["apply", "--yes"], withLine("Prices are whole cents."));
  write("editor.cjs", 'require("node:fs").appendFileSync(process.argv[2], "- Worked on orders.\\n");');
  run(["edit"]);
  run(["import", write("rules.md", "## Rules\n\n- Use tabs in orders.\n"), "--yes"]);
  const sides = [read(MEMORY), withLine("Orders need an address."), withLine("Orders have a number.")];
  run(["merge-driver", ...sides.map((text, at) => write(`side-${at}.md`, text))]);
  run(["inject"]);
  run(["search", "cached orders"]);
  run(["hook"], event("SessionStart", { source: "startup" }));
  run(["hook"], event("UserPromptSubmit", { prompt: "Why are orders cached twice?" }));
  write(".git/HEAD", "ref: refs/heads/main\n");
  run(["hook"], event("Stop", { last_assistant_message: block("The cache of orders is warm.") }));
  run(["review", "--accept-all"]);
  run(["purge", JSON.parse(prepare(["list", "--json"]))[0].id, "--yes"]);
  prepare(["add", "issues", `"${ERROR}" means that \`src/stock.ts\` holds it.`]);
  prepare(["hook"], command("make", "Built."));
  run(["hook"], command("cat src/stock.ts; make", ERROR));
  write(".claude-mem/config.json", '{ "pullRequests": true }');
  run(["add", "progress", "Reviews take a day."]);
  run(["apply", "--yes"], block("Releases go out on Mondays."));
}

/** V8's coverage of each of our files by its path, from the first run that loaded it. */
export function rehearse() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "claude-mem-build-")));
  const [cwd, reports] = [join(top, "project"), join(top, "coverage")];
  const folders = ["TMPDIR", "TEMP", "HOME", "USERPROFILE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];
  const env = {
    ...Object.fromEntries(folders.map((name) => [name, top])),
    SystemRoot: process.env.SystemRoot,
    EDITOR: `"${process.execPath}" editor.cjs`,
  };
  const prepare = (args, input = "", more = {}) =>
    execFileSync(process.execPath, [BIN, ...args], { cwd, input, env: { ...env, ...more }, stdio: "pipe" });
  const coverage = new Map();
  function run(args, input) {
    prepare(args, input, { NODE_V8_COVERAGE: reports });
    for (const name of readdirSync(reports)) {
      const scripts = JSON.parse(readFileSync(join(reports, name), "utf8")).result;
      for (const { url, functions } of scripts.filter(({ url }) => /^file:.*\/dist\//.test(url)))
        if (!coverage.has(fileURLToPath(url))) coverage.set(fileURLToPath(url), functions);
    }
    rmSync(reports, { recursive: true });
  }
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  function write(name, text) {
    writeFileSync(join(cwd, name), text);
    return name;
  }
  try {
    // Keeps the commands from finding a repository around the scratch folder.
    mkdirSync(join(cwd, ".git"), { recursive: true });
    play({ run, prepare, read, write });
    return coverage;
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
}
