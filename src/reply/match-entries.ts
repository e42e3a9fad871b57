// Finds which stored entry each entry of a rewritten section stands for, if any.

import { addTo, groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { looseKey } from "../core/loose-key.js";
import { trailingComment } from "../format/entry-lines.js";
import type { RewrittenEntry, RewrittenSection } from "./read-section.js";
import { isRewrapped, isSameSpelling, type Paste } from "./spelling.js";

export interface Matches {
  /** The given entries that the memory lacks, in order. */
  added: RewrittenEntry[];
  /** Those of them that differ from a stored entry only in how they spell code. */
  respelled: Map<RewrittenEntry, Entry>;
  /** Stored entries that came back in another format, or abridged. */
  reformatted: Entry[];
  omitted: Entry[];
}

interface Stored {
  entry: Entry;
  /** The entry's text, or what is left of it once rendered. */
  text: string;
  key: string;
}

const LINK = /\[([^\][\n]{1,200})\]\([^()\s]{1,500}\)/g;

export function matchEntries(entries: readonly Entry[], rewritten: RewrittenSection, paste: Paste): Matches {
  const stored = entries.flatMap((entry) =>
    [...new Set([entry.text, entry.text.replace(LINK, "$1")])].map((text) => ({ entry, text, key: looseKey(text) })),
  );
  const byKey = groupBy(stored, ({ key }) => key);

  const [present, verbatim] = [new Set<Entry>(), new Set<Entry>()];
  const others: [RewrittenEntry, Stored[]][] = [];
  for (const { item, whole } of rejoinLists(rewritten.entries, stored)) {
    // The text itself may start with what looks like an id.
    const text =
      item.echoedId && !whole && !byKey.has(looseKey(item.text)) ? `[${item.echoedId}] ${item.text}` : item.text;
    const forms = whole ? [whole] : (byKey.get(looseKey(text)) ?? []);
    // A comment that ends a stored text comes back as the line's metadata.
    const exact = forms.filter(
      ({ entry }) => isRewrapped(entry.text, text) || trailingComment(entry.text)?.before === text,
    );
    const same = exact.length > 0 ? exact : forms.filter((form) => isSameSpelling(form.text, text, paste));
    const abridged = forms.length === 0 ? findAbridged(item.text, stored, rewritten.elided) : undefined;
    for (const { entry } of exact) verbatim.add(entry);
    for (const { entry } of abridged ? [abridged] : same) present.add(entry);
    if (same.length === 0 && !abridged) others.push([item, forms]);
  }

  const reformatted = [...present].filter((entry) => !verbatim.has(entry));
  const [earlier, respelled] = [new Map<string, RewrittenEntry[]>(), new Map<RewrittenEntry, Entry>()];
  const added: RewrittenEntry[] = [];
  for (const [item, forms] of others) {
    const key = looseKey(item.text);
    if (earlier.get(key)?.some(({ text }) => isSameSpelling(text, item.text, paste))) continue;
    addTo(earlier, key, item);
    // If the rewrite holds the stored spelling too, this is an entry of its own.
    const previous = forms.find(({ entry }) => !present.has(entry))?.entry;
    added.push(item);
    if (!previous) continue;
    present.add(previous);
    respelled.set(item, previous);
  }
  return { added, respelled, reformatted, omitted: entries.filter((entry) => !present.has(entry)) };
}

function findAbridged(text: string, stored: readonly Stored[], elided: boolean): Stored | undefined {
  const key = looseKey(text);
  const start = key.replace(/(?<!\.)\.{2,}$/, "");
  return elided || start !== key ? stored.find((form) => form.key.startsWith(start)) : undefined;
}

type Rejoined = { item: RewrittenEntry; whole?: Stored };

/** A chat window flattens nested lists. Makes one entry again of those that together spell a stored one. */
function rejoinLists(given: readonly RewrittenEntry[], stored: readonly Stored[]): Rejoined[] {
  const storedKeys = new Set(stored.map(({ key }) => key));
  const multiLine = stored.filter(({ text }) => text.includes("\n"));
  const keys = given.map(({ text }) => looseKey(text));
  const result: Rejoined[] = [];
  for (let at = 0; at < given.length; at++) {
    const item = given[at] as RewrittenEntry;
    const isStored = storedKeys.has(keys[at] as string);
    const whole = isStored ? undefined : multiLine.find(({ key }) => countParts(key, keys, at) > 0);
    if (whole) {
      const parts = given.slice(at, at + countParts(whole.key, keys, at)).map(({ text }) => text);
      result.push({ item: { ...item, text: nestLike(whole.text, parts) }, whole });
      at += parts.length - 1;
    } else result.push({ item });
  }
  return result;
}

/** How many of `keys`, from `first` on, make up `whole`. */
function countParts(whole: string, keys: readonly string[], first: number): number {
  let length = 0;
  for (let at = first; at < keys.length && whole.startsWith(keys[at] as string, length); at++) {
    length += (keys[at] as string).length;
    if (whole.charAt(length) === ".") length++;
    if (length >= whole.length) return at - first + 1;
  }
  return 0;
}

/** `model` with each of `parts` in place of the lines that it spells, behind their bullet. */
function nestLike(model: string, parts: readonly string[]): string {
  const lines = model.split("\n");
  let row = 0;
  const nested = parts.map((part) => {
    const start = looseKey(part.split("\n", 1)[0] ?? "").slice(0, 12);
    const found = lines.findIndex((line, at) => at >= row && looseKey(line).startsWith(start));
    if (found >= 0) row = found + 1;
    return `${/^\s*(?:[-*+]|\d+[.)]) +/.exec(lines[found] ?? "")?.[0] ?? ""}${part}`;
  });
  return nested.join("\n");
}
