import type { Entry, PlacedEntry } from "../core/entry.js";
import { MASK } from "../core/text.js";

/** Each text that holds a secret, and that text with the secret masked. Only a hand edit puts one in a file. */
export type Masks = [text: string, masked: string][];

/** An entry, an operation or a heading: whatever has text that someone may have typed. */
export type Maskable = Partial<Pick<Entry, "text" | "tags" | "group" | "source" | "replaces" | "note">>;

const TYPED_FIELDS = ["text", "group", "source", "replaces", "note"] as const;

export const typedTexts = (item: Maskable): string[] =>
  [...TYPED_FIELDS.map((field) => item[field]), ...(item.tags ?? [])].filter((text) => typeof text === "string");

/** The scanner is loaded only if there is something to scan. */
export async function findMasks(texts: readonly string[]): Promise<Masks> {
  return texts.length > 0 ? (await import("../secrets/secrets.js")).maskEach([...new Set(texts)]) : [];
}

/** Gives an entry as it may be shown to a model, or logged: under its own id, and the same object if it has no secret. */
export function masker({ masked }: { masked: Masks }): <T extends Maskable>(item: T) => T {
  const byText = new Map(masked);
  const mask = (text: string): string => byText.get(text) ?? text;
  return (item) => {
    if (byText.size === 0 || !typedTexts(item).some((text) => byText.has(text))) return item;
    const copy: Maskable = {};
    for (const field of TYPED_FIELDS) if (item[field]) copy[field] = mask(item[field]);
    if (item.tags) copy.tags = item.tags.map(mask);
    return { ...item, ...copy };
  };
}

/** A file of the memory, parsed. */
interface ParsedFile {
  source: string;
  entries: readonly PlacedEntry[];
}

/** A private key with a blank line in it is several entries, none of which is known for a secret alone. */
export async function findSplitKeys({ source, entries }: ParsedFile): Promise<Masks> {
  if (!source.includes("-----BEGIN")) return [];
  const masks: Masks = [];
  let [line, counted] = [0, 0];
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (source[counted] === "\n") line++;
    return line;
  };
  for (const { start, end } of await (await import("../secrets/secrets.js")).findSecrets(source)) {
    const [first, last] = [lineAt(start), lineAt(end - 1)];
    const parts = first === last ? [] : entries.filter(({ span }) => span.start <= last && span.end > first);
    if (parts.length > 1) for (const { text } of parts) masks.push([text, MASK]);
  }
  return masks;
}

export const findFileMasks = async (file: ParsedFile): Promise<Masks> => [
  ...(await findMasks(file.entries.flatMap(typedTexts))),
  ...(await findSplitKeys(file)),
];
