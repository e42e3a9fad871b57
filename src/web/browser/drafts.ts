import type { Entry } from "../../core/entry.js";
import type { Section } from "../../core/section.js";
import type { ListedProposal } from "../../inbox/review.js";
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
}

export interface Drafts {
  all: Draft[];
  put(draft: Draft): void;
  drop(key: string): void;
}

export function useDrafts(): Drafts {
  const [byKey, setByKey] = useTyped<Record<string, Draft>>("drafts", {});
  return {
    all: Object.values(byKey),
    put: (draft) => setByKey((drafts) => ({ ...drafts, [draft.key]: draft })),
    drop: (key) => setByKey(({ [key]: _dropped, ...others }) => others),
  };
}

/** `items` with their drafts, whose keys are their ids. A draft whose item is gone stays where that was. */
export function withDrafts<T extends { id: string }>(
  items: readonly T[],
  drafts: readonly Draft[],
): ({ item: T; draft?: undefined } | { item?: T; draft: Draft })[] {
  const rows: ReturnType<typeof withDrafts<T>> = items.map((item) => {
    const draft = drafts.find(({ key }) => key === item.id);
    return draft ? { item, draft } : { item };
  });
  for (const draft of drafts.filter(({ key }) => !items.some(({ id }) => id === key)))
    rows.splice(draft.index ?? rows.length, 0, { draft });
  return rows;
}
