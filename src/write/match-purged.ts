import type { Change } from "../core/change.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId, formerId } from "../core/id.js";
import { emptyMetadata } from "../core/metadata.js";
import { findSpellings, foldSource, textKey } from "../core/normalize.js";
import { cleanText, joinFacts, keepsText, splitFacts } from "../core/operation.js";
import { MASK } from "../core/text.js";
import { findSecretValues } from "../secrets/secrets.js";
import type { Proposal } from "../store/inbox.js";
import { typedTexts } from "../store/masks.js";

/** A shorter text would be found in any note, so it must match a whole JSON string. */
const SHORTEST_UNQUOTED = 12;
/** Looking for more spellings than this takes longer than normalising. */
const MOST_PREFILTERED_TEXTS = 8;

const tryCleaning = (text: string): string => attempt(() => cleanText(text)) ?? text;

/** What a proposal would store: under its own id, and under the ids that its entries would get. */
export function proposedEntries({ id, operation, becomes }: Proposal): Entry[] {
  if (!("text" in operation) || keepsText(operation)) return [];
  const section = operation.op === "add" ? operation.section : operation.op === "summary" ? "summary" : "progress";
  const entry: Entry = { id, section, text: operation.text, ...emptyMetadata() };
  if (operation.op === "update") return becomes ? [entry, { ...entry, id: becomes }] : [entry];
  const facts = operation.op === "summary" ? splitFacts(operation.text).map(tryCleaning) : [operation.text];
  return [entry, ...facts.map((text) => ({ ...entry, id: entryId(section, text), text }))];
}

/** Recognises the purged entries. */
export interface Purged {
  isEntry(entry: Entry): boolean;
  isText(text: string): boolean;
  /** Whether a file's content has the text, however it is wrapped, or a secret that the entry held. */
  isIn(content: string): boolean;
  isInJson(json: string): boolean;
}

const flatten = (text: string): string => text.replace(/\s+/g, " ");

export async function matchPurged(entries: readonly Entry[]): Promise<Purged> {
  const texts = entries.map(({ text }) => text);
  const ids = new Set(entries.map(({ section, text }) => entryId(section, text)));
  const loggedIds = new Set(entries.flatMap((entry) => [entry.id, formerId(entry)]));
  const keys = new Set(texts.map(textKey));
  // Normalising each entry of a large import's record would be most of a purge.
  const spellings = texts.length > MOST_PREFILTERED_TEXTS ? undefined : texts.map(findSpellings);
  const mayMatch = (folded: string): boolean => spellings?.some((own) => own.test(folded)) ?? true;
  const isSame = ({ section, text }: Entry): boolean =>
    mayMatch(foldSource(text)) && keys.has(textKey(text)) && ids.has(entryId(section, text));
  const parts = [...texts, ...(await findSecretValues(entries.flatMap(typedTexts)))];
  const quoted = parts.map((part) =>
    part.length < SHORTEST_UNQUOTED ? JSON.stringify(part) : JSON.stringify(part).slice(1, -1),
  );
  return {
    // The log has a text with a secret only in its masked form.
    isEntry: (entry) => (entry.text.includes(MASK) ? loggedIds.has(entry.id) : isSame(entry)),
    isText: (text) => [text, text.replace(/^[-*] /, "")].some((form) => keys.has(textKey(tryCleaning(form)))),
    isIn(content) {
      const flat = flatten(content);
      return parts.some((part) => flat.includes(flatten(part)));
    },
    isInJson: (json) => quoted.some((part) => json.includes(part)),
  };
}

/** Nothing if it proposes only the purged text. A summary keeps its other lines. */
export function proposalWithout(proposal: Proposal, purged: Purged): Proposal | undefined {
  const { operation } = proposal;
  if (!("text" in operation)) return proposal;
  if (purged.isText(operation.text)) return undefined;
  const facts = operation.op === "summary" ? splitFacts(operation.text) : [];
  const others = facts.filter((fact) => !purged.isText(fact));
  if (others.length === facts.length) return proposal;
  return others.length > 0 ? { ...proposal, operation: { ...operation, text: joinFacts(others) } } : undefined;
}

/** An update keeps the wording that is not purged. */
export function changeWithout(change: Change, { isEntry }: Purged): Change[] {
  const { entry, previous } = change;
  if (previous && isEntry(previous)) return isEntry(entry) ? [] : [{ kind: change.kind, entry }];
  if (!isEntry(entry)) return [change];
  return previous ? [{ kind: "replaced", entry: previous }] : [];
}
