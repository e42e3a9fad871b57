import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../routes.js";
import type { Input } from "./client.js";
import type { Draft } from "./drafts.js";
import { keepFocus } from "./keyboard.js";
import { Button, RefusalNote } from "./parts.js";
import { say, useSession } from "./session.js";
import type { WriteName } from "./writer.js";

/** A way to save a draft. */
export type SaveAction = { [Name in WriteName]: { label: string; name: Name; input: Input<Name> } }[WriteName];

export const asNewEntry = ({ section, group, text }: Draft, label: string): SaveAction => ({
  label,
  name: "add",
  input: { section, group, text },
});

export const SUBMIT_KEYS = /Mac/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl Enter";
export const isSubmit = ({ key, ctrlKey, metaKey }: KeyboardEvent): boolean => key === "Enter" && (ctrlKey || metaKey);

interface Props {
  draft: Draft;
  /** The text that it started from. */
  original: string;
  /** The first is the main one, and has the shortcut. */
  ways: [SaveAction, ...SaveAction[]];
  /** Says that what it started from has changed. The user then has to choose, so the shortcut is off. */
  conflict?: ComponentChildren;
}

export function Editor({ draft, original, ways, conflict }: Props): VNode {
  const { drafts, write } = useSession();
  const [refusal, setRefusal] = useState<Refusal>();
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(draft.text.length, draft.text.length);
    field.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);
  // Without `moveBefore`, a row that moves loses the focus, and what is typed next would run as shortcuts.
  const hadFocus = field.current === document.activeElement;
  useLayoutEffect(() => {
    if (hadFocus) field.current?.focus();
  });

  const isEmpty = !draft.isPaths && !draft.text.trim();
  // A saved draft is dropped, so nothing may be typed into it meanwhile.
  const [isSaving, setSaving] = useState(false);
  const save = async ({ name, input }: SaveAction): Promise<void> => {
    setSaving(true);
    await write(name, input, { onDone: () => drafts.drop(draft.key), onRefusal: setRefusal });
    setSaving(false);
  };
  const cancel = (): Promise<void> => keepFocus(() => void drafts.drop(draft.key));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isSubmit(event) && !conflict && !isEmpty) void save(ways[0]);
    if (event.key !== "Escape") return;
    event.preventDefault();
    // Typed text keeps the focus too, or the next key could press a button or run a shortcut.
    if (draft.text === original) void cancel();
  };
  return (
    <div class="editor stack">
      <textarea
        ref={field}
        aria-label={draft.isPaths ? say.pathsField() : say.entryText()}
        placeholder={draft.isPaths ? "src/orders/**" : say.hints[draft.section]()}
        rows={Math.min(16, draft.text.split("\n").length + 1)}
        readOnly={isSaving}
        value={draft.text}
        onInput={({ currentTarget }) => drafts.put({ ...draft, text: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <div role="status">{conflict}</div>
      {refusal && !(conflict && refusal.code === "stale") && <RefusalNote refusal={refusal} />}
      <div class="buttons">
        {ways.map((way, index) => (
          <Button
            key={way.label}
            label={way.label}
            look={index === 0 ? "primary" : undefined}
            disabled={isEmpty}
            onClick={() => save(way)}
          />
        ))}
        <Button label={say.cancel()} look="quiet" onClick={cancel} />
        {!conflict && <kbd>{SUBMIT_KEYS}</kbd>}
      </div>
    </div>
  );
}
