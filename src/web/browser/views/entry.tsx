import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MarkedEntry } from "../../../context/overview.js";
import type { Entry } from "../../../core/entry.js";
import type { Metadata } from "../../../core/metadata.js";
import { SECTIONS } from "../../../core/section.js";
import type { Input } from "../client.js";
import { type Draft, findPresent } from "../drafts.js";
import { asNewEntry, Editor, type SaveAction } from "../editor.js";
import { Icon } from "../icons.js";
import { keepFocus, takeFocus } from "../keyboard.js";
import { Markdown } from "../markdown.js";
import { Button, getKindName, IconButton, Note, Row, SectionName } from "../parts.js";
import { say, useSession } from "../session.js";
import { OverflowWarning } from "./gauge.js";
import { Marks } from "./marks.js";
import { Paths, PathsEditor } from "./paths.js";

export function EntryRow({ entry, index }: { entry: MarkedEntry; index: number }): VNode {
  const { drafts, write } = useSession();
  const [isMoving, setMoving] = useState(false);
  const { id, section, group, text, pinned, paths } = entry;
  const change = (operation: Input<"change">["operation"]): Promise<void> => write("change", { operation, seen: text });
  const edit = (): void => drafts.put({ key: id, section, group, text, entry, index });
  const editPaths = (): void =>
    drafts.put({ key: id, section, group, text: paths.join("\n"), entry, index, isPaths: true });
  const archive = (): Promise<void> => change({ op: "archive", id, reason: "aged" });
  const toggleMoving = (): unknown => (isMoving ? keepFocus(() => void setMoving(false)) : setMoving(true));
  const pin = pinned ? "unpin" : "pin";
  return (
    <Row id={id} kind="entry">
      <Markdown text={text} marker={entry.marker} />
      <Details entry={entry} />
      <div class="actions">
        <IconButton label={say.edit()} icon="edit" shortcut="e" onClick={edit} />
        <IconButton label={say.paths()} icon="paths" shortcut="f" onClick={editPaths} />
        <IconButton label={say[pin]()} icon="pin" shortcut="p" onClick={() => change({ op: pin, id })} />
        <IconButton label={say.move()} icon="move" shortcut="m" aria-expanded={isMoving} onClick={toggleMoving} />
        <IconButton label={say.archive()} icon="archive" shortcut="x" onClick={archive} />
      </div>
      <Paths paths={paths} />
      <Marks entry={entry} />
      {isMoving && (
        <div class="buttons">
          <span class="muted">{say.moveTo()}</span>
          {SECTIONS.filter((other) => other !== section).map((other, at) => (
            <button
              type="button"
              class="button small"
              ref={at === 0 ? takeFocus : undefined}
              onClick={() => change({ op: "move", id, section: other })}
            >
              <SectionName section={other} />
            </button>
          ))}
          <Button label={say.cancel()} look="quiet" shortcut="Escape" onClick={toggleMoving} />
        </div>
      )}
    </Row>
  );
}

export const Details = ({ entry }: { entry: Partial<Metadata> }): VNode => (
  <div class="details muted">
    {entry.pinned && (
      <span class="pinned">
        <Icon name="pin" />
        {getKindName("pinned")}
      </span>
    )}
    {entry.tags?.map((tag) => (
      <span>#{tag}</span>
    ))}
    {entry.date && <time>{entry.date}</time>}
  </div>
);

export function EntryEditor({ draft }: { draft: Draft }): VNode {
  const { entries } = useSession().state;
  const { entry: started, text } = draft;
  const now = findPresent(draft, entries);
  if (started && draft.isPaths) return <PathsEditor draft={draft} started={started} now={now} />;
  const asUpdate = (entry: Entry, label: string): SaveAction => ({
    label,
    name: "change",
    input: { operation: { op: "update", id: entry.id, text }, seen: entry.text },
  });
  const isStale = started && (now?.id !== started.id || now.text !== started.text);
  const ways: [SaveAction, ...SaveAction[]] = isStale
    ? [asNewEntry(draft, say.saveAsNew()), ...(now ? [asUpdate(now, say.replaceNewer())] : [])]
    : [started ? asUpdate(started, say.save()) : asNewEntry(draft, say.add())];
  const conflict = isStale && (
    <Note>
      <strong>{now ? say.changedMeanwhile() : say.goneMeanwhile()}</strong>
      {now && <Markdown text={now.text} />}
    </Note>
  );
  return (
    <Row id={draft.key}>
      <Editor draft={draft} original={started?.text ?? ""} ways={ways} conflict={conflict} />
      <OverflowWarning text={text} former={started?.text} />
    </Row>
  );
}
