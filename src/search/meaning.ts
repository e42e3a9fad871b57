import { digest } from "../core/id.js";
import type { Store } from "../core/store.js";
import { isMessage, type Message } from "../messages/catalogue.js";
import { say } from "../messages/search.js";
import { maskSecrets } from "../secrets/secrets.js";
import { readCache, writeCache } from "../store/cache.js";
import { AS_PACK } from "../store/packs.js";
import { DamagedPages } from "../store/paged-file.js";
import type { Settings } from "../store/settings.js";
import { BatchRefusal, requestEmbeddings } from "./embeddings-endpoint.js";
import { type Filters, makeFilter } from "./filters.js";
import type { FileIndex } from "./search-index.js";
import { cosine, toCloseness } from "./vectors.js";

export interface MeaningOptions {
  /** For all requests together. Without it, each has the time that the settings give. */
  timeoutMs?: number;
  /** Ends the requests once nobody waits for the result. */
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export interface Meaning {
  /** For the query at `index`, how close each entry of each file is. */
  closeness?(index: number): Float32Array[];
  notice?: Message;
}

const BATCH = 64;
/** Small models refuse more than about 512 tokens. */
const LONGEST_TEXT = 1500;
const QUERIES_KEPT = 200;

const toInput = async (text: string): Promise<string> =>
  (await maskSecrets(text.slice(0, LONGEST_TEXT * 2))).slice(0, LONGEST_TEXT).trim() || "-";

/** Compares queries with entries through the user's embeddings endpoint. Any failure leaves ranking to the words. */
export async function measureMeaning(
  indexes: readonly FileIndex[],
  queries: readonly string[],
  settings: Settings,
  options: Filters & MeaningOptions,
): Promise<Meaning> {
  const passes = makeFilter(indexes, options);
  const deadline = Date.now() + (options.timeoutMs ?? Infinity);
  const model = digest(`${settings.embeddingsUrl} ${settings.embeddingsModel}`);
  let batchSize = BATCH;

  /** A vector for each text, of which the latest `kept` are cached. Those of entries must have the query's `length`. */
  async function embed(store: Store, texts: readonly string[], kept: number, length?: number): Promise<Int8Array[]> {
    const [name, key] = [`${length ? "vectors" : "queries"}-${model}`, String(length)];
    const saved = readCache<{ id: string; data: Buffer }[]>(store, name, key, AS_PACK).current ?? [];
    const known = new Map(saved.map(({ id, data }) => [id, data]));
    const ids = texts.map(digest);
    const missing = [...new Map(ids.map((id, at) => [id, texts[at] as string]))].filter(([id]) => !known.has(id));
    try {
      for (let done = 0; done < missing.length; ) {
        const batch = missing.slice(done, done + batchSize);
        const input = await Promise.all(batch.map(([, text]) => toInput(text)));
        const timeoutMs = Math.max(1, Math.min(settings.embeddingsTimeoutMs, deadline - Date.now()));
        let vectors: Buffer[];
        try {
          vectors = await requestEmbeddings(settings, input, timeoutMs, options.signal);
        } catch (error) {
          if (!(error instanceof BatchRefusal) || batch.length === 1) throw error;
          batchSize = Math.ceil(batch.length / 2);
          continue;
        }
        if (length && vectors.some((vector) => vector.length !== length)) throw new Error("", { cause: say.uneven() });
        for (const [at, [id]] of batch.entries()) known.set(id, vectors[at] as Buffer);
        done += batch.length;
        if (missing.length > BATCH) options.onProgress?.(done, missing.length);
      }
    } finally {
      // What arrived before a failure is kept, so that a large archive gets there in the end.
      const records = known.size > saved.length && Array.from(known, ([id, data]) => ({ id, data }));
      if (records) writeCache(store, name, key, records.slice(-kept), AS_PACK);
    }
    return ids
      .map((id) => known.get(id) as Buffer)
      .map((data) => new Int8Array(data.buffer, data.byteOffset, data.length));
  }

  try {
    const asked = await embed((indexes[0] as FileIndex).store, queries, QUERIES_KEPT);
    const entries: { segment: number; number: number; vector: Int8Array }[] = [];
    for (const store of new Set(indexes.map((index) => index.store))) {
      const own = indexes.flatMap((index, segment) =>
        index.store === store ? Array.from({ length: index.size }, (_, number) => ({ segment, number })) : [],
      );
      const wanted = own.filter(({ segment, number }) => passes(segment, number));
      const texts = wanted.map(({ segment, number }) => indexes[segment]?.entry(number).text ?? "");
      const vectors = await embed(store, texts, own.length * 2 + QUERIES_KEPT, asked[0]?.length);
      for (const [at, place] of wanted.entries()) entries.push({ ...place, vector: vectors[at] as Int8Array });
    }
    return {
      closeness(index) {
        const result = indexes.map(({ size }) => new Float32Array(size));
        const values = toCloseness(entries.map(({ vector }) => cosine(asked[index] as Int8Array, vector)));
        for (const [at, { segment, number }] of entries.entries())
          (result[segment] as Float32Array)[number] = values[at] as number;
        return result;
      },
    };
  } catch (error) {
    if (error instanceof DamagedPages) throw error;
    const { name, message, cause } = error as Error & { cause?: Message | { code?: string } };
    const reason = isMessage(cause) ? cause : (cause?.code ?? message);
    return { notice: say.failed({ reason: name === "TimeoutError" ? say.timedOut() : reason }) };
  }
}
