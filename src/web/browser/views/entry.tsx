import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../../core/entry.js";
import { SECTIONS } from "../../../core/section.js";
import { excerpt } from "../../../core/text.js";
import type { MarkedEntry } from "../../state.js";
import type { Input } from "../client.js";
import type { Draft } from "../drafts.js";
import { asNewEntry, Editor, type Saving } from "../editor.js";
import { Icon } from "../icons.js";
import { keepingFocus, takeFocus } from "../keyboard.js";
import { Markdown } from "../markdown.js";
import { Button, Note, Row, SectionName } from "../parts.js";
import { useSession } from "../session.js";

export function EntryRow({ entry, index }: { entry: MarkedEntry; index: number }): VNode {
  const { words, drafts, write } = useSession();
  const [isMoving, setMoving] = useState(false);
  const { id, section, group, text, pinned, stalePaths, rivals } = entry;
  const change = (operation: Input<"change">["operation"]): Promise<void> => write("change", { operation, seen: text });
  const edit = (): void => drafts.put({ key: id, section, group, text, entry, index });
  const stopMoving = (): Promise<void> => keepingFocus(() => void setMoving(false));
  return (
    <Row id={id} kind="entry">
      <Markdown text={text} />
      <Details entry={entry} />
      <div class="actions">
        <Button label={words.edit} icon="edit" look="icon-only" shortcut="e" onClick={edit} />
        <Button
          label={pinned ? words.unpin : words.pin}
          icon="pin"
          look="icon-only"
          shortcut="p"
          onClick={() => change({ op: pinned ? "unpin" : "pin", id })}
        />
        <Button
          label={words.move}
          icon="move"
          look="icon-only"
          shortcut="m"
          aria-expanded={isMoving}
          onClick={() => (isMoving ? stopMoving() : setMoving(true))}
        />
        <Button
          label={words.archive}
          icon="archive"
          look="icon-only"
          shortcut="x"
          onClick={() => change({ op: "archive", id, reason: "aged" })}
        />
      </div>
      {stalePaths.map(({ path, to }) => (
        <Note>
          <strong>{to ? words.pathRenamed : words.pathGone}</strong> <code>{path}</code>
          {to && (
            <>
              {" "}
              → <code>{to}</code>
            </>
          )}
        </Note>
      ))}
      {rivals.map((rival) => (
        <Note>
          <strong>{rival.isNewer ? words.newerRival : words.olderRival}</strong> {excerpt(rival.text, 160)}
        </Note>
      ))}
      {isMoving && (
        <div class="buttons">
          <span class="muted">{words.moveTo}</span>
          {SECTIONS.filter((other) => other !== section).map((other, at) => (
            <button
              type="button"
              class="button"
              ref={at === 0 ? takeFocus : undefined}
              onClick={() => change({ op: "move", id, section: other })}
            >
              <SectionName section={other} />
            </button>
          ))}
          <Button label={words.cancel} look="quiet" shortcut="Escape" onClick={stopMoving} />
        </div>
      )}
    </Row>
  );
}

export function Details({ entry }: { entry: Partial<Pick<Entry, "pinned" | "tags" | "date">> }): VNode {
  const { words } = useSession();
  return (
    <div class="details">
      {entry.pinned && (
        <span class="pinned">
          <Icon name="pin" />
          {words.kinds.pinned}
        </span>
      )}
      {entry.tags?.map((tag) => (
        <span>#{tag}</span>
      ))}
      {entry.date && <time>{entry.date}</time>}
    </div>
  );
}

export function EntryEditor({ draft }: { draft: Draft }): VNode {
  const { state, words } = useSession();
  const { entry: started, text } = draft;
  const now =
    started &&
    [
      ...state.entries.filter(({ id }) => id === started.id),
      ...state.entries.filter(({ replaces }) => replaces === started.id),
    ][0];
  const over = (entry: Entry, label: string): Saving => ({
    label,
    name: "change",
    input: { operation: { op: "update", id: entry.id, text }, seen: entry.text },
  });
  const isStale = started && (now?.id !== started.id || now.text !== started.text);
  const ways: [Saving, ...Saving[]] = isStale
    ? [asNewEntry(draft, words.saveAsNew), ...(now ? [over(now, words.replaceNewer)] : [])]
    : [started ? over(started, words.save) : asNewEntry(draft, words.add)];
  const conflict = isStale && (
    <Note>
      <strong>{now ? words.changedMeanwhile : words.goneMeanwhile}</strong>
      {now && <Markdown text={now.text} />}
    </Note>
  );
  return (
    <Row id={draft.key}>
      <Editor draft={draft} original={started?.text ?? ""} ways={ways} conflict={conflict} />
    </Row>
  );
}
