import { canStayBare } from "./bare-block.js";
import { listCoexisting } from "./contradictions/contradictions.js";
import { Draft, type Plan, type PlanContext } from "./draft.js";
import { type Entry, type Reason, shortId } from "./entry.js";
import { located } from "./errors.js";
import { entryId, plainId, unknownId } from "./id.js";
import { emptyMetadata, type Metadata, PUBLIC_FIELDS, type PublicField, withFields } from "./metadata.js";
import { cleanTags, cleanText, keepsText, type Operation, splitFacts } from "./operation.js";
import { cleanPaths } from "./paths.js";
import { notLive } from "./replacements.js";

type Of<Verb> = Operation & { op: Verb };

/** What `operations` would do to `entries`. Touches nothing; one bad operation refuses them all. */
export function plan(entries: readonly Entry[], operations: readonly Operation[], context: PlanContext): Plan {
  const draft = new Draft(entries, context);
  for (const operation of operations) located({ line: operation.line }, () => apply(draft, operation));
  return draft.result();
}

function apply(draft: Draft, operation: Operation): unknown {
  switch (operation.op) {
    case "add":
      return add(draft, operation);
    case "update":
      return keepsText(operation) ? setFields(draft, operation) : update(draft, operation);
    case "summary":
      return replaceSummary(draft, operation);
    case "remove":
      return archive(draft, operation.id, "removed");
    case "confirm":
      return confirmBesideContradictions(draft, operation.id);
    case "set-paths":
      return setFields(draft, operation);
    case "archive":
      return archive(draft, operation.id, operation.reason);
    case "pin":
    case "unpin":
      return setPinned(draft, operation.id, operation.op === "pin");
    case "move":
      return move(draft, operation);
    case "restore":
      return restore(draft, operation.id, operation.spelling);
    case "purge":
      return draft.purge(operation.id);
    case "put":
      return put(draft, operation);
  }
}

/** `entry` with the fields that an operation names, dated today unless it names a day. */
const withGiven = <T extends Metadata>(draft: Draft, entry: T, given: Partial<Metadata>): T =>
  withFields(entry, {
    ...given,
    date: given.date ?? draft.context.today,
    tags: cleanTags(given.tags ?? []),
    paths: cleanPaths(given.paths ?? [], draft.context.root),
  });

/** The paths of an update take the place of the old ones. */
const withUpdate = (draft: Draft, entry: Entry, given: Partial<Metadata>): Entry =>
  withGiven(draft, given.paths ? { ...entry, paths: [] } : entry, given);

const hasSameFields = (a: Entry, b: Entry): boolean =>
  PUBLIC_FIELDS.every((field) => String(a[field]) === String(b[field]));

function add(draft: Draft, operation: Omit<Of<"add">, "op" | PublicField> & Partial<Metadata>): void {
  const { section, group } = operation;
  const text = cleanText(operation.text);
  const id = entryId(section, text);
  const known = draft.findSpelling(id, text);
  if (known && known.text !== text) {
    replace(draft, known, { ...withGiven(draft, known, operation), text });
    return;
  }
  const earlier = known ?? draft.takeFromArchive(id, text);
  if (earlier) {
    // Saying a fact again does not change where it came from.
    const entry = withGiven(draft, earlier, { ...operation, source: undefined });
    const isBehind = draft.context.behind?.has(entry.id);
    if (isBehind) entry.confirmed = draft.context.now;
    if (!known || !hasSameFields(known, entry)) draft.enter(known ? "refreshed" : "restored", entry);
    else if (isBehind) draft.enter("confirmed", entry);
    return;
  }
  const respelt = draft.inArchive(id).at(-1);
  // Search still finds what has only aged, and this spelling has taken its place.
  if (respelt?.reason === "aged") archive(draft, id, "replaced");
  draft.enter(
    "added",
    withGiven(draft, { ...emptyMetadata(), id, section, text, group, tags: respelt?.tags ?? [] }, operation),
  );
}

function update(draft: Draft, operation: Of<"update">): void {
  const text = cleanText(operation.text);
  // A model is shown recalled entries with their ids, and what has only aged is still open to correction.
  if (!draft.findLive(operation.id) && draft.findArchived(operation.id)?.reason === "aged")
    restore(draft, operation.id);
  const previous = draft.findLive(operation.id);
  if (!previous) {
    const replaced = draft.findArchived(operation.id);
    const isRepeat = replaced && draft.findSpelling(entryId(replaced.section, text), text)?.text === text;
    if (isRepeat) return;
    throw notLive(operation.id, draft.entries(), draft.context);
  }
  const entry = withUpdate(draft, previous, operation);
  if (previous.text === text) {
    const asked = { ...entry, source: previous.source, date: operation.date ?? previous.date };
    if (!hasSameFields(previous, asked)) draft.enter("updated", { ...entry, source: previous.source }, previous);
    if (draft.context.behind?.has(previous.id)) confirm(draft, previous.id);
    return;
  }
  const other = draft.findSpelling(entryId(previous.section, text), text);
  if (other && other !== previous) {
    archive(draft, previous.id, "replaced");
    add(draft, { ...entry, text });
  } else replace(draft, previous, { ...entry, text });
}

/** Puts another wording in the place of `previous`, which is archived. */
function replace(draft: Draft, previous: Entry, next: Entry): void {
  const { text } = next;
  const id = entryId(previous.section, text);
  draft.leave(previous, "replaced");
  draft.takeFromArchive(id, text);
  const replaces = id === previous.id ? previous.replaces : previous.id;
  const marker = previous.marker || canStayBare(previous.text, text) ? previous.marker : undefined;
  // A wording that comes back would otherwise have the baseline of its first time.
  const confirmed = draft.context.behind?.has(id) ? draft.context.now : undefined;
  const stamps = { confirmed, beside: undefined, baseline: undefined, restored: undefined, unmatched: undefined };
  draft.enter("updated", { ...next, ...stamps, id, replaces, marker, isTwin: undefined }, previous);
}

