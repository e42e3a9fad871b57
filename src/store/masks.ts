import type { Entry } from "../memory/entry.js";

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

/** `items` with their secrets masked, by a fresh scan. */
export const maskItems = async <T extends Maskable>(items: readonly T[]): Promise<T[]> =>
  items.map(masker({ masked: await findMasks(items.flatMap(typedTexts)) }));
