import type { VNode } from "preact";
import { type StateUpdater, useState } from "preact/hooks";
import { excerpt } from "../../../core/text.js";
import { PlannedChanges, type ShownChange } from "../changes.js";
import { isSubmit, SUBMIT_KEYS } from "../editor.js";
import { takeFocus } from "../keyboard.js";
import { useAnswer } from "../live.js";
import { Button, CopyButton, Empty, Heading, Note, RefusalNote, Toggle } from "../parts.js";
import { say, useSession } from "../session.js";
import { useTyped } from "../stored.js";

const TYPING_MS = 200;

export function ReplyView(): VNode {
  const { state, write } = useSession();
  const [reply, setReply] = useTyped("reply", "");
  const [prune, setPrune] = useState(false);
  const [partial, setPartial] = useState(false);
  const [split, setSplit] = useState<string[]>([]);
  const input = { reply, prune, partial, split };
  const question = reply.trim() ? input : undefined;
  const { value: preview, refusal, isCurrent } = useAnswer("preview", question, state, TYPING_MS);
  const replace = (text: StateUpdater<string>): void => {
    setReply(text);
    // Each yes was given for one reply.
    setPrune(false);
    setPartial(false);
    setSplit([]);
  };
  // What was pasted while the write ran has not been applied.
  const clearApplied = (): void => replace((text) => (text === reply ? "" : text));
  const kept = preview?.kept.map((entry): ShownChange => ({ kind: "kept", entry })) ?? [];
  const canApply = isCurrent && preview?.changed;
  const apply = (): unknown =>
    canApply && write("apply", { ...input, effect: preview.effect }, { onDone: clearApplied });
  return (
    <div class="view">
      <Heading title={say.replyTitle()} lead={say.replyLead()} />
      <div class="reply stack">
        <textarea
          ref={takeFocus}
          aria-label={say.replyField()}
          placeholder={say.replyPlaceholder()}
          spellcheck={false}
          value={reply}
          onInput={({ currentTarget }) => replace(currentTarget.value)}
          onKeyDown={(event) => isSubmit(event) && apply()}
        />
        <section class="card preview stack panel" aria-label={say.preview()}>
          {!preview && !refusal && <Empty icon="reply" title={say.preview()} lead={say.previewHint()} />}
          {refusal && <RefusalNote refusal={refusal} />}
          {refusal?.forModel && (
            <div class="for-model stack">
              <h2>{say.pasteBack()}</h2>
              <p>{refusal.forModel}</p>
              <CopyButton text={refusal.forModel} />
            </div>
          )}
          {preview && (
            <>
              <header class="small">
                <h2>{preview.changed ? say.preview() : say.noChange()}</h2>
                <span class="muted">{say.linesUsed({ lines: preview.lines, limit: state.status.maxLines })}</span>
              </header>
              <PlannedChanges changes={[...preview.changes, ...kept]} />
              {preview.paired.map(({ id, text }) => (
                <Toggle
                  key={id}
                  label={say.keepToo({ text: excerpt(text, 60) })}
                  value={split.includes(id)}
                  onChange={(keeps) => setSplit(keeps ? [...split, id] : split.filter((other) => other !== id))}
                />
              ))}
              {preview.notices.map((notice) => (
                <Note>{notice}</Note>
              ))}
            </>
          )}
          {(partial || refusal?.code === "missing-section") && (
            <Toggle label={say.partial()} value={partial} onChange={setPartial} />
          )}
          {(prune || Boolean(preview?.prunable.length)) && (
            <Toggle label={say.prune()} value={prune} onChange={setPrune} />
          )}
          {preview && (
            <div class="buttons">
              <Button label={say.apply()} icon="check" look="primary" disabled={!canApply} onClick={apply} />
              <Button label={say.clear()} look="quiet" onClick={() => replace("")} />
              <kbd>{SUBMIT_KEYS}</kbd>
            </div>
          )}
        </section>
      </div>
    </div>
  );
}
