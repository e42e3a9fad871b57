import type { VNode } from "preact";
import type { Change } from "../../core/change.js";
import { Markdown } from "./markdown.js";
import { getKindName, SectionName } from "./parts.js";
import { say } from "./session.js";

/** A change, or an entry that a rewrite omits and that stays. */
export type ShownChange = Omit<Change, "kind"> & { kind: Change["kind"] | "kept" };

export const Changes = ({ changes, total = 0 }: { changes: readonly ShownChange[]; total?: number }): VNode => (
  <ul class="changes">
    {changes.map(({ kind, entry, previous }) => (
      <li class="change">
        <span class={`badge ${kind}`}>{getKindName(kind)}</span>
        <div>
          {previous && previous.text !== entry.text && <Former text={previous.text} />}
          <Markdown text={entry.text} />
        </div>
        <SectionName section={entry.section} />
      </li>
    ))}
    {total > changes.length && <li class="muted">{say.andMore({ count: total - changes.length })}</li>}
  </ul>
);

export const Former = ({ text }: { text: string }): VNode => (
  <del class="former muted">
    <Markdown text={text} />
  </del>
);
