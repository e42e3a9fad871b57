// Finds the secrets that someone has typed into the memory, so that readers can mask them.
import type { Compared } from "../core/contradictions/pairs.js";
import type { Reason } from "../core/entry.js";
import type { MemoryDocument } from "../format/document.js";
import type { Finding } from "../format/finding.js";
import { cleanUpCaches } from "./cache-folders.js";
import { findMasks, findSplitKeys, type Masks, typedTexts } from "./masks.js";
import type { View } from "./view.js";

export interface ComparedDocument extends View, Omit<Compared, "entries"> {
  /** Why the entries were archived that change files hold, and that the index in memory.md does not count. */
  unindexed?: Reason[];
}

export interface ScannedDocument extends ComparedDocument {
  masked: Masks;
  /** The version of the change files that it was read with, if there were any. */
  changes?: string;
}

const listTexts = ({ preamble, entries, areas }: MemoryDocument): string[] => [
  preamble,
  ...[...entries, ...areas].flatMap(typedTexts),
];

/** Scans the texts that `earlier` lacks for secrets. */
export async function scanDocument(document: ComparedDocument, earlier?: ScannedDocument): Promise<ScannedDocument> {
  const [texts, scanned] = [new Set(listTexts(document)), new Set(earlier && listTexts(earlier))];
  const fresh = [...texts].filter((text) => !scanned.has(text));
  // A secret may be repeated without its label, so with one in the file all of it is scanned.
  const hasSecret = Boolean(earlier?.masked.length) || (await findMasks(fresh)).length > 0;
  const masked = [...new Map([...(await findMasks(hasSecret ? [...texts] : [])), ...(await findSplitKeys(document))])];
  cleanUpCaches();
  return { ...document, findings: await maskedFindings(document), masked, changes: undefined };
}

/** A finding may quote the start of a heading, and half a secret cannot be found afterwards. So the heading is masked first. */
export async function maskedFindings({ source, findings }: MemoryDocument): Promise<Finding[]> {
  if (findings.length === 0) return findings;
  const lines = source.split(/(?<=\n)/);
  const masked = new Map(await findMasks(findings.map(({ line }) => lines[line - 1] ?? "")));
  if (masked.size === 0) return findings;
  const { parseMemory } = await import("../format/document.js");
  const shown = parseMemory(lines.map((line) => masked.get(line) ?? line).join("")).findings;
  return findings.map((found) => shown.find(({ line, code }) => line === found.line && code === found.code) ?? found);
}
