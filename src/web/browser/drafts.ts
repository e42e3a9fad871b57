import type { Entry } from "../../core/entry.js";
import type { Section } from "../../core/section.js";
import { pairRewordings } from "../../core/similarity.js";
import type { ListedProposal } from "../../inbox/waiting.js";
import { useTyped } from "./stored.js";

/** Text being typed, with what it started from: that may change or vanish on disk, and the draft must not. */
export interface Draft {
  key: string;
  text: string;
  /** Where it would go as a new entry. */
  section: Section;
  group?: string;
  entry?: Entry;
  /** The text is the entry's paths, one on each line. */
  isPaths?: boolean;
  proposal?: ListedProposal;
  /** Its place in the list. */
  index?: number;
  /** The ids of the memory's entries when it began, in order. */
  known?: string[];
}

export interface Drafts {
  all: Draft[];
  put(draft: Draft): void;
  drop(key: string): void;
}

export function useDrafts(entries: readonly Entry[] = []): Drafts {
  const [byKey, setByKey] = useTyped<Record<string, Draft>>("drafts", {});
  const known = entries.map(({ id }) => id);
  return {
    all: Object.values(byKey),
    put: (draft) => setByKey((drafts) => ({ ...drafts, [draft.key]: { known, ...draft } })),
    drop: (key) => setByKey(({ [key]: _dropped, ...others }) => others),
  };
}

/** What the entry of a draft is now. A hand edit leaves no trace, but reads alike or keeps the place and the date. */
export function findPresent({ entry: started, known = [] }: Draft, entries: readonly Entry[]): Entry | undefined {
  if (!started) return undefined;
  const traced = entries.find(({ id }) => id === started.id) ?? entries.find(({ replaces }) => replaces === started.id);
  if (traced) return traced;
  const [old, above] = [new Set(known), new Set(known.slice(0, known.indexOf(started.id)))];
  const near = entries.filter(({ section }) => section === started.section);
  const fresh = near.filter(({ id }) => !old.has(id));
  const [alike] = pairRewordings([started], fresh).keys();
  const inPlace = near[near.findLastIndex(({ id }) => above.has(id)) + 1];
  return alike ?? fresh.find((entry) => entry === inPlace && entry.date === started.date);
}

/** The proposal that a draft began from, or the one with which its chat has revised that since. */
export function findRevision(started: ListedProposal, inbox: readonly ListedProposal[]): ListedProposal | undefined {
  const isRevision = ({ operation, source, chat, target, time }: ListedProposal): boolean =>
    operation.op !== "add" &&
    operation.op === started.operation.op &&
    source === started.source &&
    chat === started.chat &&
    target === started.target &&
    time >= started.time;
  return inbox.find(({ id }) => id === started.id) ?? inbox.find(isRevision);
}

/** `items` with their drafts, which `idOf` ties to them. A draft whose item is gone stays where that was. */
export function withDrafts<T extends { id: string }>(
  items: readonly T[],
  drafts: readonly Draft[],
  idOf = (draft: Draft): string | undefined => draft.key,
): ({ item: T; draft?: undefined } | { item?: T; draft: Draft })[] {
  const rows: ReturnType<typeof withDrafts<T>> = items.map((item) => {
    const draft = drafts.find((each) => idOf(each) === item.id);
    return draft ? { item, draft } : { item };
  });
  for (const draft of drafts.filter((each) => !rows.some((row) => row.draft === each)))
    rows.splice(draft.index ?? rows.length, 0, { draft });
  return rows;
}
