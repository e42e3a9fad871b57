import type { VNode } from "preact";
import type { Change } from "../../core/change.js";
import { groupBy } from "../../core/collections.js";
import { Markdown } from "./markdown.js";
import { getKindName, Note, SectionName } from "./parts.js";
import { say, useSession } from "./session.js";
import { Details } from "./views/entry.js";
import { Paths } from "./views/paths.js";

/** A change, or an entry that a rewrite omits and that stays. */
export type ShownChange = Omit<Change, "kind"> & { kind: Change["kind"] | "kept" };

export const Changes = ({ changes, total = 0 }: { changes: readonly ShownChange[]; total?: number }): VNode => (
  <ul class="changes">
    {changes.map(({ kind, entry, previous }) => (
      <li class="change">
        <span class={`badge ${kind}`}>{getKindName(kind)}</span>
        <div>
          {previous && previous.text !== entry.text && <Former text={previous.text} />}
          <Markdown text={entry.text} marker={entry.marker} />
          <Details entry={entry} />
          {/* A record of an earlier release has no paths. */}
          <Paths paths={entry.paths ?? []} />
        </div>
        <SectionName section={entry.section} />
      </li>
    ))}
    {total > changes.length && <li class="muted">{say.andMore({ count: total - changes.length })}</li>}
  </ul>
);

export const countChanges = (changes: readonly ShownChange[], format = say.counted): string =>
  Array.from(
    groupBy(changes, ({ kind }) => getKindName(kind)),
    ([kind, { length }]) => format({ kind, count: length }),
  ).join(" · ");

/** What a write would do, with its totals. */
export function PlannedChanges({ changes }: { changes: readonly ShownChange[] }): VNode {
  const limit = useSession().state.status.maxLines;
  const count = changes.filter(({ kind }) => kind === "archived").length;
  return (
    <>
      {changes.length > 0 && <p class="totals muted small">{countChanges(changes, say.planned)}</p>}
      {count > 0 && <Note>{say.overflows({ count, limit })}</Note>}
      <Changes changes={changes} />
    </>
  );
}

export const Former = ({ text }: { text: string }): VNode => (
  <del class="former muted">
    <Markdown text={text} />
  </del>
);
