import type { VNode } from "preact";
import type { Change } from "../../core/change.js";
import { Markdown } from "./markdown.js";
import { SectionName } from "./parts.js";
import { useSession } from "./session.js";

/** A change, or an entry that a rewrite omits and that stays. */
export type Shown = Omit<Change, "kind"> & { kind: Change["kind"] | "kept" };

export function Changes({ changes, total = changes.length }: { changes: readonly Shown[]; total?: number }): VNode {
  const { words } = useSession();
  return (
    <ul class="changes">
      {changes.map(({ kind, entry, previous }) => (
        <li class="change">
          <span class={`badge ${kind}`}>{words.kinds[kind]}</span>
          <div>
            {previous && previous.text !== entry.text && <Former text={previous.text} />}
            <Markdown text={entry.text} />
          </div>
          <SectionName section={entry.section} />
        </li>
      ))}
      {total > changes.length && <li class="muted">{words.andMore(total - changes.length)}</li>}
    </ul>
  );
}

export const Former = ({ text }: { text: string }): VNode => (
  <del class="former">
    <Markdown text={text} />
  </del>
);
