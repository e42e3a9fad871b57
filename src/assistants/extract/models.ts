import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import spawn from "cross-spawn";
import which from "which";
import { errorCode, MemoryError } from "../../core/errors.js";
import { asObject, isJsonObject } from "../../core/json.js";
import { MAX_INPUT_BYTES } from "../../core/limits.js";
import { excerpt } from "../../core/text.js";
import { maskSecrets } from "../../secrets/secrets.js";
import { codex } from "../codex/codex.js";
import { GUARD_VARIABLE } from "../hook/call.js";
import { readConfigFile } from "../setup/config-file.js";
import { parseConfig } from "../setup/registration.js";
import { type Assistant, parseRecord } from "./records.js";

export type Provider = Assistant | "api";

const WIDE_AT = "＠";
const TIMEOUT_MINUTES = 5;
const API_MODEL = "claude-sonnet-5-6";
const OTHER_WAYS = "choose another with --with, or print the request with --prompt and paste it into any chat.";

/** How to run an assistant once, with no hooks, no tools and no saved chat, as far as it allows. */
interface Headless {
  args(): string[];
  env?: Record<string, string>;
  /** Files that it needs in its working folder. */
  files?: Record<string, object>;
  read(stdout: string): { answer?: unknown; failure?: unknown };
}

const HEADLESS: Record<Assistant, Headless> = {
  claude: {
    args: () => ["-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json"],
    read(stdout) {
      const { result, is_error, subtype } = parseRecord(stdout) ?? {};
      return is_error ? { failure: result ?? subtype } : { answer: result };
    },
  },
  codex: {
    args: () => [
      ..."exec --disable hooks --disable shell_tool --ephemeral --skip-git-repo-check -s read-only".split(" "),
      ...codexOverrides().flatMap((setting) => ["-c", setting]),
      "-",
    ],
    read: (answer) => ({ answer }),
  },
  gemini: {
    args: () => "-e none --allowed-mcp-server-names none -o json -p Extract".split(" "),
    // It reads the folder's settings only if the folder is trusted. This one is ours, and holds nothing else.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: { ".gemini/settings.json": { hooksConfig: { enabled: false }, tools: { core: [] } } },
    read(stdout) {
      const { response, error } = parseRecord(stdout) ?? {};
      return { answer: response, failure: isJsonObject(error) ? error.message : error };
    },
  },
};

/** Codex has no one switch for its tools, and a transcript may hold text that asks a model to use them. */
function codexOverrides(): string[] {
  const servers = Object.keys(asObject(parseConfig(readConfigFile(codex.userFiles().mcp)).mcp_servers));
  return [
    "web_search=disabled",
    ...["apps", "plugins", "multi_agent", "view_image", "goals"].map((feature) => `features.${feature}=false`),
    ...servers.filter((name) => /^[\w-]+$/.test(name)).map((name) => `mcp_servers.${name}.enabled=false`),
  ];
}

const ASSISTANTS = Object.keys(HEADLESS) as Assistant[];

/** Windows also looks in the working folder, where a cloned repository could have put a program. */
const locate = (name: Assistant): string | undefined =>
  which
    .sync(name, { all: true, nothrow: true })
    ?.find((path) => isAbsolute(path) && (process.platform !== "win32" || dirname(path) !== process.cwd()));

/** The one asked for; else the assistant that has seen this conversation already, any other, or the API. */
export function chooseProvider(asked: string | undefined, host?: Assistant): Provider {
  if (asked !== undefined) {
    const known = [...ASSISTANTS, "api" as const].find((name) => name === asked.trim().toLowerCase());
    if (known) return known;
    throw new MemoryError("bad-setting", `There is no way to extract with ${JSON.stringify(excerpt(asked, 40))}.`, {
      hint: 'Set "extractWith" to claude, codex, gemini or api.',
    });
  }
  const installed = [...(host ? [host] : []), ...ASSISTANTS].find(locate);
  if (installed) return installed;
  if (process.env.ANTHROPIC_API_KEY || process.env.ANTHROPIC_AUTH_TOKEN) return "api";
  throw new MemoryError(
    "no-model",
    "None of claude, codex and gemini is on the PATH, and ANTHROPIC_API_KEY is not set.",
    {
      hint: "Install one or set the key, or print the request with --prompt and paste it into any chat.",
    },
  );
}

export const ask = (provider: Provider, request: string, model?: string): Promise<string> =>
  provider === "api" ? askApi(request, model) : askAssistant(provider, request, model);

async function failed(provider: Provider, cause: string): Promise<MemoryError> {
  const [name, check] =
    provider === "api" ? ["The Anthropic API", "ANTHROPIC_API_KEY"] : [provider, `that \`${provider}\` is signed in`];
  return new MemoryError("model-failed", `${name} gave no answer: ${excerpt(await maskSecrets(cause), 300)}`, {
    hint: `Check ${check}, ${OTHER_WAYS}`,
  });
}

async function askAssistant(name: Assistant, request: string, model?: string): Promise<string> {
  const program = locate(name);
  if (!program) throw new MemoryError("no-model", `${name} is not on the PATH.`, { hint: `Install it, ${OTHER_WAYS}` });
  const { args, env, files = {}, read } = HEADLESS[name];
  // An empty folder, so that none of the project's instructions, hooks or servers load.
  const cwd = mkdtempSync(join(tmpdir(), "claude-mem-extract-"));
  try {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), JSON.stringify(content));
    }
    const { status, stdout, stderr, error } = spawn.sync(program, [...args(), ...(model ? ["--model", model] : [])], {
      cwd,
      env: { ...process.env, ...env, PWD: cwd, [GUARD_VARIABLE]: "1" },
      // Given @path in a prompt, Claude Code attaches that file, secrets and all, even with no tools.
      input: request.replaceAll("@", WIDE_AT),
      encoding: "utf8",
      timeout: TIMEOUT_MINUTES * 60_000,
      maxBuffer: 4 * MAX_INPUT_BYTES,
      windowsHide: true,
    });
    if (errorCode(error) === "ETIMEDOUT") throw await failed(name, `it took over ${TIMEOUT_MINUTES} minutes.`);
    const { answer, failure } = read(stdout ?? "");
    if (status === 0 && !failure && typeof answer === "string") return answer.replaceAll(WIDE_AT, "@");
    // Codex echoes the request before its error, so only the end tells.
    const lastWords = stderr?.trim().split("\n").slice(-3).join("\n");
    throw await failed(name, String(failure || lastWords || stdout || error?.message || `exit status ${status}.`));
  } finally {
    rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function askApi(request: string, model: string = API_MODEL): Promise<string> {
  const { default: Anthropic } = await import("@anthropic-ai/sdk");
  try {
    const { content } = await new Anthropic({ timeout: TIMEOUT_MINUTES * 60_000 }).messages.create({
      model,
      max_tokens: 8192,
      messages: [{ role: "user", content: request }],
    });
    return content.map((block) => (block.type === "text" ? block.text : "")).join("");
  } catch (error) {
    throw await failed("api", (error as Error).message);
  }
}