/** Changes the fields of a live or aged entry, which stays where it is. */
function amend(draft: Draft, id: string, kind: "confirmed" | "refreshed", fields: Partial<Metadata>): void {
  const live = draft.findLive(id);
  const stored = live ? undefined : draft.findArchived(id);
  const aged = stored?.reason === "aged" && draft.takeFromArchive(stored.id, stored.text);
  if (live) draft.enter(kind, { ...live, ...fields });
  else if (aged) draft.note(kind, draft.store({ ...aged, ...fields, restored: undefined, reason: "aged" }));
  else throw notLive(id, draft.entries(), draft.context);
}

const confirm = (draft: Draft, id: string): void => amend(draft, id, "confirmed", { confirmed: draft.context.now });

/** Saying a fact again vouches for it alone. Only a confirmation settles what seems to contradict it. */
function confirmBesideContradictions(draft: Draft, id: string): void {
  const entry = draft.findLive(id) ?? draft.findArchived(id);
  const beside = entry && listCoexisting(entry, draft.entries());
  amend(draft, id, "confirmed", { confirmed: draft.context.now, beside, unmatched: undefined });
}

/** Replaces the paths and adds to the tags. The entry keeps its date and its doubts, since nobody has checked its text. */
function setFields(draft: Draft, given: { id: string; paths?: string[]; tags?: string[] }): void {
  const entry = draft.findLive(given.id) ?? draft.findArchived(given.id);
  if (!entry) throw notLive(given.id, draft.entries(), draft.context);
  const paths = given.paths ? cleanPaths(given.paths, draft.context.root) : entry.paths;
  const { tags } = withFields(entry, { tags: cleanTags(given.tags ?? []) });
  if (!hasSameFields(entry, { ...entry, paths, tags })) amend(draft, given.id, "refreshed", { paths, tags });
}

function replaceSummary(draft: Draft, operation: Of<"summary">): void {
  const facts = splitFacts(operation.text).map(cleanText);
  const ids = new Set(facts.map((text) => entryId("summary", text)));
  for (const { id, section, pinned } of draft.entries()) {
    if (section === "summary" && !ids.has(id) && !pinned) archive(draft, id, "replaced");
  }
  for (const text of facts) {
    if (draft.findSpelling(entryId("summary", text), text)?.text !== text)
      add(draft, { ...operation, section: "summary", text });
  }
}

function archive(draft: Draft, id: string, reason: Reason): void {
  let entry = draft.findLive(id);
  if (!entry) {
    const stored = draft.findArchived(id);
    if (!stored) throw notLive(id, draft.entries(), draft.context);
    // An aged entry is still found by search, so removing it has to mark it.
    if (stored.reason === "aged" && reason !== "aged") entry = draft.takeFromArchive(stored.id, stored.text);
  }
  if (!entry) return;
  const hasTwin = reason !== "aged" && draft.hasTwin(entry);
  // The record of a repeated line says so, or the line that stays would seem to have been removed.
  draft.noteDeparture(draft.leave(hasTwin ? { ...entry, beside: shortId(plainId(entry)) } : entry, reason));
}

function requireLive(draft: Draft, id: string): Entry {
  const entry = draft.findLive(id);
  if (entry) return entry;
  throw notLive(id, draft.entries(), draft.context);
}

function setPinned(draft: Draft, id: string, pinned: boolean): void {
  const entry = requireLive(draft, id);
  if (entry.pinned !== pinned) draft.enter(pinned ? "pinned" : "unpinned", { ...entry, pinned });
}

function move(draft: Draft, { id, section }: Of<"move">): void {
  const previous = requireLive(draft, id);
  if (previous.section === section) return;
  const { text } = previous;
  const moved = { ...previous, id: entryId(section, text), section, replaces: previous.id, group: undefined };
  draft.leave(previous, "replaced");
  draft.takeFromArchive(moved.id, text);
  draft.enter("moved", joinSpelling(draft, { ...moved, span: undefined }), previous);
}

function restore(draft: Draft, id: string, spelling?: string): void {
  const found = draft.findArchived(id);
  if (!found && !draft.findLive(id)) throw unknownId(id);
  const entry = found && draft.takeFromArchive(found.id, spelling ?? found.text);
  if (entry) draft.enter("restored", joinSpelling(draft, entry));
}

/** `entry` as one with the live entry that has its id. Another spelling gives way, and is archived. */
function joinSpelling(draft: Draft, entry: Entry): Entry {
  const live = draft.findSpelling(entry.id, entry.text);
  if (!live) return entry;
  const isSame = live.text === entry.text;
  if (!isSame) draft.noteDeparture(draft.leave(live, "replaced"));
  if (isSame) return withFields(live, { ...entry, date: null, source: undefined });
  return { ...withFields(entry, { ...live, date: null, source: undefined }), span: live.span, group: live.group };
}

function put(draft: Draft, { entry: given, isOnlyCopy }: Of<"put">): void {
  const entry = { ...given, span: undefined };
  if (isOnlyCopy) draft.takeFromArchive(entry.id, entry.text);
  if (!("reason" in entry)) draft.enter("added", joinSpelling(draft, entry));
  else if (isOnlyCopy) draft.note("refreshed", draft.store(entry));
  else draft.noteDeparture(draft.store(entry));
}
