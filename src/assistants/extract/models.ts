import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import spawn from "cross-spawn";
import { errorCode, MemoryError } from "../../core/errors.js";
import { MAX_INPUT_BYTES } from "../../core/limits.js";
import type { Store } from "../../core/store.js";
import { excerpt } from "../../core/text.js";
import type { Message } from "../../messages/catalogue.js";
import { say, splitLast } from "../../messages/extract.js";
import { maskSecrets } from "../../secrets/secrets.js";
import { readSettings } from "../../store/settings.js";
import type { WithExtract } from "../assistant.js";
import { loadExtracts, PROVIDERS } from "../assistants.js";
import { findProgram } from "../find-program.js";
import { GUARD_VARIABLE } from "../hook/call.js";
import { readConfigFile } from "../setup/config-file.js";

const WIDE_AT = "＠";
const TIMEOUT_MINUTES = 5;
const API_MODEL = "claude-sonnet-5-6";

/** The one asked for; else the assistant that has seen this conversation already, any other, or the API. */
function chooseProvider(asked: string | undefined, author?: string): string {
  if (asked !== undefined) {
    const name = asked.trim().toLowerCase();
    if (PROVIDERS.includes(name)) return name;
    const values = { name: JSON.stringify(excerpt(asked, 40)), ...splitLast(PROVIDERS) };
    throw new MemoryError("bad-setting", say.unknownProvider(values));
  }
  const programs = PROVIDERS.filter((name) => name !== "api");
  const installed = (author ? [author, ...programs] : programs).find((name) => findProgram(name));
  if (installed) return installed;
  if (process.env.ANTHROPIC_API_KEY || process.env.ANTHROPIC_AUTH_TOKEN) return "api";
  throw new MemoryError("no-model", say.noProvider(splitLast(programs)));
}

export interface ModelOptions {
  with?: string;
  model?: string;
}

export function chooseModel(
  store: Store,
  options: ModelOptions,
  author?: string,
): { provider: string; model?: string } {
  const { extractWith, extractModel } = readSettings(store);
  const provider = chooseProvider(options.with ?? extractWith, author);
  // The model in the settings belongs to the provider in the settings.
  const isFromSettings = !extractWith || provider === extractWith.trim().toLowerCase();
  return { provider, model: options.model ?? (isFromSettings ? extractModel : undefined) };
}

/** An error that names a file is the memory's, not the answer's. */
export function refuseAnswer(error: unknown): never {
  if (!(error instanceof MemoryError) || error.details.file) throw error;
  throw new MemoryError(error.code, say.badAnswer({ cause: error.explanation.cause }));
}

export async function ask(provider: string, request: string, model?: string): Promise<string> {
  const assistant = (await loadExtracts()).find(({ name }) => name === provider);
  return assistant ? askAssistant(assistant, request, model) : askApi(request, model);
}

const quoteOutput = async (output: string): Promise<string> => excerpt(await maskSecrets(output), 300);

async function askAssistant({ name, headless }: WithExtract, request: string, model?: string): Promise<string> {
  const program = findProgram(name);
  if (!program) throw new MemoryError("no-model", say.notOnPath({ name }));
  const failed = (cause: string | Message): MemoryError =>
    new MemoryError("model-failed", say.assistantFailed({ name, cause }));
  const { env, files = {} } = headless;
  const args = [...headless.args((path) => readConfigFile(path).values), ...(model ? ["--model", model] : [])];
  // An empty folder, so that none of the project's instructions, hooks or servers load.
  const cwd = mkdtempSync(join(tmpdir(), "claude-mem-extract-"));
  try {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), JSON.stringify(content));
    }
    const { status, stdout, stderr, error } = spawn.sync(program, args, {
      cwd,
      env: { ...process.env, ...env, PWD: cwd, [GUARD_VARIABLE]: "1" },
      // Given @path in a prompt, an assistant may attach that file, secrets and all, even with no tools.
      input: request.replaceAll("@", WIDE_AT),
      encoding: "utf8",
      timeout: TIMEOUT_MINUTES * 60_000,
      maxBuffer: 4 * MAX_INPUT_BYTES,
      windowsHide: true,
    });
    if (errorCode(error) === "ETIMEDOUT") throw failed(say.timedOut({ minutes: TIMEOUT_MINUTES }));
    const { answer, failure } = headless.readOutput(stdout ?? "");
    if (status === 0 && !failure && typeof answer === "string") return answer.replaceAll(WIDE_AT, "@");
    // The request may be echoed before the error, so only the last lines tell.
    const lastWords = stderr?.trim().split("\n").slice(-3).join("\n");
    const output = failure || lastWords || stdout || error?.message;
    throw failed(output ? await quoteOutput(String(output)) : say.exited({ status: String(status) }));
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
    const cause = await quoteOutput((error as Error).message);
    throw new MemoryError("model-failed", say.apiFailed({ cause }));
  }
}
