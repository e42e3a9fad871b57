import type { VNode } from "preact";
import type { Doubt } from "../../../check/doubts/doubt.js";
import type { MarkedEntry } from "../../../context/overview.js";
import { excerpt } from "../../../core/text.js";
import { Button, Note } from "../parts.js";
import { say, useSession } from "../session.js";

const DoubtNote = ({ doubt: { code, name, to, commit, subject } }: { doubt: Doubt }): VNode => (
  <Note>
    <strong>{to ? say.pathRenamed() : say.doubts[code]()}</strong> <code>{name}</code>
    {to && [" → ", <code>{to}</code>]}
    <p class="muted">
      {commit ? [say.inCommit(), " ", <code>{commit.slice(0, 7)}</code>, " ", subject] : say.inStaged()}
    </p>
  </Note>
);

/** What speaks against an entry. One confirmation answers all of it, so there is one button. */
export function Marks({ entry: { id, text, doubts, rivals, unmatched } }: { entry: MarkedEntry }): VNode | null {
  const { write } = useSession();
  if (doubts.length + rivals.length === 0 && !unmatched) return null;
  const confirm = (): Promise<void> => write("confirm", { id, seen: text, rivals: rivals.map((rival) => rival.id) });
  const keep = rivals.length > 1 ? say.keepAll() : say.keepBoth();
  return (
    <>
      {doubts.map((doubt) => (
        <DoubtNote doubt={doubt} />
      ))}
      {rivals.map((rival) => (
        <Note>
          <strong>{rival.isNewer ? say.newerRival() : say.olderRival()}</strong> {excerpt(rival.text, 160)}
        </Note>
      ))}
      {unmatched && <Note>{say.unmatched()}</Note>}
      <div class="buttons">
        <Button label={rivals.length > 0 ? keep : say.confirm()} icon="check" shortcut="c" onClick={confirm} />
        <span class="muted tiny">{rivals.length > 0 ? say.keepHint() : say.confirmHint()}</span>
      </div>
    </>
  );
}
