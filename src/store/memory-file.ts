import { located, MemoryError } from "../errors.js";
import type { MemoryDocument } from "../markdown/document.js";
import { refuseProblems } from "../markdown/problem.js";
import { MAX_MEMORY_BYTES } from "../memory/limits.js";
import { readCache, writeCache } from "./cache.js";
import { readStoreFile } from "./files.js";
import { labelOf, MEMORY_FILE, type Store } from "./store.js";

const CACHE = "memory";

export function readMemorySource(store: Store): string {
  const source = readStoreFile(store, MEMORY_FILE, MAX_MEMORY_BYTES);
  if (source !== undefined) return source;
  throw new MemoryError("no-project", "The memory file is missing.", {
    hint: "Restore it from git, or run `claude-mem init`.",
    file: labelOf(store),
  });
}

export interface ScannedDocument extends MemoryDocument {
  /** Each text that holds a secret, and that text with the secret masked. Only a hand edit puts one in the file. */
  masked: [text: string, masked: string][];
}

/** memory.md as it is now, valid or not. The parser is loaded only if the file differs from the cached one. */
export async function readDocument(store: Store): Promise<ScannedDocument> {
  const source = readMemorySource(store);
  const cached = (JSON.parse(readCache(store, CACHE)?.toString() ?? "null") ?? undefined) as
    | ScannedDocument
    | undefined;
  if (cached?.source === source) return cached;
  const { parseMemory } = await import("../markdown/document.js");
  return cacheDocument(
    store,
    located({ file: labelOf(store) }, () => parseMemory(source, cached)),
    cached,
  );
}

/** @throws {MemoryError} the first thing that is wrong with memory.md. */
export async function readMemory(store: Store): Promise<ScannedDocument> {
  const document = await readDocument(store);
  refuseMemoryProblems(store, document);
  return document;
}

export function refuseMemoryProblems(store: Store, { problems }: MemoryDocument): void {
  const own = store.personal
    ? problems.map((problem) => ({ ...problem, hint: problem.hint.replace("--fix", "--fix --global") }))
    : problems;
  refuseProblems(own, labelOf(store));
}

const textsOf = ({ preamble, entries }: MemoryDocument): string[] => [preamble, ...entries.map(({ text }) => text)];

/** Scans what `earlier` lacks for secrets, and saves the result. */
export async function cacheDocument(
  store: Store,
  document: MemoryDocument,
  earlier?: ScannedDocument,
): Promise<ScannedDocument> {
  const [texts, scanned] = [new Set(textsOf(document)), new Set(earlier && textsOf(earlier))];
  const fresh = [...texts].filter((text) => !scanned.has(text));
  const found = fresh.length > 0 ? await (await import("../secrets/secrets.js")).maskEach(fresh) : [];
  const result = { ...document, masked: [...(earlier?.masked.filter(([text]) => texts.has(text)) ?? []), ...found] };
  writeCache(store, CACHE, Buffer.from(JSON.stringify(result)));
  return result;
}

/** Gives an entry as it may be shown to a model, or logged. */
export function masker({ masked }: Pick<ScannedDocument, "masked">): <T extends { text: string }>(entry: T) => T {
  const byText = new Map(masked);
  return (entry) => (byText.has(entry.text) ? { ...entry, text: byText.get(entry.text) } : entry);
}

export function maskedDocument(document: ScannedDocument): MemoryDocument {
  if (document.masked.length === 0) return document;
  const mask = masker(document);
  return { ...document, entries: document.entries.map(mask), preamble: mask({ text: document.preamble }).text };
}
