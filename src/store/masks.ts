import type { Entry, PlacedEntry } from "../core/entry.js";
import { ALL_FIELDS, FIELDS, type Field, mapFields } from "../core/metadata.js";
import { MASK } from "../core/text.js";
import type { SecretKind } from "../secrets/kinds.js";

/** Each text that holds a secret, and that text with the secret masked. Only a hand edit puts one in a file. */
export type Masks = [text: string, masked: string][];

/** An entry, an operation or a heading: whatever has text that someone may have typed. */
type Maskable = Partial<Pick<Entry, "text" | "group" | Field>>;

/** A date holds no secret, and its digits would make the scanner load more of its rules. */
const TYPED_FIELDS = ALL_FIELDS.filter((field) => !["date", "flag"].includes(FIELDS[field].kind));

const TYPED = ["text", "group", ...TYPED_FIELDS] as const;

export function typedTexts(item: Maskable): string[] {
  const texts: string[] = [];
  for (let at = 0; at < TYPED.length; at++) {
    const value = item[TYPED[at] as Field];
    if (typeof value === "string") texts.push(value);
    else if (Array.isArray(value)) texts.push(...value);
  }
  return texts;
}

/** The scanner is loaded only if there is something to scan. */
export async function findMasks(texts: readonly string[]): Promise<Masks> {
  return texts.length > 0 ? (await import("../secrets/secrets.js")).maskEach([...new Set(texts)]) : [];
}

/** Gives an entry as it may be shown to a model, or logged: under its own id, and the same object if it has no secret. */
export function makeMasker({ masked }: { masked: Masks }): <T extends Maskable>(item: T) => T {
  const byText = new Map<unknown, string>(masked);
  const mask = (value: unknown): unknown => (Array.isArray(value) ? value.map(mask) : (byText.get(value) ?? value));
  return (item) => {
    if (byText.size === 0 || !typedTexts(item).some((text) => byText.has(text))) return item;
    const fields = mapFields(TYPED_FIELDS, (field) => mask(item[field]));
    return { ...item, ...fields, text: mask(item.text), group: mask(item.group) };
  };
}

/** A file of the memory, parsed. */
interface ParsedFile {
  source: string;
  entries: readonly PlacedEntry[];
}

/** Each secret in a file, with its first and last lines, from 0, and the entries that hold any of it. */
export async function locateSecrets({ source, entries }: ParsedFile): Promise<LocatedSecret[]> {
  let [line, counted] = [0, 0];
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (source[counted] === "\n") line++;
    return line;
  };
  return (await (await import("../secrets/secrets.js")).findSecrets(source)).map(({ kind, start, end }) => {
    const [first, last] = [lineAt(start), lineAt(end - 1)];
    return { kind, first, last, holders: entries.filter(({ span }) => span.start <= last && span.end > first) };
  });
}
type LocatedSecret = { kind: SecretKind; first: number; last: number; holders: PlacedEntry[] };

/** A private key with a blank line in it is several entries, none of which is known for a secret alone. */
export async function findSplitKeys(file: ParsedFile): Promise<Masks> {
  if (!file.source.includes("-----BEGIN")) return [];
  const split = (await locateSecrets(file)).filter(({ first, last, holders }) => first < last && holders.length > 1);
  return split.flatMap(({ holders }): Masks => holders.map(({ text }) => [text, MASK]));
}

export const findFileMasks = async (file: ParsedFile): Promise<Masks> => [
  ...(await findMasks(file.entries.flatMap(typedTexts))),
  ...(await findSplitKeys(file)),
];

/** A file's entries as they may be shown: the same list if it holds no secret. */
export async function maskFile<T extends PlacedEntry>(file: { source: string; entries: T[] }): Promise<T[]> {
  const masked = await findFileMasks(file);
  return masked.length > 0 ? file.entries.map(makeMasker({ masked })) : file.entries;
}
