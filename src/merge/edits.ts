import { groupBy } from "../core/collections.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { indexById } from "../core/id.js";
import { normalize } from "../core/normalize.js";
import { remember } from "../core/remember.js";
import { SECTIONS } from "../core/section.js";
import { pairRewordings } from "../core/similarity.js";
import { CJK_LETTERS } from "../core/text.js";

const CODE = /(^[ \t]*(?:```|~~~)[\s\S]*?^[ \t]*(?:```|~~~)|`[^`\n]+`)/m;
const PADDING = new RegExp(` (?=[|${CJK_LETTERS}])|(?<=[|${CJK_LETTERS}]) |(?<=--)-+`, "g");

const unformat = remember((text): string => {
  const flatten = (prose: string): string => prose.replace(/\n[ \t]*[-*+] /g, " - ").replace(/\s+/g, " ");
  const parts = text.split(CODE).map((part, at) => (at % 2 ? part : flatten(part).replace(PADDING, "")));
  return parts.join("");
});

/**
 * Equal for two texts that differ only as a formatter would make them: in bullets, wrapping and table padding.
 * Unlike `textKey` it keeps case and punctuation, since correcting those is an edit, and it finds ~~~ fences too.
 */
export const editKey = ({ text }: Entry): string => unformat(text);

/** Equal for one wording in one section. Ids will not do, since two spellings can share one. */
export const wordingKey = (entry: Entry): string => `${entry.section} ${editKey(entry)}`;

/** Which entries are earlier wordings of which. */
export class Lineage {
  private readonly versions: Map<string, Entry[]>;
  private readonly all: readonly Entry[];
  private byAnyId?: Map<string, Entry>;

  constructor(versions: readonly Entry[]) {
    this.versions = groupBy(versions, ({ id }) => id);
    this.all = versions;
  }

  /** Former ids take a hash each, so they come last. */
  private find(id: string): Entry | undefined {
    const current = this.versions.get(id)?.at(-1);
    if (current) return current;
    this.byAnyId ??= indexById(this.all);
    return this.byAnyId.get(id);
  }

  /** The id of `entry`, then those of its earlier wordings, the latest first. */
  listIds(entry: Entry): string[] {
    const ids = new Set([entry.id]);
    for (const id of ids)
      for (const { replaces } of [...(this.versions.get(id) ?? []), ...(id === entry.id ? [entry] : [])])
        if (replaces) ids.add(this.find(replaces)?.id ?? replaces);
    return [...ids];
  }

  /** `entry`, then those of its earlier wordings whose text is known. */
  listWordings(entry: Entry): Entry[] {
    const [, ...earlier] = this.listIds(entry);
    return [entry, ...earlier.flatMap((id) => this.find(id) ?? [])];
  }
}

/** Pairs a side's new entries with those that it dropped, and that they are edits of. `archived` is what it archived meanwhile. */
export function findEdits(
  gone: readonly Entry[],
  fresh: readonly Entry[],
  archived: readonly ArchivedEntry[],
  lineage: Lineage,
): Map<Entry, Entry> {
  const edits = new Map<Entry, Entry>();
  if (gone.length === 0) return edits;
  const [dropped, added] = [new Set(gone), new Set(fresh)];
  const pair = (entry: Entry, previous?: Entry): void => {
    if (!previous || !added.has(entry) || !dropped.delete(previous)) return;
    edits.set(entry, previous);
    added.delete(entry);
  };
  const byId = indexById(gone);
  for (const entry of added) pair(entry, byId.get(entry.id));
  // A summary is replaced, never edited.
  for (const entries of [dropped, added])
    for (const entry of entries) if (entry.section === "summary") entries.delete(entry);
  for (const entry of added) for (const id of lineage.listIds(entry)) pair(entry, byId.get(id));
  // What aged or was removed has no successor, however like it a new entry is.
  const ended = new Set(archived.flatMap(({ id, reason }) => (reason === "replaced" ? [] : id)));
  for (const entry of dropped) if (ended.has(entry.id)) dropped.delete(entry);
  const byText = new Map([...dropped].map((entry) => [normalize(entry.text), entry]));
  for (const entry of added) pair(entry, byText.get(normalize(entry.text)));
  for (const section of SECTIONS) {
    const within = (entries: Iterable<Entry>): Entry[] => [...entries].filter((entry) => entry.section === section);
    // A hand edit may have been followed by an update, which says nothing like the text that was dropped.
    const wordings = within(added).flatMap((entry) => lineage.listWordings(entry).map(({ text }) => ({ text, entry })));
    for (const [{ entry }, previous] of pairRewordings(within(dropped), wordings)) pair(entry, previous);
  }
  return edits;
}
