import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import spawn from "cross-spawn";
import { BIN, PROJECT } from "../support/repo.js";

const PACKAGES = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.4",
  "@google/gemini-cli@0.72.0",
  "@github/copilot@1.0.102",
  "opencode-ai@1.19.5",
];
/** Kept between runs, since the clients take a gigabyte. */
const FOLDER = process.env.CMEM_E2E_CLIENTS ?? path.join(os.homedir(), ".cache", "claude-mem-md-e2e");

export function installClients() {
  const stamp = path.join(FOLDER, "installed");
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === PACKAGES.join()) return;
  fs.mkdirSync(FOLDER, { recursive: true });
  const run = (command, ...args) => {
    const { status, stdout, stderr, error } = spawn.sync(command, args, { cwd: FOLDER, encoding: "utf8" });
    if (status !== 0) throw new Error(`Could not install the clients into ${FOLDER}:\n${error ?? stdout + stderr}`);
  };
  run("npm", "install", "--prefix", FOLDER, "--no-audit", "--no-fund", "--ignore-scripts", ...PACKAGES);
  // The only install scripts that are needed: each links a binary into place.
  run(process.execPath, "node_modules/@anthropic-ai/claude-code/install.cjs");
  run(process.execPath, "node_modules/opencode-ai/postinstall.mjs");
  fs.writeFileSync(stamp, PACKAGES.join());
}

const WITH_LOOPBACK = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];

/** The command that puts another in a network with nothing but loopback: as root, or else in a user namespace. */
export const ISOLATION =
  [
    ["unshare", "--net", ...WITH_LOOPBACK],
    ["unshare", "--net", "--map-root-user", ...WITH_LOOPBACK],
  ].find(([command, ...args]) => spawnSync(command, [...args, "true"]).status === 0) ?? [];

/** How each is run headless against the mock. The switches that skip trust and approval prompts are for tests only. */
const CLIENTS = {
  claude: {
    args: (prompt, resume) => ["-p", prompt, "--allowedTools=Bash,Edit", ...(resume ? ["--continue"] : [])],
    env: { ANTHROPIC_BASE_URL: "$URL", ANTHROPIC_API_KEY: "dummy", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  },
  codex: {
    args: (prompt, resume) => [
      "exec",
      "--trust",
      "--dangerously-bypass-hook-trust",
      "--sandbox=workspace-write",
      ...[
        "-c",
        "model_provider=mock",
        "-c",
        'model_providers.mock={name="mock",base_url="$URL/v1",env_key="MOCK_API_KEY"}',
      ],
      ...(resume ? ["resume", "--last"] : []),
      prompt,
    ],
    env: { MOCK_API_KEY: "dummy" },
  },
  gemini: {
    args: (prompt, resume) => [
      "-m",
      "gemini-2.5-flash",
      "--approval-mode=yolo",
      "-p",
      prompt,
      ...(resume ? ["--resume", "latest"] : []),
    ],
    env: { GOOGLE_GEMINI_BASE_URL: "$URL", GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" },
  },
  copilot: {
    args: (prompt, resume) => ["-p", prompt, ...(resume ? ["--continue"] : [])],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: "$URL/v1",
      COPILOT_MODEL: "mock",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_ALLOW_ALL: "true",
    },
  },
  opencode: {
    // Given a title, it does not ask the model for one.
    args: (prompt, resume) => ["run", resume ? "--continue" : "--title=Test", prompt],
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      // It tries to install the types for plugins, which ours does not need.
      npm_config_offline: "true",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "mock/mock",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: "$URL/v1", apiKey: "dummy" },
            models: { mock: { limit: { context: 100_000, output: 1000 } } },
          },
        },
      }),
    },
  },
};

export function prepareHome(repo) {
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
  };
  repo.write(path.join(repo.home, ".gemini/settings.json"), JSON.stringify(settings));
}

/** Gives a real client one prompt, with only the scratch environment, and returns what it sent to the model. */
export function ask(
  repo,
  name,
  prompt,
  { reply = "ok", cwd = repo.dir, resume = false, promptTokens = 1, scripts = [], flags = [] as string[] } = {},
) {
  const job = {
    command: path.join(FOLDER, "node_modules/.bin", name),
    args: [...CLIENTS[name].args(prompt, resume), ...flags],
    env: { ...repo.env, ...CLIENTS[name].env },
    reply,
    promptTokens,
    scripts,
  };
  return runJob(repo, name, job, cwd);
}

/** Runs our CLI with one real client on its PATH, and returns what that client sent to the model. */
export function runWithClient(repo, name, args, reply) {
  // Codex takes the mock's address from its settings alone.
  const provider = `-c model_provider=mock -c "model_providers.mock={name='mock',base_url='$MOCK_URL/v1',env_key='MOCK_API_KEY'}"`;
  const line = `exec "${path.join(FOLDER, "node_modules/.bin", name)}" "$@" ${name === "codex" ? provider : ""}`;
  fs.writeFileSync(path.join(repo.top, "bin", name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  const env = { ...repo.env, ...CLIENTS[name].env, MOCK_URL: "$URL" };
  return runJob(repo, name, { command: process.execPath, args: [BIN, ...args], env, reply }, repo.dir);
}

function runJob(repo, name, job, cwd) {
  const [command, ...args] = [...ISOLATION, process.execPath, path.join(PROJECT, "test/e2e/mock-model.js")];
  const mock = repo.exec(command, args, { cwd, input: JSON.stringify(job) });
  if (mock.status !== 0) throw new Error(`The mock failed: ${mock.error ?? mock.stderr}`);
  const { status, output, requests } = JSON.parse(mock.stdout);
  if (status !== 0) throw new Error(`${name} exited with ${status}:\n${output}`);
  return { output: output as string, requests: requests as string[], sent: (requests.at(-1) ?? "") as string };
}
