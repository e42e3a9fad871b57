import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "../core/errors.js";
import { asObject, asText } from "../core/json.js";
import { excerpt, MASK, printable } from "../core/text.js";
import { say } from "../messages/search.js";
import { maskSecrets } from "../secrets/secrets.js";
import type { Settings } from "../store/settings.js";
import { quantize } from "./vectors.js";

/** Servers differ in which of these they give for too many texts or tokens. llama.cpp gives 500. */
const TOO_LARGE = [400, 413, 422, 500];
const BUSY = [429, 503];
const MAX_RETRIES = 3;
const MAX_ERROR_LENGTH = 20_000;

/** The server refused, and may take fewer texts at a time. */
export class BatchRefusal extends Error {}

const isVector = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);

/** In milliseconds, if the server is busy and says for how long: in seconds, or until a date. */
function readWait({ status, headers }: Response): number | undefined {
  const given = BUSY.includes(status) ? headers.get("retry-after") : null;
  if (!given) return undefined;
  const wait = Number.isNaN(Number(given)) ? Date.parse(given) - Date.now() : Number(given) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** The status and the server's own words, which may quote the key. */
async function describeRefusal(response: Response, key?: string): Promise<string> {
  const body = await response.text().catch(() => "");
  const { error, message, detail } = asObject(attempt(() => JSON.parse(body)));
  const given = [asObject(error).message, error, message, detail].map(asText).find(Boolean) ?? body;
  // A terminal escape inside a secret would hide it from the scan.
  const plain = printable(given.slice(0, MAX_ERROR_LENGTH));
  const words = excerpt(await maskSecrets(key ? plain.replaceAll(key, MASK) : plain), 200);
  return words ? `HTTP ${response.status}: ${words}` : `HTTP ${response.status}`;
}

/**
 * Asks an OpenAI-compatible endpoint, whose URL may end in `/v1` or `/v1/embeddings`.
 * `timeoutMs` includes the time for which a busy server asks us to wait.
 */
export async function requestEmbeddings(
  settings: Settings,
  input: string[],
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Buffer[]> {
  const url = new URL(settings.embeddingsUrl ?? "");
  url.pathname = url.pathname.replace(/(?:\/embeddings)?\/*$/, "/embeddings");
  const key = process.env.CMEM_EMBEDDINGS_KEY || settings.embeddingsKey;
  const deadline = Date.now() + timeoutMs;
  const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
  // Without a listener, Node may collect a timeout that only `any` refers to.
  timeout.addEventListener("abort", () => {});
  const request: RequestInit = {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model: settings.embeddingsModel, input }),
    // The entries go to the address that the user set, and no other.
    redirect: "error",
    signal: signal ? AbortSignal.any([timeout, signal]) : timeout,
  };
  for (let retries = 0; ; retries++) {
    const response = await fetch(url, request);
    if (response.ok) return readVectors(response, input.length);
    const refusal = await describeRefusal(response, key);
    if (TOO_LARGE.includes(response.status)) throw new BatchRefusal(refusal);
    const wait = readWait(response);
    if (wait === undefined || retries === MAX_RETRIES || Date.now() + wait >= deadline) throw new Error(refusal);
    await sleep(wait);
  }
}

async function readVectors(response: Response, count: number): Promise<Buffer[]> {
  // The parser's own error would quote the answer, unmasked.
  const body = await response.text();
  const { data } = asObject(attempt(() => JSON.parse(body)));
  const vectors = (Array.isArray(data) ? data : [])
    .map(asObject)
    .sort((a, b) => Number(a.index ?? 0) - Number(b.index ?? 0))
    .map(({ embedding }) => embedding);
  if (vectors.length !== count || !vectors.every(isVector)) throw new Error("", { cause: say.badAnswer() });
  return vectors.map((vector) => Buffer.from(quantize(vector).buffer));
}
