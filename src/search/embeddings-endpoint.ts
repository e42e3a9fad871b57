import { say } from "../messages/search.js";
import type { Settings } from "../store/settings.js";
import { quantize } from "./vectors.js";

const isVector = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);

/** One request to an OpenAI-compatible endpoint, whose URL may end in `/v1` or `/v1/embeddings`. */
export async function requestEmbeddings(settings: Settings, input: string[], timeoutMs: number): Promise<Buffer[]> {
  const url = new URL(settings.embeddingsUrl ?? "");
  url.pathname = url.pathname.replace(/(?:\/embeddings)?\/*$/, "/embeddings");
  const key = process.env.CMEM_EMBEDDINGS_KEY || settings.embeddingsKey;
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model: settings.embeddingsModel, input }),
    // The entries go to the address that the user set, and no other.
    redirect: "error",
    signal: AbortSignal.timeout(Math.ceil(timeoutMs)),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { data } = (await response.json()) as { data?: { index?: number; embedding?: unknown }[] };
  const vectors = Array.isArray(data)
    ? data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding)
    : [];
  if (vectors.length !== input.length || !vectors.every(isVector)) throw new Error("", { cause: say.badAnswer() });
  return vectors.map((vector) => Buffer.from(quantize(vector).buffer));
}
