import { located, MemoryError } from "../core/errors.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { type Finding, refuseInvalid } from "../format/finding.js";
import { say } from "../messages/format.js";
import { readCache, writeCache } from "./cache.js";
import { cleanUpCaches } from "./cache-folders.js";
import { readStoreFile } from "./files.js";
import { findMasks, findSplitKeys, type Masks, masker, typedTexts } from "./masks.js";

export { masker };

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
  masked: Masks;
}

/** memory.md as it is now, valid or not. The parser is loaded only if the file differs from the cached one. */
export async function readDocument(store: Store): Promise<ScannedDocument> {
  const source = readMemorySource(store);
  const cached = (JSON.parse(readCache(store, CACHE)?.toString() ?? "null") ?? undefined) as
    | ScannedDocument
    | undefined;
  if (cached?.source === source) return cached;
  const { parseMemory } = await import("../format/document.js");
  return cacheDocument(
    store,
    located({ file: labelOf(store) }, () => parseMemory(source, cached)),
    cached,
  );
}

/** @throws {MemoryError} the first thing that is wrong with memory.md. */
export async function readMemory(store: Store): Promise<ScannedDocument> {
  const document = await readDocument(store);
  refuseInvalidMemory(store, document);
  return document;
}

export function refuseInvalidMemory(store: Store, { findings }: MemoryDocument): void {
  const withFlag = ({ explanation, ...rest }: Finding): Finding => ({
    ...rest,
    explanation: say.repairable({ cause: explanation.cause, flags: "--fix --global" }),
  });
  const own = findings.map((finding) =>
    store.personal && finding.code.endsWith("-section") ? withFlag(finding) : finding,
  );
  refuseInvalid(own, labelOf(store));
}

const textsOf = ({ preamble, entries, areas }: MemoryDocument): string[] => [
  preamble,
  ...[...entries, ...areas].flatMap(typedTexts),
];

/** Scans what `earlier` lacks for secrets, and saves the result. */
export async function cacheDocument(
  store: Store,
  document: MemoryDocument,
  earlier?: ScannedDocument,
): Promise<ScannedDocument> {
  const [texts, scanned] = [new Set(textsOf(document)), new Set(earlier && textsOf(earlier))];
  const fresh = [...texts].filter((text) => !scanned.has(text));
  const known = earlier?.masked.filter(([text]) => texts.has(text)) ?? [];
  const masked = [...new Map([...known, ...(await findMasks(fresh)), ...(await findSplitKeys(document))])];
  const result = { ...document, findings: await maskedFindings(document), masked };
  cleanUpCaches();
  writeCache(store, CACHE, Buffer.from(JSON.stringify(result)));
  return result;
}

/** A problem may quote the start of a heading, and half a secret cannot be found afterwards. So the heading is masked first. */
export async function maskedFindings({ source, findings }: MemoryDocument): Promise<Finding[]> {
  if (findings.length === 0) return findings;
  const lines = source.split(/(?<=\n)/);
  const masked = new Map(await findMasks(findings.map(({ line }) => lines[line - 1] ?? "")));
  if (masked.size === 0) return findings;
  const { parseMemory } = await import("../format/document.js");
  const shown = parseMemory(lines.map((line) => masked.get(line) ?? line).join("")).findings;
  return findings.map(
    (problem) => shown.find(({ line, code }) => line === problem.line && code === problem.code) ?? problem,
  );
}

export function maskedDocument(document: ScannedDocument): MemoryDocument {
  if (document.masked.length === 0) return document;
  const mask = masker(document);
  const { entries, areas, preamble } = document;
  return { ...document, entries: entries.map(mask), areas: areas.map(mask), preamble: mask({ text: preamble }).text };
}
