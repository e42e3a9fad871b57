import { digest } from "../core/id.js";
import type { Store } from "../core/store.js";
import { maskSecrets } from "../secrets/secrets.js";
import type { Settings } from "../store/settings.js";
import { requestEmbeddings } from "./embeddings-endpoint.js";
import { type Filters, filterFor } from "./rank.js";
import type { Source } from "./search-index.js";
import { readVectors, writeVectors } from "./vector-cache.js";
import { closenessOf, cosine } from "./vectors.js";

export interface MeaningOptions {
  /** For all requests together. Without it, each has the time that the settings give. */
  timeoutMs?: number;
  onProgress?(done: number, total: number): void;
}

export interface Meaning {
  /** For the query at `index`, how close each entry of each source is. */
  closeness?(index: number): Float32Array[];
  notice?: string;
}

const BATCH = 64;
/** Small models refuse more than about 512 tokens. */
const LONGEST_TEXT = 1500;
const QUERIES_KEPT = 200;

/** Compares queries with entries through the user's embeddings endpoint. Any failure leaves ranking to the words. */
export async function measureMeaning(
  sources: readonly Source[],
  queries: readonly string[],
  settings: Settings,
  options: Filters & MeaningOptions,
): Promise<Meaning> {
  const passes = filterFor(sources, options);
  const deadline = Date.now() + (options.timeoutMs ?? Infinity);
  const embed = async (
    store: Store,
    kind: string,
    texts: readonly string[],
    room: number,
    isCurrent?: (vector: Int8Array) => boolean,
  ): Promise<Int8Array[]> => {
    const cache = `${kind}-${digest(`${settings.embeddingsUrl} ${settings.embeddingsModel}`)}`;
    const keys = texts.map(digest);
    const known = new Map([...readVectors(store, cache)].filter(([, vector]) => isCurrent?.(vector) ?? true));
    const missing = [...new Map(keys.map((key, index) => [key, texts[index] as string]))].filter(
      ([key]) => !known.has(key),
    );
    const before = known.size;
    try {
      for (let done = 0; done < missing.length; done += BATCH) {
        const batch = missing.slice(done, done + BATCH);
        const input = await Promise.all(
          batch.map(
            async ([, text]) =>
              (await maskSecrets(text.slice(0, LONGEST_TEXT * 2))).slice(0, LONGEST_TEXT).trim() || "-",
          ),
        );
        const vectors = await requestEmbeddings(
          settings,
          input,
          Math.max(1, Math.min(settings.embeddingsTimeoutMs, deadline - Date.now())),
        );
        batch.forEach(([key], index) => void known.set(key, vectors[index] as Int8Array));
        if (missing.length > BATCH) options.onProgress?.(done + batch.length, missing.length);
      }
    } finally {
      // What arrived before a failure is kept, so that a large archive gets there in the end.
      if (known.size > before) writeVectors(store, cache, new Map([...known].slice(-room)));
    }
    return keys.map((key) => known.get(key) as Int8Array);
  };

  try {
    const asked = await embed((sources[0] as Source).store, "queries", queries, QUERIES_KEPT);
    const entries: { segment: number; number: number; vector: Int8Array }[] = [];
    for (const store of new Set(sources.map((source) => source.store))) {
      const own = sources.flatMap((source, segment) =>
        source.store === store ? Array.from({ length: source.size }, (_, number) => ({ segment, number })) : [],
      );
      const wanted = own.filter(({ segment, number }) => passes(segment, number));
      const texts = wanted.map(({ segment, number }) => sources[segment]?.entry(number).text ?? "");
      const vectors = await embed(
        store,
        "vectors",
        texts,
        own.length * 2 + QUERIES_KEPT,
        ({ length }) => length === asked[0]?.length,
      );
      wanted.forEach((place, index) => void entries.push({ ...place, vector: vectors[index] as Int8Array }));
    }
    if (entries.some(({ vector }) => vector.length !== asked[0]?.length))
      throw new Error("its vectors differ in length");
    return {
      closeness(index) {
        const result = sources.map(({ size }) => new Float32Array(size));
        const values = closenessOf(entries.map(({ vector }) => cosine(asked[index] as Int8Array, vector)));
        entries.forEach(
          ({ segment, number }, at) => void result[segment]?.fill(values[at] as number, number, number + 1),
        );
        return result;
      },
    };
  } catch (error) {
    const { name, message, cause } = error as Error & { cause?: { code?: string } };
    return {
      notice: `Ranked by words alone: the embeddings endpoint failed (${name === "TimeoutError" ? "it timed out" : (cause?.code ?? message)}).`,
    };
  }
}
