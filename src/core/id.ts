import type * as Crypto from "node:crypto";
import { sha256 } from "@noble/hashes/sha2.js";
import { say } from "../messages/core.js";
import type { ArchivedEntry, Entry, Reason } from "./entry.js";
import { MemoryError } from "./errors.js";
import { normalize, textKey, withExactCode } from "./normalize.js";
import type { Section } from "./section.js";
import { quote } from "./text.js";

export const ID_LENGTH = 12;
/** Most runs hash a line or two, which takes far less time than starting node:crypto. This much text takes as long. */
const MOST_WITHOUT_CRYPTO = 6000;
/** What a digest costs besides its text. */
const PADDING = 64;
let hashed = 0;
let crypto: typeof Crypto | undefined;

export function digest(text: string): string {
  hashed += text.length + PADDING;
  if (hashed > MOST_WITHOUT_CRYPTO) crypto ??= process.getBuiltinModule("node:crypto");
  return (
    crypto?.hash("sha256", text).slice(0, ID_LENGTH) ??
    Buffer.from(sha256(Buffer.from(text))).toString("hex", 0, ID_LENGTH / 2)
  );
}

export const entryId = (section: Section, text: string): string => digest(`${section}\n${textKey(text)}`);

/** The id that release 0.1.0 gave an entry, and wrote in `replaces:`. It folded code as it did prose. */
export const formerId = ({ id, section, text }: Entry): string =>
  text.includes("`") ? digest(`${section}\n${normalize(text)}`) : id;

/** An entry's id and, if that differs, its former one. This normalises once, where asking for each does twice. */
export function listBothIds({ section, text }: Entry): string[] {
  const normalized = normalize(text);
  const key = withExactCode(normalized, text);
  return (key === normalized ? [key] : [key, normalized]).map((own) => digest(`${section}\n${own}`));
}

/** Whether `prefix` starts the entry's id, or its former one. */
export const hasId = (entry: Entry, prefix: string): boolean =>
  entry.id.startsWith(prefix) || formerId(entry).startsWith(prefix);

/** The first of `entries` whose id starts with `prefix`, or else whose former id does. Those take a hash each. */
export const findById = <T extends Entry>(entries: readonly T[], prefix: string): T | undefined =>
  entries.find(({ id }) => id.startsWith(prefix)) ?? entries.find((entry) => hasId(entry, prefix));

/** `entries` by id and, where no entry has that id now, by former id. */
export const indexById = <T extends Entry>(entries: readonly T[]): Map<string, T> =>
  new Map([
    ...entries.map((entry) => [formerId(entry), entry] as const),
    ...entries.map((entry) => [entry.id, entry] as const),
  ]);

/** Gives each later twin of an entry an id of its own. */
export function withDistinctIds<T extends Entry>(entries: readonly T[]): T[] {
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    const earlier = seen.get(entry.id) ?? 0;
    seen.set(entry.id, earlier + 1);
    return earlier === 0 ? entry : { ...entry, id: digest(`${entry.id}\n${earlier}`), isTwin: true };
  });
}

/** A twin's id depends on the entries above it, which differ between branches. */
export const plainId = ({ id, isTwin, section, text }: Entry): string => (isTwin ? entryId(section, text) : id);
export const spellingKey = ({ section, text }: Entry): string => `${section} ${text}`;

/** `entry` on its way to the archive, under its plain id: twins are told apart only while they are in the memory. */
export const asArchived = (entry: Entry, reason: Reason): ArchivedEntry => ({
  ...entry,
  id: entryId(entry.section, entry.text),
  reason,
  restored: undefined,
  folded: undefined,
});

/** Those of `entries` whose id and spelling none of `others` has. */
export function missingFrom(entries: readonly Entry[], others: readonly Entry[]): Entry[] {
  const known = new Set(others.map(({ id, text }) => id + text));
  return entries.filter(({ id, text }) => !known.has(id + text));
}

/** An id as people copy it, in brackets or capitals, as the prefix to look for. */
export function idPrefix(given: string): string {
  const prefix = given.toLowerCase().replace(/[\s[\]#`]/g, "");
  if (/^[0-9a-f]{1,12}$/.test(prefix)) return prefix;
  throw unknownId(given);
}

export const unknownId = (given: string): MemoryError =>
  new MemoryError("unknown-id", say.unknownId({ id: quote(given.slice(0, 16)) }));

/** The last of `matches`, which must all be one entry. */
export function onlyMatch<T extends Entry>(prefix: string, matches: readonly T[]): T | undefined {
  const ids = [...new Set(matches.map(({ id }) => id))];
  if (ids.length <= 1) return matches.at(-1);
  throw new MemoryError("ambiguous-id", say.ambiguousId({ prefix, ids: ids.slice(0, 5) }));
}
